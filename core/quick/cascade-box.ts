import { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';

/** The upright box, in world space, around a node and its visible descendants. A node without an area adds nothing. */
export function cascadeBox(root: Node): Rect {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  const add = (node: Node, world: Affine): void => {
    const { width, height } = node;
    const box = world.bounds({ x: 0, y: 0, width, height });
    if (Math.min(width, height, box.width, box.height) > 0) {
      [left, bottom] = [Math.min(left, box.x), Math.min(bottom, box.y)];
      [right, top] = [Math.max(right, box.x + box.width), Math.max(top, box.y + box.height)];
    }
    for (const child of node.allChildren) {
      if (!child.visible || child.isProtected) continue;
      child.layoutIfNeeded();
      add(child, child.computeWorld(world, new Affine()));
    }
  };
  add(root, root.toWorldTransform());
  return left < right
    ? { x: left, y: bottom, width: right - left, height: top - bottom }
    : { x: 0, y: 0, width: 0, height: 0 };
}
