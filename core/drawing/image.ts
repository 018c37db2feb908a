import { TextureCache } from '../assets/texture-cache.ts';
import type { Engine } from '../engine.ts';
import { Ref, swapRef } from '../ref.ts';
import { RenderTarget } from '../render/render-target.ts';
import type { Texture } from '../render/texture.ts';
import { Painter } from './painter.ts';

/** A picture to make textures from, or to save: that of a file, or a copy of what has been drawn. */
export class Image extends Ref {
  private _source: Texture | undefined = undefined;

  constructor(private readonly engine: Engine) {
    super();
  }

  get source(): Texture | undefined {
    return this._source;
  }

  /** Reads a file as it is now, and tells whether it could. */
  load(name: string): boolean {
    const texture = this.engine.service(TextureCache).loadUncached(name);
    if (texture) this._source = swapRef(this._source, texture);
    return texture !== undefined;
  }

  /** Takes a copy of a target's picture as it is now. */
  capture(target: RenderTarget, upright: boolean): this {
    // A texture is painted with its first row at the top, and a target's is its bottom one.
    this._source = swapRef(this._source, this.painted(target, upright));
    return this;
  }

  /** The picture as a target, which is what can be read back. It lasts to the end of the frame at least. */
  toTarget(): RenderTarget {
    const source = this.checkedSource();
    return source instanceof RenderTarget ? source : this.painted(source, false);
  }

  /** Gives a texture the image's size at once, and its pixels as soon as they can be read. */
  copyTo(texture: Texture): void {
    if (texture instanceof RenderTarget) throw new Error("a render texture's own texture cannot take an image");
    const source = this.checkedSource();
    if (!(source instanceof RenderTarget)) return this.engine.service(TextureCache).copy(source, texture);
    const { batch, backend } = this.engine.renderer;
    texture.resize(source.pixelWidth, source.pixelHeight);
    // Its rows are read from the bottom, so it is turned over first.
    const turned = this.painted(source, false);
    batch.flush('pixels were read');
    backend.read(turned, (pixels) => texture.setPixels(pixels));
  }

  protected override dispose(): void {
    this._source?.release();
  }

  private checkedSource(): Texture {
    if (!this._source) throw new Error('the image is empty; call initWithImageFile first');
    return this._source;
  }

  private painted(source: Texture, flipped: boolean): RenderTarget {
    const painter = this.engine.service(Painter);
    const [width, height] = [source.pixelWidth, source.pixelHeight];
    const target = this.engine.pool.hold(new RenderTarget(width, height));
    painter.begin(target, { x: 0, y: 0, width, height });
    painter.texture(source, flipped ? { x: 0, y: height, width, height: -height } : { x: 0, y: 0, width, height });
    painter.end(target);
    return target;
  }
}
