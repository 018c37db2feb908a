import earcut from 'earcut';
import { Mesh } from '../render/mesh.ts';
import type { Vertices } from './attachments.ts';

/** The x, y, u and v of a corner. */
const CORNER = 4;
/** Each edge of a piece has a bit, and those that are too many share this last one. */
const LATER_EDGES = 1 << 29;

function bitOf(edge: number): number {
  return edge < 29 ? 1 << edge : LATER_EDGES;
}

/** Cuts meshes to a polygon. It is done here and not with a stencil, so that a clipped skeleton still batches. */
export class PolygonClipper {
  private readonly clipped = new Mesh();
  private polygon = new Float32Array(0);
  /** Convex pieces of the polygon, each a run of `pieceLength` indices of its corners. */
  private pieces: readonly number[] = [];
  private pieceLength = 0;
  /** 1 if the pieces run counterclockwise, and else -1. */
  private winding = 1;
  /** 0, 1, 2 and so on: the one piece of a convex polygon. */
  private readonly whole: number[] = [];
  private pieceCount = 0;
  /** How each concave polygon was last divided. That holds until a deform folds one of its triangles over. */
  private readonly divisions = new WeakMap<Vertices, readonly number[]>();
  /** For each vertex of a mesh, the edges of one piece that it lies outside. */
  private outside = new Int32Array(0);
  // What is left of one triangle, and room for the next cut.
  private corners = new Float64Array(0);
  private spare = new Float64Array(0);

  /** @param positions Where the vertices are now. They are copied. */
  setPolygon(vertices: Vertices, positions: Float32Array): void {
    const { count } = vertices;
    if (this.polygon.length < 2 * count) {
      this.polygon = new Float32Array(4 * count);
      // Each cut of a convex shape adds at most one corner. The rest is room for rounding.
      this.corners = new Float64Array(CORNER * (4 * count + 8));
      this.spare = this.corners.slice();
    }
    for (let at = 0; at < 2 * count; at++) this.polygon[at] = positions[at];
    while (this.whole.length < count) this.whole.push(this.whole.length);
    this.usePieces(this.whole, count, 1);
    if (this.arePiecesConvex()) return;
    const known = this.divisions.get(vertices);
    if (known) this.usePieces(known, 3, known.length / 3);
    if (known && this.arePiecesConvex()) return;
    const triangles = earcut(this.polygon.subarray(0, 2 * count));
    this.divisions.set(vertices, triangles);
    this.usePieces(triangles, 3, triangles.length / 3);
    this.arePiecesConvex();
  }

  /** The result is valid until the next call. */
  clip(mesh: Mesh): Mesh {
    const { clipped } = this;
    const { positions, uvs, indices, indexCount, vertexCount } = mesh;
    if (this.outside.length < vertexCount) this.outside = new Int32Array(2 * vertexCount);
    const { outside } = this;
    clipped.clear();
    for (let piece = 0; piece < this.pieceCount; piece++) {
      if (this.classify(piece, mesh) === 0) return mesh;
      for (let triangle = 0; triangle < indexCount; triangle += 3) {
        const first = indices[triangle];
        const second = indices[triangle + 1];
        const third = indices[triangle + 2];
        if ((outside[first] & outside[second] & outside[third] & ~LATER_EDGES) !== 0) continue;
        const crossed = outside[first] | outside[second] | outside[third];
        if (crossed === 0) {
          // The result starts with the mesh's own vertices, for the triangles that stay whole.
          this.keepVertices(mesh);
          clipped.addTriangle(first, second, third);
          continue;
        }
        const { corners } = this;
        for (let corner = 0; corner < 3; corner++) {
          const from = 2 * indices[triangle + corner];
          corners[CORNER * corner] = positions[from];
          corners[CORNER * corner + 1] = positions[from + 1];
          corners[CORNER * corner + 2] = uvs[from];
          corners[CORNER * corner + 3] = uvs[from + 1];
        }
        let count = 3;
        for (let edge = 0; edge < this.pieceLength && count > 2; edge++) {
          if ((crossed & bitOf(edge)) !== 0) count = this.cut(piece, edge, count);
        }
        if (count < 3) continue;
        this.keepVertices(mesh);
        this.addFan(count);
      }
    }
    return clipped;
  }

