import { type Blend, BLEND_NORMAL } from './blend.ts';
import { type CustomShading, drawAlike, type Shading } from './shading.ts';
import type { Texture } from './texture.ts';

/** The texture units that WebGL 2 guarantees. Fixed, so that draw counts are the same on every machine. */
export const MAX_TEXTURES = 16;

/** A vertex is x, y, u and v as floats, then a packed colour and a texture slot as integers. */
export const WORDS_PER_VERTEX = 6;
/** Corners run lower left, lower right, upper right, upper left. A triangle repeats its last corner. */
export const WORDS_PER_QUAD = 4 * WORDS_PER_VERTEX;

/** Beside the slot, in a byte of its own. */
const GREY = 0x100;

/** What one draw call takes. */
export interface Batch {
  readonly floats: Float32Array;
  readonly quads: number;
  readonly blend: Blend;
  readonly textures: readonly Texture[];
  /** With one, there is a single texture. */
  readonly custom: CustomShading | undefined;
}

/** Gathers consecutive quads for as long as one draw call can take them. */
export class QuadBatch implements Batch {
  // Two views of one buffer, which `reserve` may replace.
  floats = new Float32Array(1024 * WORDS_PER_QUAD);
  integers = new Int32Array(this.floats.buffer);
  quads = 0;
  blend: Blend = BLEND_NORMAL;
  readonly textures: Texture[] = [];
  custom: CustomShading | undefined = undefined;
  /** The last word of each vertex that was last reserved for. */
  slot = 0;
  private nextShading: Shading = 'plain';
  private lastTexture: Texture | undefined = undefined;

  constructor(private readonly submit: (batch: QuadBatch) => void) {}

  /** Of the quads that are reserved from now on. */
  get shading(): Shading {
    return this.nextShading;
  }
  set shading(shading: Shading) {
    this.nextShading = shading;
    // It leaves the check to `select`, so that `reserve` pays nothing for shading.
    this.lastTexture = undefined;
  }

  /** Makes room for `count` quads, which the caller must write, and returns the index of their first word. */
  reserve(texture: Texture, blend: Blend, count: number): number {
    if (blend !== this.blend) {
      this.flush();
      this.blend = blend;
    }
    if (texture !== this.lastTexture) this.select(texture);
    const start = this.quads * WORDS_PER_QUAD;
    this.quads += count;
    if (this.quads * WORDS_PER_QUAD > this.floats.length) this.grow();
    return start;
  }

  /** Writes the vertex at word `at`, and returns the index of the next. */
  vertex(at: number, x: number, y: number, u: number, v: number, color: number): number {
    const { floats, integers } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    integers[at + 4] = color;
    integers[at + 5] = this.slot;
    return at + WORDS_PER_VERTEX;
  }

  /** Draws what has been gathered. Call it before changing any state of the back end. */
  flush(): void {
    try {
      if (this.quads > 0) this.submit(this);
    } finally {
      this.quads = this.textures.length = 0;
      this.lastTexture = this.custom = undefined;
    }
  }

  private select(texture: Texture): void {
    const { nextShading: shading } = this;
    const custom = typeof shading === 'string' ? undefined : shading;
    if (!drawAlike(custom, this.custom)) this.flush();
    this.slot = this.textures.indexOf(texture);
    if (this.slot < 0) {
      if (this.textures.length === (custom ? 1 : MAX_TEXTURES)) this.flush();
      this.slot = this.textures.push(texture) - 1;
    }
    if (shading === 'grey') this.slot |= GREY;
    this.custom = custom;
    this.lastTexture = texture;
  }

  private grow(): void {
    const larger = new Int32Array(Math.max(2 * this.integers.length, this.quads * WORDS_PER_QUAD));
    larger.set(this.integers);
    this.integers = larger;
    this.floats = new Float32Array(larger.buffer);
  }
}
