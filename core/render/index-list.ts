import type { Mesh } from './mesh.ts';

/** The two triangles of a quad. */
export const QUAD_INDICES = [0, 1, 2, 0, 2, 3];

/** A mesh's first quad, the quad after its last, and where its indices end. */
const ENTRY_LENGTH = 3;

/**
 * The indices of a draw call that has a mesh in it. A call of quads alone needs none. They outlast the draw, so indices
 * that are the same in the next frame are not uploaded again, and most of those are not even written.
 */
export class IndexList {
  data = new Uint32Array(0);
  /** How many this draw has so far. */
  count = 0;
  /** Whether `data` has been written to since a back end last cleared this. */
  changed = false;
  /** An entry for each mesh: of this draw up to `meshes`, and then of the last one. After them comes its count of quads. */
  private readonly entries: number[] = [];
  /** The indices that each mesh came with, if they never change. */
  private readonly sources: (Mesh['indices'] | undefined)[] = [];
  private meshes = 0;
  /** The quads from this one on have no indices yet. */
  private quads = 0;
  /** Whether the meshes so far lie where they did in the last draw. */
  private isAligned = true;

  /** Adds the indices of a mesh that takes the quads from `first` to `end`, after those of the quads before it. */
  addMesh(first: number, end: number, { indices, indexCount, isFixed }: Mesh): void {
    this.addQuads(first);
    const { entries, sources, count: at, meshes: mesh } = this;
    const entry = mesh * ENTRY_LENGTH;
    this.count += indexCount;
    this.isAligned &&= entries[entry] === first && entries[entry + 1] === end && entries[entry + 2] === this.count;
    if (!this.isAligned || sources[mesh] !== indices) {
      const data = this.reserve();
      let same = 0;
      while (same < indexCount && data[at + same] === 4 * first + indices[same]) same++;
      for (let i = same; i < indexCount; i++) data[at + i] = 4 * first + indices[i];
      if (same < indexCount) this.changed = true;
    }
    entries[entry] = first;
    entries[entry + 1] = this.quads = end;
    entries[entry + 2] = this.count;
    sources[this.meshes++] = isFixed ? indices : undefined;
  }

  /** Whether the last draw had the same meshes before this quad. */
  canKeep(quad: number): boolean {
    return this.isAligned && this.nextFirst() >= quad;
  }

  /** Takes over the last draw's meshes that lie before this quad. */
  keep(quad: number): void {
    while (this.nextFirst() < quad) {
      const entry = this.meshes++ * ENTRY_LENGTH;
      this.quads = this.entries[entry + 1];
      this.count = this.entries[entry + 2];
    }
  }

  /** Completes a draw of so many quads, and returns its count of indices. */
  finish(quads: number): number {
    const { entries, meshes } = this;
    if (meshes > 0) {
      this.addQuads(quads);
      entries[meshes * ENTRY_LENGTH] = quads;
    }
    if (this.sources.length > meshes) {
      this.sources.length = meshes;
      entries.length = meshes && meshes * ENTRY_LENGTH + 1;
    }
    const { count } = this;
    this.count = this.meshes = this.quads = 0;
    this.isAligned = true;
    return count;
  }

  /** Makes the next draw write and upload all of its indices. */
  forget(): void {
    this.entries.length = this.sources.length = 0;
    this.changed = true;
  }

  private nextFirst(): number {
    const entry = this.meshes * ENTRY_LENGTH;
    return entry < this.entries.length ? this.entries[entry] : Infinity;
  }

  private addQuads(end: number): void {
    const { quads: first, count: at } = this;
    const { length } = QUAD_INDICES;
    const known = this.isAligned && this.entries.length > 0 ? Math.min(this.nextFirst(), end) : first;
    this.count += (end - first) * length;
    const data = this.reserve();
    for (let quad = known, out = at + (known - first) * length; quad < end; quad++) {
      for (let corner = 0; corner < length; corner++) data[out++] = 4 * quad + QUAD_INDICES[corner];
    }
    if (known < end) this.changed = true;
  }

  private reserve(): Uint32Array {
    const { data, count } = this;
    if (count <= data.length) return data;
    this.data = new Uint32Array(Math.max(2 * data.length, count));
    this.data.set(data);
    return this.data;
  }
}
