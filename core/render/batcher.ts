import type { Affine } from '../math/affine.ts';
import { type Blend, BLEND_NORMAL } from './blend.ts';
import type { Mesh } from './mesh.ts';
import { quadsFor, VertexStore } from './vertex-store.ts';
import { type CustomShading, drawAlike, type Shading } from './shading.ts';
import type { Texture } from './texture.ts';

/** The texture units that WebGL 2 guarantees. Fixed, so that draw counts are the same on every machine. */
export const MAX_TEXTURES = 16;

/** The first draws of a frame each have a store of their own, which they find again in the next. The rest share one. */
const PAGES = 64;
/** A cursor has a page above this many bits of a quad's index. */
const PAGE_SHIFT = 24;
/** The cursors of all draws from the shared store count up from here, below zero, since nothing in it can be kept. */
const SHARED_ORIGIN = -(2 ** 30);
const NO_TEXTURES: readonly Texture[] = [];
const FRAMES_BETWEEN_TRIMS = 300;

/** The bit above the texture slot, which the shader tests. */
const GREY = MAX_TEXTURES;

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

/**
 * Gathers consecutive quads and meshes for as long as one draw call can take them. A stretch of the last frame, known by
 * the cursors at its ends, can be kept where it lies in place of being written again.
 */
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
  /** Counts the draws that must be made anew in each frame. A stretch in which it rises cannot be kept. */
  volatileDraws = 0;
  private readonly stores = [this.store];
  /** A script may run before the batch is drawn, and must not free its textures. */
  private readonly held: Texture[] = [];
  private origin = 0;
  /** Whether the textures and the blend so far are those of the store's last draw. */
  private isAligned = true;
  private keptQuads = 0;
  /** The sum of the generations of this frame's textures, as they were when they were drawn with. */
  private generations = 0;
  private frames = 0;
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
    // Nothing reports a change of uniforms.
    if (typeof shading !== 'string') this.volatileDraws++;
    // It leaves the check to `select`, so that `add` pays nothing for shading.
    this.lastTexture = undefined;
  }

  /** Where the next quad goes in the frame. */
  get cursor(): number {
    return this.origin + this.quads;
  }

  /** The cursor, if a stretch of the last frame that starts there can be kept. Otherwise, a number that no stretch starts at. */
  get keepableCursor(): number {
    const { store, quads, textures } = this;
    const lacksTexture = textures.length < store.textures.length && store.firstUses[textures.length] < quads;
    const isPlain = typeof this._shading === 'string' && this.origin >= 0;
    return this.isAligned && isPlain && !lacksTexture && store.indices.canKeep(quads) ? this.cursor : SHARED_ORIGIN;
  }

  /** Keeps the last frame's quads up to a cursor, or else to the end of the store. It returns whether it got there. */
  keep(cursor: number): boolean {
    const { store, textures } = this;
    const isReached = cursor >> PAGE_SHIFT === store.page;
    const end = isReached ? cursor - this.origin : store.drawn;
    if (end > 0) this.blend = store.blend;
    while (textures.length < store.textures.length && store.firstUses[textures.length] < end) {
      this.addTexture(store.textures[textures.length]);
    }
    store.indices.keep(end);
    this.keptQuads += end - this.quads;
    this.quads = end;
    return isReached;
  }

  /** Makes room for `count` quads, which the caller must write to `store`, and returns the index of the first. */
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
    store.indices.addMesh(first, this.quads, mesh);
    if (dark === 0) return;
    this.hasDarkColor = true;
    this.volatileDraws++;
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
    const { store, quads, textures, held } = this;
    try {
      if (quads === 0) return;
      this.indexCount = store.indices.finish(quads);
      store.hasMoved ||= this.keptQuads < quads;
      this.submit(this, reason);
    } finally {
      if (quads > 0) {
        // Under a custom shader, the back end may have changed the positions.
        store.noteDraw(quads, this.blend, this.custom ? NO_TEXTURES : textures);
        if (this.origin >= 0) this.generations += this.generationsOf(store);
        this.turnTo(Math.min(store.page + 1, PAGES - 1));
      }
      // Setting a length to 0 would free the array's storage.
      while (held.length > 0) held.pop()?.release();
      while (textures.length > 0) textures.pop();
      this.quads = this.keptQuads = this.indexCount = 0;
      this.hasDarkColor = false;
      this.isAligned = true;
      this.lastTexture = this.custom = undefined;
    }
  }

  /** Starts a frame, with nothing gathered. It returns whether the last frame's stores and textures are as it left them. */
  rewind(): boolean {
    const { stores } = this;
    for (let page = 0; page < this.store.page; page++) this.generations -= this.generationsOf(stores[page]);
    let isIntact = this.generations === 0;
    this.generations = this.volatileDraws = 0;
    this.turnTo(0);
    if (++this.frames % FRAMES_BETWEEN_TRIMS === 0) for (const store of stores) if (store.trim()) isIntact = false;
    return isIntact;
  }

  /** Makes the next frame write and upload every vertex. */
  forgetVertices(): void {
    for (const store of this.stores) {
      store.touch(0, store.capacity);
      store.indices.forget();
    }
  }

  private turnTo(page: number): void {
    this.store = this.stores[page] ??= new VertexStore(page);
    const isShared = page === PAGES - 1;
    this.origin = !isShared ? page << PAGE_SHIFT : this.origin < 0 ? this.cursor : SHARED_ORIGIN;
  }

  /** Of the textures that a store was last drawn with. */
  private generationsOf({ textures }: VertexStore): number {
    let sum = 0;
    for (let slot = 0; slot < textures.length; slot++) sum += textures[slot].generation;
    return sum;
  }

  private addTexture(texture: Texture): void {
    this.textures.push(texture);
    // One that has no owner would be freed by every flush.
    if (texture.referenceCount > 0) this.held.push(texture.retain());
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
      const { store } = this;
      slot = textures.length;
      this.isAligned &&=
        !custom && blend === store.blend && slot < store.textures.length && store.textures[slot] === texture;
      store.firstUses[slot] = this.quads;
      this.addTexture(texture);
    }
    this.slot = shading === 'grey' ? slot | GREY : slot;
    this.custom = custom;
    this.lastTexture = texture;
    this.lastBlend = asked;
  }
}
