import { SpriteFrame } from '../assets/sprite-frame.ts';
import { clamp } from '../math/geometry.ts';
import { Texture } from '../render/texture.ts';

const DIAMETER = 32;

/** A white circle, from which scroll bars and page indicators are drawn. */
export class CircleTexture {
  readonly frame: SpriteFrame;

  constructor() {
    const [radius, pixels] = [DIAMETER / 2, new Uint8Array(4 * DIAMETER ** 2)];
    for (let i = 0; i < DIAMETER ** 2; i++) {
      const distance = Math.hypot((i % DIAMETER) + 0.5 - radius, Math.floor(i / DIAMETER) + 0.5 - radius);
      // The edge is soft over two pixels, because the circle is mostly drawn smaller than it is.
      pixels.fill(255 * clamp((radius - distance) / 2, 0, 1), 4 * i, 4 * i + 4);
    }
    this.frame = new SpriteFrame(new Texture(DIAMETER, DIAMETER).setPixels(pixels)).retain();
  }
}
