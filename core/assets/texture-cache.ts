import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { Texture } from '../render/texture.ts';
import { readImageSize } from './image-size.ts';

/** Textures by path. */
export class TextureCache {
  private readonly textures = new Map<string, Texture>();

  constructor(private readonly engine: Engine) {}

  /** The texture has its size at once, and its pixels when they arrive. A bad file gives a warning and `undefined`. */
  load(name: string): Texture | undefined {
    const { files, view, platform, background } = this.engine;
    try {
      const path = files.locate(name);
      const cached = this.textures.get(path);
      if (cached) return cached;
      const { width, height } = files.project.imageSize(path.slice(1)) ?? readImageSize(files.read(path));
      const texture = new Texture(width, height, view.contentScale).retain();
      texture.path = path;
      this.textures.set(path, texture);
      if (platform.canvas) background.track(this.decode(texture));
      return texture;
    } catch (error) {
      this.engine.warn(`cannot load image "${name}": ${messageOf(error)}`);
      return undefined;
    }
  }

  private async decode(texture: Texture): Promise<void> {
    const blob = new Blob([(await this.engine.files.load(texture.path)) as BlobPart]);
    texture.setPixels(await createImageBitmap(blob, { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' }));
  }
}