  /** Sets `outside` for a piece, and returns all the edges that some vertex is outside. */
  private classify(piece: number, { positions, vertexCount }: Mesh): number {
    const { polygon, outside } = this;
    let all = 0;
    outside.fill(0, 0, vertexCount);
    for (let edge = 0; edge < this.pieceLength; edge++) {
      const start = this.cornerAt(piece, edge);
      const end = this.cornerAt(piece, edge + 1);
      const inwardX = (polygon[start + 1] - polygon[end + 1]) * this.winding;
      const inwardY = (polygon[end] - polygon[start]) * this.winding;
      const least = polygon[start] * inwardX + polygon[start + 1] * inwardY;
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        if (positions[2 * vertex] * inwardX + positions[2 * vertex + 1] * inwardY >= least) continue;
        outside[vertex] |= bitOf(edge);
        all |= bitOf(edge);
      }
    }
    return all;
  }

  private keepVertices({ positions, uvs, vertexCount }: Mesh): void {
    const { clipped } = this;
    while (clipped.vertexCount < vertexCount) {
      const at = 2 * clipped.addVertex(0, 0, 0, 0);
      clipped.positions[at] = positions[at];
      clipped.positions[at + 1] = positions[at + 1];
      clipped.uvs[at] = uvs[at];
      clipped.uvs[at + 1] = uvs[at + 1];
    }
  }

  private usePieces(pieces: readonly number[], length: number, count: number): void {
    this.pieces = pieces;
    this.pieceLength = length;
    this.pieceCount = count;
  }

  /** Where the x of a piece's corner lies in `polygon`. The corner may count past the last. */
  private cornerAt(piece: number, corner: number): number {
    return 2 * this.pieces[piece * this.pieceLength + (corner % this.pieceLength)];
  }

  /** Whether every corner of every piece turns the same way. It sets `winding`. */
  private arePiecesConvex(): boolean {
    const { polygon } = this;
    let least = 0;
    let most = 0;
    for (let piece = 0; piece < this.pieceCount; piece++) {
      for (let corner = 0; corner < this.pieceLength; corner++) {
        const a = this.cornerAt(piece, corner);
        const b = this.cornerAt(piece, corner + 1);
        const c = this.cornerAt(piece, corner + 2);
        const turn =
          (polygon[b] - polygon[a]) * (polygon[c + 1] - polygon[b + 1]) -
          (polygon[b + 1] - polygon[a + 1]) * (polygon[c] - polygon[b]);
        least = Math.min(least, turn);
        most = Math.max(most, turn);
      }
    }
    this.winding = most > -least ? 1 : -1;
    // A polygon with no area hides everything.
    return (least === 0) !== (most === 0);
  }

  /** Keeps what lies inside one edge of a piece, and returns how many corners that has. */
  private cut(piece: number, edge: number, count: number): number {
    const { polygon, corners, spare } = this;
    const start = this.cornerAt(piece, edge);
    const end = this.cornerAt(piece, edge + 1);
    const x = polygon[start];
    const y = polygon[start + 1];
    const inwardX = (y - polygon[end + 1]) * this.winding;
    const inwardY = (polygon[end] - x) * this.winding;
    let out = 0;
    let from = CORNER * (count - 1);
    let fromDepth = (corners[from] - x) * inwardX + (corners[from + 1] - y) * inwardY;
    for (let to = 0; to < CORNER * count; from = to, to += CORNER) {
      const toDepth = (corners[to] - x) * inwardX + (corners[to + 1] - y) * inwardY;
      if (fromDepth * toDepth < 0) {
        const share = fromDepth / (fromDepth - toDepth);
        for (let i = 0; i < CORNER; i++)
          spare[out++] = corners[from + i] + (corners[to + i] - corners[from + i]) * share;
      }
      if (toDepth >= 0) for (let i = 0; i < CORNER; i++) spare[out++] = corners[to + i];
      fromDepth = toDepth;
    }
    this.corners = spare;
    this.spare = corners;
    return Math.min(out, spare.length) / CORNER;
  }

  private addFan(count: number): void {
    const { clipped, corners } = this;
    const first = clipped.vertexCount;
    for (let corner = 0; corner < count; corner++) {
      // The numbers are written apart, because a fraction that is passed to a call may be allocated.
      const at = 2 * clipped.addVertex(0, 0, 0, 0);
      clipped.positions[at] = corners[CORNER * corner];
      clipped.positions[at + 1] = corners[CORNER * corner + 1];
      clipped.uvs[at] = corners[CORNER * corner + 2];
      clipped.uvs[at + 1] = corners[CORNER * corner + 3];
      if (corner > 1) clipped.addTriangle(first, first + corner - 1, first + corner);
    }
  }
}
