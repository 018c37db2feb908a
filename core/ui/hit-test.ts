import { type Point, rectContains } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';

/** A node that can hide what its descendants draw outside its box. */
export interface ClippingContainer {
  readonly clips: boolean;
}

/** Whether a point of world space lies in the node's box. */
export function containsPoint(node: Node, point: Point): boolean {
  return rectContains(node.ownRect, node.fromWorld(point));
}

/** Whether an ancestor clips the node away at a point of world space. */
export function isClippedAt(node: Node, point: Point): boolean {
  for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) {
    if ((ancestor as Partial<ClippingContainer>).clips && !containsPoint(ancestor, point)) return true;
  }
  return false;
}
