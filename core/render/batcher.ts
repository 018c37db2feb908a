import type { Affine } from '../math/affine.ts';
import { type Blend, BLEND_NORMAL } from './blend.ts';
import type { Mesh } from './mesh.ts';
import { quadsFor, VertexStore } from './vertex-store.ts';
import { type CustomShading, drawAlike, type Shading } from './shading.ts';
import type { Texture } from './texture.ts';

/** The texture units that WebGL 2 guarantees. Fixed, so that draw counts are the same on every machine. */
const MAX_TEXTURES = 16;

/** The first draws of a frame each have a store of their own, which they find again in the next. The rest share one. */
const PAGES = 32;
const FRAMES_BETWEEN_TRIMS = 300;

/** The bit above the texture slot, which the shader tests. */
const GREY = MAX_TEXTURES;
/** Versions lie this far apart, so that a store can keep a version and a slot as one number. */
const VERSION_STEP = 2 * GREY;

/** What one draw call takes. */
export interface Batch {
  readonly store: VertexStore;
  /** How much of the store is in use. */
  readonly quads: number;
  /** How many of the store's indices are drawn. With 0 there is no mesh, and the quads are drawn in order. */
  readonly indexCount: number;
  /** Whether a mesh in it has a two-colour tint. */
  readonly hasDarkColor: boolean;
  readonly blend: Blend;
  readonly textures: readonly Texture[];
  /** With one, there is a single texture. */
  readonly custom: CustomShading | undefined;
}

/** Gathers consecutive quads and meshes for as long as one draw call can take them. */
export class Batcher implements Batch {
  /** Making room may replace it, or its arrays. */
  store = new VertexStore(0);
  quads = 0;
  indexCount = 0;
  hasDarkColor = false;
  blend: Blend = BLEND_NORMAL;
  readonly textures: Texture[] = [];
  custom: CustomShading | undefined = undefined;
  /** The last word of each vertex that room was last made for. */
  slot = 0;
  private readonly stores = [this.store];
  /** A script may run before the batch is drawn, and must not free its textures. */
  private readonly held: Texture[] = [];
  /** The quads from this one on have no indices yet. */
  private indexedQuads = 0;
  private frames = 0;
  private lastVersion = 0;
  private _shading: Shading = 'plain';
  private lastTexture: Texture | undefined = undefined;
  /** As it was asked for, before the texture had its say. */
  private lastBlend: Blend = BLEND_NORMAL;

  /** @param submit Gets the reason why the batch could take no more, unless the frame is over. */
  constructor(private readonly submit: (batch: Batcher, reason: string | undefined) => void) {}

  /** Of the quads that room is made for from now on. */
  get shading(): Shading {
    return this._shading;
  }
  set shading(shading: Shading) {
    this._shading = shading;
    // It leaves the check to `select`, so that `add` pays nothing for shading.
    this.lastTexture = undefined;
  }

  /** Makes room for `count` quads, which the caller must write to `store`, versions too, and returns the index of the first. */
  add(texture: Texture, blend: Blend, count: number): number {
    if (texture !== this.lastTexture || blend !== this.lastBlend) this.select(texture, blend);
    const first = this.quads;
    this.quads = first + count;
    if (first + count > this.store.capacity) this.store.grow(first + count);
    return first;
  }

  /** Adds a mesh as `Renderer.mesh` does, for a caller that has culled it. */
  addMesh(texture: Texture, blend: Blend, world: Affine, mesh: Mesh, color: number, darkColor = 0): void {
    if (mesh.indexCount === 0) return;
    const first = this.add(texture, blend, quadsFor(mesh.vertexCount));
    const { store } = this;
    const dark = darkColor << 8;
    store.setMeshPositions(first, mesh, world);
    store.updateMeshAttributes(first, mesh, color, this.slot | dark);
    if (dark !== 0) this.hasDarkColor = true;
    const at = store.indices.writeQuads(this.indexCount, this.indexedQuads, first);
    this.indexCount = store.indices.writeMesh(at, mesh, 4 * first);
    this.indexedQuads = this.quads;
  }

