import type { Affine } from '../math/affine.ts';
import { multiplyVertexColors, OPAQUE_WHITE } from '../math/color.ts';
import type { Blend } from './blend.ts';
import { IndexList } from './index-list.ts';
import type { Mesh } from './mesh.ts';
import type { Pass } from './pass.ts';
import type { Texture } from './texture.ts';

/** Four corners, each an x and a y. They run lower left, lower right, upper right, upper left. */
export const POSITION_WORDS = 8;
/**
 * The attributes of four corners. Each has a u and a v as floats, a vertex colour, and a word whose low byte is the
 * texture slot and whose other three are the dark colour of a two-colour tint.
 */
export const ATTRIBUTE_WORDS = 16;

/** In quads. */
const MIN_CAPACITY = 64;

/**
 * The vertices of one draw call. Their attributes are stored apart from their positions, and outlast the draw: in a scene
 * where things only move, the attributes are neither written nor uploaded again.
 *
 * It is counted in quads. A mesh takes as many as hold its vertices.
 */
export class VertexStore {
  capacity = MIN_CAPACITY;
  positions = new Float32Array(MIN_CAPACITY * POSITION_WORDS);
  // Two views of one buffer.
  attributeWords = new Int32Array(MIN_CAPACITY * ATTRIBUTE_WORDS);
  attributeFloats = new Float32Array(this.attributeWords.buffer);
  indices = new IndexList();
  /** The quads whose attributes have been written since a back end last called `uploaded`. */
  changedFrom = 0;
  changedTo = 0;
  /** The same for any of the positions. */
  hasMoved = true;
  /** The quads of its last draw, and what they were drawn with. */
  drawn = 0;
  blend: Blend = 0;
  readonly textures: Texture[] = [];
  /** The first quad that used each texture. */
  readonly firstUses: number[] = [];
  pass: Pass | undefined = undefined;
  /** Why that draw ended. */
  reason: string | undefined = undefined;

  /** The most quads drawn from it since `trim`. */
  private peak = 0;
  /** What each quad's attributes were made from, if that never changes: its uv, and its colour and slot. */
  private sourceUvs = noUvs(MIN_CAPACITY);
  private sourceWords = new Int32Array(2 * MIN_CAPACITY);

  /** @param page Which of a back end's buffers it is drawn through. */
  constructor(readonly page: number) {}

  /** As `setAttributes`, for a `uv` whose numbers never change. It writes nothing if the quad has these attributes already. */
  updateAttributes(quad: number, uv: Float32Array, color: number, slot: number): void {
    const { sourceWords } = this;
    if (this.sourceUvs[quad] === uv && sourceWords[2 * quad] === color && sourceWords[2 * quad + 1] === slot) return;
    this.sourceUvs[quad] = uv;
    sourceWords[2 * quad] = color;
    sourceWords[2 * quad + 1] = slot;
    this.writeAttributes(quad, uv);
  }

  setAttributes(quad: number, uv: Float32Array, color: number, slot: number): void {
    this.sourceUvs[quad] = undefined;
    this.sourceWords[2 * quad] = color;
    this.sourceWords[2 * quad + 1] = slot;
    this.writeAttributes(quad, uv);
  }

  /** It reads the colour from `sourceWords`, since one that is passed to a call may be allocated. */
  private writeAttributes(quad: number, uv: Float32Array): void {
    const { attributeFloats, attributeWords, sourceWords } = this;
    const color = sourceWords[2 * quad];
    const slot = sourceWords[2 * quad + 1];
    for (let i = 0, at = quad * ATTRIBUTE_WORDS; i < 8; i += 2, at += 4) {
      attributeFloats[at] = uv[i];
      attributeFloats[at + 1] = uv[i + 1];
      attributeWords[at + 2] = color;
      attributeWords[at + 3] = slot;
    }
    this.widenChange(quad, quad + 1);
  }

  /** Writes a mesh's positions in world space, from the start of a quad. */
  setMeshPositions(quad: number, { positions: local, vertexCount }: Mesh, { a, b, c, d, tx, ty }: Affine): void {
    const { positions } = this;
    let out = quad * POSITION_WORDS;
    for (let at = 0; at < 2 * vertexCount; at += 2, out += 2) {
      const x = local[at];
      const y = local[at + 1];
      positions[out] = a * x + c * y + tx;
      positions[out + 1] = b * x + d * y + ty;
    }
    // The spare corners of its last quad are never drawn, but a stencil measures them.
    for (; out % POSITION_WORDS !== 0; out++) positions[out] = positions[out - 2];
  }

