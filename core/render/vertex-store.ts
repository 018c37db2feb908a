import type { Blend } from './blend.ts';
import type { Texture } from './texture.ts';

/** Four corners, each an x and a y. They run lower left, lower right, upper right, upper left. */
export const POSITION_WORDS = 8;
/** Four corners, each a u and a v as floats, and then a packed colour and a texture slot as integers. */
export const ATTRIBUTE_WORDS = 16;

/** In quads. */
const MIN_CAPACITY = 64;

/**
 * The vertices of one draw call. Their looks are apart from their positions, and outlast the draw: in a scene where
 * things only move, the looks are neither written nor uploaded again.
 */
export class VertexStore {
  capacity = MIN_CAPACITY;
  positions = new Float32Array(MIN_CAPACITY * POSITION_WORDS);
  // Two views of one buffer.
  attributeWords = new Int32Array(MIN_CAPACITY * ATTRIBUTE_WORDS);
  attributeFloats = new Float32Array(this.attributeWords.buffer);
  /** For each quad, a number by which its writer can tell that it is still there; or 0. */
  versions = new Float64Array(MIN_CAPACITY);
  /** The quads whose looks have been written since a back end last called `uploaded`. */
  changedFrom = 0;
  changedTo = 0;
  /** The quads of its last draw, and what they were drawn with. */
  drawn = 0;
  blend: Blend = 0;
  readonly textures: Texture[] = [];

  /** The most quads drawn from it since `trim`. */
  private peak = 0;
  /** What each quad's look was made from, if that never changes: its uv, and its colour and slot. */
  private sourceUvs = noUvs(MIN_CAPACITY);
  private sourceWords = new Int32Array(2 * MIN_CAPACITY);

  /** @param page Which of a back end's buffers it is drawn through. */
  constructor(readonly page: number) {}

  /** As `setLook`, for a `uv` whose numbers never change. It writes nothing if the quad looks so already. */
  updateAttributes(quad: number, uv: Float32Array, color: number, slot: number): void {
    const { sourceWords: marks } = this;
    if (this.sourceUvs[quad] === uv && marks[2 * quad] === color && marks[2 * quad + 1] === slot) return;
    this.setAttributes(quad, uv, color, slot);
    this.sourceUvs[quad] = uv;
    marks[2 * quad] = color;
    marks[2 * quad + 1] = slot;
  }

  setAttributes(quad: number, uv: Float32Array, color: number, slot: number): void {
    const { attributeFloats: lookFloats, attributeWords: lookWords } = this;
    for (let i = 0, at = quad * ATTRIBUTE_WORDS; i < 8; i += 2, at += 4) {
      lookFloats[at] = uv[i];
      lookFloats[at + 1] = uv[i + 1];
      lookWords[at + 2] = color;
      lookWords[at + 3] = slot;
    }
    this.sourceUvs[quad] = undefined;
    this.widenChange(quad, quad + 1);
  }

  /** Notes that these quads are being written anew, so that nothing known of them holds. */
  touch(from: number, to: number): void {
    for (let quad = from; quad < to; quad++) {
      this.sourceUvs[quad] = undefined;
      this.versions[quad] = 0;
    }
    this.widenChange(from, to);
  }

  private widenChange(from: number, to: number): void {
    if (from < this.changedFrom || this.changedTo === 0) this.changedFrom = from;
    if (to > this.changedTo) this.changedTo = to;
  }

  noteDraw(quads: number, blend: Blend, textures: readonly Texture[]): void {
    this.drawn = quads;
    this.peak = Math.max(this.peak, quads);
    this.blend = blend;
    this.textures.length = textures.length;
    for (let slot = 0; slot < textures.length; slot++) this.textures[slot] = textures[slot];
  }

  uploaded(): void {
    this.changedFrom = this.changedTo = 0;
  }

  grow(quads: number): void {
    this.take(this, this.capacity, Math.max(2 * this.capacity, quads));
  }

  /** Gives back the memory of a store that has been mostly empty. Call it between draws. */
  trim(): void {
    if (this.capacity > MIN_CAPACITY && this.capacity > 8 * this.peak) this.take(this, 0, MIN_CAPACITY);
    if (this.peak === 0) this.textures.length = 0;
    this.peak = 0;
  }

  copy(quads: number): VertexStore {
    const copy = new VertexStore(this.page);
    copy.take(this, quads, quads);
    return copy;
  }

  /** Starts over with new arrays, which hold the first quads of `source`. */
  private take({ positions, attributeWords: lookWords }: VertexStore, quads: number, room: number): void {
    this.capacity = room;
    this.drawn = 0;
    this.positions = new Float32Array(room * POSITION_WORDS);
    this.positions.set(positions.subarray(0, quads * POSITION_WORDS));
    // As integers, because a packed colour may be the bits of a NaN.
    this.attributeWords = new Int32Array(room * ATTRIBUTE_WORDS);
    this.attributeWords.set(lookWords.subarray(0, quads * ATTRIBUTE_WORDS));
    this.attributeFloats = new Float32Array(this.attributeWords.buffer);
    this.versions = new Float64Array(room);
    this.sourceUvs = noUvs(room);
    this.sourceWords = new Int32Array(2 * room);
    this.changedFrom = 0;
    this.changedTo = quads;
  }
}

function noUvs(count: number): (Float32Array | undefined)[] {
  return Array.from({ length: count }, () => undefined);
}
