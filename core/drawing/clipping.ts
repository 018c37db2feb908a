import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import type { Renderer } from '../render/renderer.ts';
import { Node } from '../scene/node.ts';

/** Shows its descendants only within the shape that another node draws. */
export class ClippingNode extends Node {
  override isGroup = true;
  inverted = false;
  /** Below 1, only the stencil's texels with a greater alpha count. At 1, its whole quads do. */
  alphaThreshold = 1;
  private shape: Node | undefined = undefined;
  private drawingStencil = false;

  constructor(engine: Engine, stencil?: Node) {
    super(engine);
    this.stencil = stencil;
  }

  /** Placed as a child would be. It is not one, so it may also be shown elsewhere; without a parent, it runs with this node. */
  get stencil(): Node | undefined {
    return this.shape;
  }
  set stencil(stencil: Node | undefined) {
    if (stencil === this.shape) return;
    if (stencil && (stencil === this || this.isInside(stencil))) {
      throw new Error('a stencil cannot be the clipping node itself, or one of its ancestors');
    }
    stencil?.retain();
    this.ward?.takeOffStage(false);
    this.shape?.release('its clipping node was given another stencil');
    this.shape = stencil;
    if (!this.running) return;
    if (!this.ward?.running) this.ward?.enter();
    this.ward?.finishEntering();
  }

  /** The stencil, unless it has a parent to tell it when it is on stage. */
  private get ward(): Node | undefined {
    return this.shape?.parent ? undefined : this.shape;
  }

  override enter(): void {
    super.enter();
    if (this.running && !this.ward?.running) this.ward?.enter();
  }

  override finishEntering(): void {
    super.finishEntering();
    this.ward?.finishEntering();
  }

  override exit(): void {
    this.ward?.takeOffStage(false);
    super.exit();
  }

  override cleanup(): void {
    super.cleanup();
    if (!this.ward?.running) this.ward?.cleanup();
  }

  override drawGroup(renderer: Renderer, world: Affine): void {
    if (this.drawList.length === 0 || this.drawingStencil) return;
    const { inverted, alphaThreshold } = this;
    renderer.clipToMask(
      () => this.drawStencil(renderer, world),
      () => renderer.drawContents(this, world),
      { inverted, alphaThreshold: alphaThreshold < 1 ? alphaThreshold : undefined },
    );
  }

  private drawStencil(renderer: Renderer, world: Affine): void {
    // The stencil may have been given this node as a descendant since it was set.
    this.drawingStencil = true;
    try {
      if (this.shape) renderer.drawNode(this.shape, world);
    } finally {
      this.drawingStencil = false;
    }
  }

  protected override dispose(): void {
    this.shape = swapRef(this.shape, undefined);
    super.dispose();
  }
}

/** Shows its descendants only within a rectangle of its own space. */
export class ClippingRectangleNode extends Node {
  /** Whether it clips. */
  override isGroup = true;
  region: Rect = { x: 0, y: 0, width: 0, height: 0 };

  override drawGroup(renderer: Renderer, world: Affine): void {
    renderer.clipToRect(world, this.region, () => renderer.drawContents(this, world));
  }
}
