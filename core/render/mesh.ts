import { OPAQUE_WHITE } from '../math/color.ts';
import type { Edges } from '../math/geometry.ts';

const NO_FLOATS = new Float32Array(0);
const NO_INDICES = new Uint16Array(0);
const MIN_CAPACITY = 8;

/**
 * Indexed triangles. Either build it with `addVertex` and `addTriangle`, or point it at existing arrays with `set`.
 * The renderer copies what it draws, so one mesh may be refilled and drawn many times in a frame.
 */
export class Mesh {
  /** An x and a y for each vertex. */
  positions: Float32Array = NO_FLOATS;
  /** A u and a v for each vertex, as fractions of the texture from its upper left. */
  uvs: Float32Array = NO_FLOATS;
  /** A vertex colour for each vertex. Without them, all are opaque white. */
  colors: Int32Array | undefined = undefined;
  /** Three vertices for each triangle, in either winding. Each must be below `vertexCount`. */
  indices: Uint16Array | Uint32Array = NO_INDICES;
  /** Whether the numbers in `uvs` and `indices` never change, so that the renderer may know them by the arrays alone. */
  isFixed = false;
  // How much of the arrays is in use.
  vertexCount = 0;
  indexCount = 0;

  /** Uses these arrays as they are. `uvs` gives the number of vertices, so `positions` may be a longer scratch array. */
  set(positions: Float32Array, uvs: Float32Array, indices: Uint16Array | Uint32Array, colors?: Int32Array): this {
    this.positions = positions;
    this.uvs = uvs;
    this.indices = indices;
    this.colors = colors;
    this.vertexCount = uvs.length >> 1;
    this.indexCount = indices.length;
    return this;
  }

  /** Keeps the arrays, so that building it again allocates nothing. */
  clear(): void {
    this.vertexCount = this.indexCount = 0;
  }

  /** Returns the index of the new vertex. */
  addVertex(x: number, y: number, u: number, v: number, color = OPAQUE_WHITE): number {
    const index = this.vertexCount++;
    if (2 * index === this.uvs.length) this.growVertices(Math.max(2 * index, MIN_CAPACITY));
    this.positions[2 * index] = x;
    this.positions[2 * index + 1] = y;
    this.uvs[2 * index] = u;
    this.uvs[2 * index + 1] = v;
    if (color !== OPAQUE_WHITE) this.colors ??= new Int32Array(this.uvs.length / 2).fill(OPAQUE_WHITE);
    if (this.colors) this.colors[index] = color;
    return index;
  }

  addTriangle(first: number, second: number, third: number): void {
    const at = this.indexCount;
    if (at === this.indices.length)
      this.indices = copy(this.indices, new Uint32Array(Math.max(2 * at, 3 * MIN_CAPACITY)));
    this.indices[at] = first;
    this.indices[at + 1] = second;
    this.indices[at + 2] = third;
    this.indexCount += 3;
  }

  /** Sets `out` to the bounding box of the vertices. NaN is left out. */
  measure(out: Edges): Edges {
    const { positions } = this;
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    for (let at = 0, end = 2 * this.vertexCount; at < end; at += 2) {
      const x = positions[at];
      const y = positions[at + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
    }
    out.left = left;
    out.bottom = bottom;
    out.right = right;
    out.top = top;
    return out;
  }

  private growVertices(capacity: number): void {
    this.positions = copy(this.positions.subarray(0, this.uvs.length), new Float32Array(2 * capacity));
    this.uvs = copy(this.uvs, new Float32Array(2 * capacity));
    this.colors &&= copy(this.colors, new Int32Array(capacity));
  }
}

function copy<T extends Float32Array | Int32Array | Uint32Array>(from: ArrayLike<number>, to: T): T {
  to.set(from);
  return to;
}
