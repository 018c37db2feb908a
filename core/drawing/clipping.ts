import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { NodeOwner } from './node-owner.ts';

/** Shows its descendants only within the shape of its `ownedNode`, the stencil. */
export class ClippingNode extends NodeOwner {
  private _inverted = false;
  private _alphaThreshold = 1;

  get inverted(): boolean {
    return this._inverted;
  }
  set inverted(inverted: boolean) {
    this._inverted = inverted;
    this.invalidate(Dirty.Appearance);
  }

  /** Below 1, only the stencil's texels with a greater alpha count. At 1, its whole quads do. */
  get alphaThreshold(): number {
    return this._alphaThreshold;
  }
  set alphaThreshold(alphaThreshold: number) {
    this._alphaThreshold = alphaThreshold;
    this.invalidate(Dirty.Appearance);
  }

  override get drawBounds(): Rect | undefined {
    return super.drawBounds;
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    if (this.drawList.length === 0) return;
    const { inverted, alphaThreshold } = this;
    const options = { inverted, alphaThreshold: alphaThreshold < 1 ? alphaThreshold : undefined };
    const drawStencil = (): void => this.drawOwnedNode(renderer, world);
    renderer.drawContents(this, world, (draw) => renderer.clipToMask(drawStencil, draw, options));
  }
}

/** Shows its descendants only within a rectangle of its own space, while `clippingEnabled`. */
export class ClippingRectangleNode extends Node {
  override isGroup = true;
  private _region: Rect = { x: 0, y: 0, width: 0, height: 0 };

  get clippingEnabled(): boolean {
    return this.isGroup;
  }
  set clippingEnabled(enabled: boolean) {
    this.isGroup = enabled;
    this.invalidate(Dirty.Appearance);
  }

  get region(): Rect {
    return this._region;
  }
  set region(region: Rect) {
    this._region = region;
    this.invalidate(Dirty.Appearance);
  }

  override get groupClip(): Rect {
    return this._region;
  }
}
