import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Affine } from '../math/affine.ts';
import type { Size } from '../math/geometry.ts';
import type { Renderer } from '../render/renderer.ts';
import { Picture } from './picture.ts';

/** A picture that fills a fraction of a box: cut off at that width, or, when it is sliced, shrunk to it. */
export class Meter extends Picture {
  private fraction = 1;
  private fromRight = false;
  private part: { readonly of: object; readonly frame: SpriteFrame } | undefined = undefined;

  fillBox({ width, height }: Size, fraction: number, fromRight = false): void {
    this.fraction = fraction;
    this.fromRight = fromRight;
    this.part = undefined;
    this.setSize(width * fraction, height);
    this.setPosition(fromRight ? width - this.width / 2 : this.width / 2, height / 2);
  }

  protected override paint(renderer: Renderer, world: Affine): void {
    if (!this.frame || this.width === 0) return;
    if (this.fill === 'slice') return super.paint(renderer, world);
    const { texture, uv, left, bottom, right, top, width, height } = this.partOf(this.frame);
    const [x, y] = [this.width / width, this.height / height];
    renderer.rect(texture, this.blend, world, left * x, bottom * y, right * x, top * y, uv, this.tint);
  }

  private partOf(whole: SpriteFrame): SpriteFrame {
    if (this.part?.of !== whole.layout) {
      const width = whole.width * this.fraction;
      const rect = { x: this.fromRight ? whole.width - width : 0, y: 0, width, height: whole.height };
      this.part = { of: whole.layout, frame: whole.cropped(rect) };
    }
    return this.part.frame;
  }
}
