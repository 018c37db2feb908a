import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { Texture } from '../render/texture.ts';
import { readImageSize } from './image-size.ts';

/** Textures by full path, or by the key that they were added under. */
export class TextureCache {
  readonly textures = new Map<string, Texture>();

  constructor(readonly engine: Engine) {}

  /** The texture has its size at once, and its pixels when they arrive. A bad file gives a warning and `undefined`. */
  load(name: string): Texture | undefined {
    const { files } = this.engine;
    return this.attempt(name, () => {
      const path = files.locate(name);
      return (
        this.textures.get(path) ??
        this.create(path, files.project.imageSize(path.slice(1)) ?? readImageSize(files.read(path)), () =>
          files.load(path),
        )
      );
    });
  }

  /** As `load`, for an image file that is embedded in another. A `key` that is already cached keeps its texture. */
  fromBytes(key: string, bytes: Uint8Array): Texture | undefined {
    return this.attempt(key, () => this.textures.get(key) ?? this.create(key, readImageSize(bytes), async () => bytes));
  }

  /** The cached texture of a key or a file name. */
  get(name: string): Texture | undefined {
    return this.textures.get(name) ?? this.textures.get(this.engine.files.find(name) ?? name);
  }

  set(key: string, texture: Texture): void {
    this.textures.set(key, swapRef(this.textures.get(key), texture));
  }

  /** Whatever shows a removed texture keeps it. */
  removeWhere(unwanted: (texture: Texture) => boolean): void {
    for (const [key, texture] of this.textures) {
      if (!unwanted(texture)) continue;
      this.textures.delete(key);
      texture.release();
    }
  }

  removeUnused(): void {
    this.removeWhere((texture) => texture.referenceCount === 1);
  }

  clear(): void {
    this.removeWhere(() => true);
  }

  private create(key: string, { width, height }: Size, bytes: () => Promise<Uint8Array>): Texture {
    const texture = new Texture(width, height, this.engine.view.contentScale);
    texture.path = key;
    this.set(key, texture);
    if (this.engine.platform.canvas) this.engine.background.track(this.decode(texture, bytes()));
    return texture;
  }

  private async decode(texture: Texture, bytes: Promise<Uint8Array>): Promise<void> {
    const blob = new Blob([(await bytes) as BlobPart]);
    texture.setPixels(await createImageBitmap(blob, { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' }));
  }

  private attempt(name: string, work: () => Texture): Texture | undefined {
    try {
      return work();
    } catch (error) {
      this.engine.warn(`cannot load image "${name}": ${messageOf(error)}`);
      return undefined;
    }
  }
}
