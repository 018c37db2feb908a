import { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Point, Rect, Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { RenderTarget } from '../render/render-target.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { Sprite } from '../scene/sprite.ts';
import { NodeOwner } from './node-owner.ts';
import { Painter } from './painter.ts';

/** The texture is a window onto a larger picture. */
export interface VirtualViewport {
  /** Where the texture's lower left lies in `area`. */
  readonly origin: Point;
  /** The whole picture, in points, and its size in pixels. */
  readonly area: Rect;
  readonly pixels: Size;
}

/** A texture to draw into. Its `ownedNode`, and first child, is a sprite that shows it, centred on the node's position. */
export class RenderTexture extends NodeOwner {
  target: RenderTarget;
  /** Whether it draws its other children into the texture in each frame. They are never drawn anywhere else. */
  autoDraws = false;
  /** Whether each automatic draw starts with a clear. */
  autoClears = false;
  clearColor: ColorAlpha = { r: 0, g: 0, b: 0, a: 0 };
  /** Kept for scripts: there is no depth buffer, and clipping clears the stencil buffer itself. */
  clearDepth = 0;
  clearStencil = 0;
  /** Whether the whole design area is fitted to the texture, rather than drawn point for point from the origin. */
  fitsDesign = false;
  viewport: VirtualViewport | undefined = undefined;

  constructor(engine: Engine, size: Size) {
    // It may throw, and so comes before the node is counted.
    const target = targetOf(engine, size);
    super(engine);
    this.target = target.retain();
    this.showTarget();
  }

  /** Starts over with an empty texture and a new sprite. */
  resize(size: Size): void {
    this.target = swapRef(this.target, targetOf(this.engine, size));
    this.ownedNode?.removeFromParent();
    this.showTarget();
  }

  private showTarget(): void {
    this.ownedNode = Object.assign(new Sprite(this.engine, new SpriteFrame(this.target)), { flippedY: true });
    this.addChild(this.ownedNode);
  }

  begin(): void {
    this.engine.service(Painter).begin(this.target, this.covered());
  }

  end(): void {
    this.engine.service(Painter).end(this.target);
  }

  clear(color = this.clearColor): void {
    const { batch, backend } = this.engine.renderer;
    batch.flush('a render texture was cleared');
    backend.clear(this.target, color);
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    if (this.engine.service(Painter).isDrawingTo(this.target)) return;
    if (this.autoDraws) {
      if (this.autoClears) this.clear();
      this.begin();
      try {
        for (const child of this.drawList) if (child !== this.ownedNode) renderer.drawNode(child, world);
      } finally {
        this.end();
      }
    }
    this.drawOwnedNode(renderer, world);
  }

  /** The part of the world that the texture takes. */
  private covered(): Rect {
    const { target, viewport } = this;
    const whole = this.fitsDesign ? this.engine.view.designSize : target.size;
    if (!viewport) return { x: 0, y: 0, ...whole };
    const { origin, area, pixels } = viewport;
    return {
      x: ((origin.x - area.x) * whole.width) / area.width,
      y: ((origin.y - area.y) * whole.height) / area.height,
      width: (whole.width * target.pixelWidth) / pixels.width,
      height: (whole.height * target.pixelHeight) / pixels.height,
    };
  }

  protected override dispose(): void {
    this.target.release();
    super.dispose();
  }
}

function targetOf({ view: { contentScale: scale } }: Engine, { width, height }: Size): RenderTarget {
  return new RenderTarget(Math.trunc(width * scale), Math.trunc(height * scale), scale);
}
