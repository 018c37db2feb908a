import type { Mesh } from './mesh.ts';

/** The two triangles of a quad. */
export const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

/** Where a run of quads starts in `data`, its first quad, and the quad after its last. */
const RUN_LENGTH = 3;

/**
 * The indices of a draw call that has a mesh in it. A call of quads alone needs none. They outlast the draw, so indices
 * that are the same in the next frame are not uploaded again, and those of the same quads are not even written.
 */
export class IndexList {
  data = new Uint32Array(0);
  /** Whether `data` has been written to since a back end last cleared this. */
  changed = false;
  /** The runs of quads whose indices are in `data`. */
  private readonly runs: number[] = [];
  /** How much of `runs` belongs to this draw. The rest is from the last one. */
  private runsEnd = 0;
  /** For each fixed mesh in `data`: its indices, where they start, and its first vertex. */
  private readonly meshes: (Mesh['indices'] | number)[] = [];
  private meshesEnd = 0;

  /** Writes the indices of some quads from `at`, and returns where they end. */
  writeQuads(at: number, first: number, end: number): number {
    if (first === end) return at;
    const { runs, runsEnd: run } = this;
    const known = run < runs.length && runs[run] === at && runs[run + 1] === first ? runs[run + 2] : first;
    runs[run] = at;
    runs[run + 1] = first;
    runs[run + 2] = end;
    this.runsEnd += RUN_LENGTH;
    const { length } = QUAD_INDICES;
    const data = this.reserve(at + (end - first) * length);
    for (let quad = known, out = at + (known - first) * length; quad < end; quad++) {
      for (let corner = 0; corner < length; corner++) data[out++] = 4 * quad + QUAD_INDICES[corner];
    }
    if (known < end) this.changed = true;
    return at + (end - first) * length;
  }

  /** Writes the indices of a mesh from `at`, and returns where they end. */
  writeMesh(at: number, { indices, indexCount, isFixed }: Mesh, firstVertex: number): number {
    if (isFixed) {
      const { meshes, meshesEnd: mesh } = this;
      this.meshesEnd += RUN_LENGTH;
      const isKnown = mesh < meshes.length && meshes[mesh] === indices;
      if (isKnown && meshes[mesh + 1] === at && meshes[mesh + 2] === firstVertex) return at + indexCount;
      meshes[mesh] = indices;
      meshes[mesh + 1] = at;
      meshes[mesh + 2] = firstVertex;
    }
    const data = this.reserve(at + indexCount);
    let same = 0;
    while (same < indexCount && data[at + same] === firstVertex + indices[same]) same++;
    for (let i = same; i < indexCount; i++) data[at + i] = firstVertex + indices[i];
    if (same < indexCount) this.changed = true;
    return at + indexCount;
  }

  /** Call it when the indices of a draw are complete. */
  finish(): void {
    if (this.runs.length > this.runsEnd) this.runs.length = this.runsEnd;
    if (this.meshes.length > this.meshesEnd) this.meshes.length = this.meshesEnd;
    this.runsEnd = this.meshesEnd = 0;
  }

  /** Makes the next draw write and upload all of its indices. */
  forget(): void {
    this.runs.length = this.meshes.length = 0;
    this.changed = true;
  }

  private reserve(length: number): Uint32Array {
    const { data } = this;
    if (length <= data.length) return data;
    this.data = new Uint32Array(Math.max(2 * data.length, length));
    this.data.set(data);
    return this.data;
  }
}
