import type { Engine } from '../engine.ts';
import { SpriteFrame } from './sprite-frame.ts';
import { TextureCache } from './texture-cache.ts';

/** Sprite frames by name. */
export class SpriteFrameCache {
  private readonly frames = new Map<string, SpriteFrame>();

  constructor(private readonly engine: Engine) {}

  add(name: string, frame: SpriteFrame): void {
    if (!this.frames.has(name)) this.frames.set(name, frame.retain());
  }

  /** The frame of an atlas. An unknown name gives a warning and `undefined`. */
  named(name: string): SpriteFrame | undefined {
    const frame = this.frames.get(name);
    if (!frame) this.engine.warn(`there is no sprite frame named "${name}"`);
    return frame;
  }

  /** The frame that shows an image file. A bad file gives a warning and `undefined`. */
  forFile(name: string): SpriteFrame | undefined {
    const texture = this.engine.service(TextureCache).load(name);
    return texture && new SpriteFrame(texture);
  }
}