  /** Writes a mesh's attributes, from the start of a quad. They are not uploaded if they were the same already. */
  updateMeshAttributes(quad: number, mesh: Mesh, color: number, slot: number): void {
    const { attributeFloats: floats, attributeWords: words, sourceWords } = this;
    const { uvs, colors, vertexCount } = mesh;
    const isFixed = mesh.isFixed && !colors;
    // Whatever overwrote a later quad of the mesh had to fill the first with something else.
    if (
      isFixed &&
      this.sourceUvs[quad] === uvs &&
      sourceWords[2 * quad] === color &&
      sourceWords[2 * quad + 1] === slot
    )
      return;
    let changed = false;
    for (let vertex = 0, at = quad * ATTRIBUTE_WORDS; vertex < vertexCount; vertex++, at += 4) {
      const u = uvs[2 * vertex];
      const v = uvs[2 * vertex + 1];
      let own = color;
      if (colors) own = color === OPAQUE_WHITE ? colors[vertex] : multiplyVertexColors(colors[vertex], color);
      if (floats[at] === u && floats[at + 1] === v && words[at + 2] === own && words[at + 3] === slot) continue;
      floats[at] = u;
      floats[at + 1] = v;
      words[at + 2] = own;
      words[at + 3] = slot;
      changed = true;
    }
    const end = quad + quadsFor(vertexCount);
    this.forgetSources(quad, end);
    if (changed) this.widenChange(quad, end);
    if (!isFixed) return;
    this.sourceUvs[quad] = uvs;
    sourceWords[2 * quad] = color;
    sourceWords[2 * quad + 1] = slot;
  }

  /** Notes that these quads are being written anew, so that nothing known of them holds. */
  touch(from: number, to: number): void {
    this.forgetSources(from, to);
    this.widenChange(from, to);
  }

  private forgetSources(from: number, to: number): void {
    for (let quad = from; quad < to; quad++) this.sourceUvs[quad] = undefined;
  }

  private widenChange(from: number, to: number): void {
    if (from < this.changedFrom || this.changedTo === 0) this.changedFrom = from;
    if (to > this.changedTo) this.changedTo = to;
  }

  noteDraw(quads: number, blend: Blend, textures: readonly Texture[]): void {
    this.drawn = quads;
    this.peak = Math.max(this.peak, quads);
    this.blend = blend;
    if (this.textures.length > textures.length) this.textures.length = textures.length;
    for (let slot = 0; slot < textures.length; slot++) this.textures[slot] = textures[slot];
  }

  uploaded(): void {
    this.changedFrom = this.changedTo = 0;
    this.hasMoved = false;
  }

  grow(quads: number): void {
    this.take(this, this.capacity, Math.max(2 * this.capacity, quads));
  }

  /** Gives back the memory of a store that has been mostly empty, and returns whether it did. Call it between draws. */
  trim(): boolean {
    const shrinks = this.capacity > MIN_CAPACITY && this.capacity > 8 * this.peak;
    if (shrinks) {
      this.take(this, 0, MIN_CAPACITY);
      this.indices = new IndexList();
    }
    if (this.peak === 0) {
      this.textures.length = 0;
      this.pass = undefined;
    }
    this.peak = 0;
    return shrinks;
  }

  copy(quads: number, indexCount: number): VertexStore {
    const copy = new VertexStore(this.page);
    copy.take(this, quads, quads);
    copy.indices.data = this.indices.data.slice(0, indexCount);
    return copy;
  }

  /** Starts over with new arrays, which hold the first quads of `source`. */
  private take({ positions, attributeWords }: VertexStore, quads: number, capacity: number): void {
    this.capacity = capacity;
    this.positions = new Float32Array(capacity * POSITION_WORDS);
    this.positions.set(positions.subarray(0, quads * POSITION_WORDS));
    // As integers, because a packed colour may be the bits of a NaN.
    this.attributeWords = new Int32Array(capacity * ATTRIBUTE_WORDS);
    this.attributeWords.set(attributeWords.subarray(0, quads * ATTRIBUTE_WORDS));
    this.attributeFloats = new Float32Array(this.attributeWords.buffer);
    this.sourceUvs = noUvs(capacity);
    this.sourceWords = new Int32Array(2 * capacity);
    this.changedFrom = 0;
    this.changedTo = quads;
  }
}

/** How many quads hold this many vertices. */
export function quadsFor(vertexCount: number): number {
  return (vertexCount + 3) >> 2;
}

function noUvs(count: number): (Float32Array | undefined)[] {
  return Array.from({ length: count }, () => undefined);
}
