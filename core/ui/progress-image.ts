import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect, Size } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import { WidgetImage } from './widget-image.ts';

/** An image that fills a fraction of a box: cropped to that width, or, when it is sliced, shrunk to it. From the right it is mirrored, unless it is sliced. */
export class ProgressImage extends WidgetImage {
  private fraction = 1;
  private fromRight = false;
  private cropped: { readonly of: object; readonly frame: SpriteFrame } | undefined = undefined;

  setProgress({ width, height }: Size, fraction: number, fromRight = false): void {
    this.fraction = fraction;
    this.fromRight = fromRight;
    this.cropped = undefined;
    this.setSize(width * fraction, height);
    this.setPosition(fromRight ? width - this.width / 2 : this.width / 2, height / 2);
  }

  override get drawBounds(): Rect {
    return this.ownRect;
  }

  protected override paint(renderer: Renderer, world: Affine): void {
    if (!this.frame || this.width === 0) return;
    if (this.fill === 'slice') return super.paint(renderer, world);
    const { texture, uv, left, bottom, right, top, width, height } = this.croppedFrame(this.frame);
    const { edges } = renderer;
    const x = this.width / width;
    const y = this.height / height;
    edges.left = x * (this.fromRight ? width - left : left);
    edges.right = x * (this.fromRight ? width - right : right);
    edges.bottom = y * bottom;
    edges.top = y * top;
    renderer.spriteRect(texture, this.blend, world, edges, uv, this.tint);
  }

  private croppedFrame(whole: SpriteFrame): SpriteFrame {
    if (this.cropped?.of !== whole.layout) {
      const width = whole.width * this.fraction;
      const rect = { x: 0, y: 0, width, height: whole.height };
      this.cropped = { of: whole.layout, frame: whole.cropped(rect) };
    }
    return this.cropped.frame;
  }
}
