import { SpriteFrame } from '../../assets/sprite-frame.ts';
import { Texture } from '../../render/texture.ts';

const SIDE = 32;

/** The texture of a particle system that has none: a white dot that fades to its edge about as Cocos's does. */
export class DefaultParticleTexture {
  readonly frame: SpriteFrame;

  constructor() {
    const pixels = new Uint8Array(4 * SIDE * SIDE);
    for (let i = 0; i < SIDE * SIDE; i++) {
      const distance = Math.hypot((i % SIDE) + 0.5 - SIDE / 2, Math.floor(i / SIDE) + 0.5 - SIDE / 2) / (SIDE / 2);
      pixels.fill(255 * Math.max(0, 1 - distance ** 1.25) ** 1.3, 4 * i, 4 * i + 4);
    }
    this.frame = new SpriteFrame(new Texture(SIDE, SIDE).setPixels(pixels)).retain();
  }
}
