import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import { Node } from '../scene/node.ts';
import { NodeOwner } from './node-owner.ts';

/** Shows its descendants only within the shape of its `ward`, the stencil. */
export class ClippingNode extends NodeOwner {
  inverted = false;
  /** Below 1, only the stencil's texels with a greater alpha count. At 1, its whole quads do. */
  alphaThreshold = 1;

  override drawGroup(renderer: Renderer, world: Affine): void {
    if (this.drawList.length === 0) return;
    const { inverted, alphaThreshold } = this;
    renderer.clipToMask(
      () => this.drawOwnedNode(renderer, world),
      () => renderer.drawContents(this, world),
      { inverted, alphaThreshold: alphaThreshold < 1 ? alphaThreshold : undefined },
    );
  }
}

/** Shows its descendants only within a rectangle of its own space, while it `isGroup`. */
export class ClippingRectangleNode extends Node {
  override isGroup = true;
  region: Rect = { x: 0, y: 0, width: 0, height: 0 };

  override drawGroup(renderer: Renderer, world: Affine): void {
    renderer.clipToRect(world, this.region, () => renderer.drawContents(this, world));
  }
}