  /** A number above all that it has given before. */
  newVersion(): number {
    return (this.lastVersion += VERSION_STEP);
  }

  /** Marks the quad that was just added and written, and returns its version. */
  setVersion(quad: number): number {
    const version = this.newVersion();
    this.store.versions[quad] = version + this.slot;
    return version;
  }

  /** Whether the quad with this version still lies where the next quad goes. */
  isNext(version: number): boolean {
    const { quads, store } = this;
    return quads < store.drawn && store.versions[quads] >= version && store.versions[quads] < version + MAX_TEXTURES;
  }

  /** How many of the first slots mean what they did in the store's last draw. A quad that is left there may use those. */
  unchangedSlots(): number {
    const { store, textures } = this;
    if (this._shading !== 'plain' || this.custom || this.blend !== store.blend) return 0;
    let slots = 0;
    while (slots < textures.length && textures[slots] === store.textures[slots]) slots++;
    return slots;
  }

  /** As `add`, for a caller that writes each corner with `vertex`. It returns the index of the first vertex. */
  reserve(texture: Texture, blend: Blend, count: number): number {
    const first = this.add(texture, blend, count);
    this.store.touch(first, first + count);
    return 4 * first;
  }

  /** Writes a vertex, and returns the index of the next. */
  vertex(index: number, x: number, y: number, u: number, v: number, color: number): number {
    const { positions, attributeFloats, attributeWords } = this.store;
    positions[2 * index] = x;
    positions[2 * index + 1] = y;
    attributeFloats[4 * index] = u;
    attributeFloats[4 * index + 1] = v;
    attributeWords[4 * index + 2] = color;
    attributeWords[4 * index + 3] = this.slot;
    return index + 1;
  }

  /** Draws what has been gathered. Call it before changing any state of the back end. */
  flush(reason?: string): void {
    const { store, quads } = this;
    if (this.indexCount > 0) {
      this.indexCount = store.indices.writeQuads(this.indexCount, this.indexedQuads, quads);
      store.indices.finish();
    }
    try {
      if (quads > 0) this.submit(this, reason);
    } finally {
      // Under a custom shader, the back end may have changed the positions.
      if (quads > 0) store.noteDraw(quads, this.blend, this.custom ? [] : this.textures);
      for (const texture of this.held) texture.release();
      this.quads = this.textures.length = this.held.length = 0;
      this.indexCount = this.indexedQuads = 0;
      this.hasDarkColor = false;
      this.lastTexture = this.custom = undefined;
      const next = store.page + 1;
      if (quads > 0 && next < PAGES) this.store = this.stores[next] ??= new VertexStore(next);
    }
  }

  /** Starts a frame, with nothing gathered. */
  rewind(): void {
    this.store = this.stores[0];
    if (++this.frames % FRAMES_BETWEEN_TRIMS === 0) for (const store of this.stores) store.trim();
  }

  /** Makes the next frame write and upload every vertex. */
  forgetVertices(): void {
    for (const store of this.stores) {
      store.touch(0, store.capacity);
      store.indices.forget();
    }
  }

  private select(texture: Texture, asked: Blend): void {
    const { shading, textures } = this;
    const custom = typeof shading === 'string' ? undefined : shading;
    // The colour that a game's own shader gives need not be premultiplied.
    const blend = custom ? asked : texture.blendFor(asked);
    if (blend !== this.blend) {
      this.flush('the blend changed');
      this.blend = blend;
    }
    if (!drawAlike(custom, this.custom)) this.flush('the shader or its uniforms changed');
    let slot = 0;
    while (slot < textures.length && textures[slot] !== texture) slot++;
    if (slot === textures.length) {
      if (custom && slot === 1) this.flush('the texture changed under a custom shader');
      else if (slot === MAX_TEXTURES) this.flush(`more than ${MAX_TEXTURES} textures`);
      slot = textures.push(texture) - 1;
      // One that has no owner would be freed by every flush.
      if (texture.referenceCount > 0) this.held.push(texture.retain());
    }
    this.slot = shading === 'grey' ? slot | GREY : slot;
    this.custom = custom;
    this.lastTexture = texture;
    this.lastBlend = asked;
  }
}
