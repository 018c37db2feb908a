import { type Blend, BLEND_NORMAL } from './blend.ts';
import { VertexStore } from './vertex-store.ts';
import { type CustomShading, drawAlike, type Shading } from './shading.ts';
import type { Texture } from './texture.ts';

/** The texture units that WebGL 2 guarantees. Fixed, so that draw counts are the same on every machine. */
const MAX_TEXTURES = 16;

/** The first draws of a frame each have a store of their own, which they find again in the next. The rest share one. */
const PAGES = 32;
const FRAMES_BETWEEN_TRIMS = 300;

/** Beside the slot, in a byte of its own. */
const GREY = 0x100;
/** Stamps lie this far apart, so that a store can keep a stamp and a slot as one number. */
const VERSION_STEP = 2 * GREY;

/** What one draw call takes. */
export interface Batch {
  readonly store: VertexStore;
  readonly quads: number;
  readonly blend: Blend;
  readonly textures: readonly Texture[];
  /** With one, there is a single texture. */
  readonly custom: CustomShading | undefined;
}

/** Gathers consecutive quads for as long as one draw call can take them. A triangle repeats its last corner. */
export class Batcher implements Batch {
  /** Making room may replace it, or its arrays. */
  store = new VertexStore(0);
  quads = 0;
  blend: Blend = BLEND_NORMAL;
  readonly textures: Texture[] = [];
  custom: CustomShading | undefined = undefined;
  /** The last word of each vertex that room was last made for. */
  slot = 0;
  private readonly stores = [this.store];
  /** A script may run before the batch is drawn, and must not free its textures. */
  private readonly held: Texture[] = [];
  private frames = 0;
  private lastVersion = 0;
  private nextShading: Shading = 'plain';
  private lastTexture: Texture | undefined = undefined;

  /** @param submit Gets the reason why the batch could take no more, unless the frame is over. */
  constructor(private readonly submit: (batch: Batcher, reason: string | undefined) => void) {}

  /** Of the quads that room is made for from now on. */
  get shading(): Shading {
    return this.nextShading;
  }
  set shading(shading: Shading) {
    this.nextShading = shading;
    // It leaves the check to `select`, so that `add` pays nothing for shading.
    this.lastTexture = undefined;
  }

  /** Makes room for `count` quads, which the caller must write to `store`, stamps too, and returns the index of the first. */
  add(texture: Texture, blend: Blend, count: number): number {
    if (texture !== this.lastTexture || blend !== this.blend) this.select(texture, blend);
    const first = this.quads;
    this.quads = first + count;
    if (first + count > this.store.capacity) this.store.grow(first + count);
    return first;
  }

  /** A number above all that it has given before. */
  newVersion(): number {
    return (this.lastVersion += VERSION_STEP);
  }

  /** Marks the quad that was just added and written, and returns the stamp by which to find it again. */
  setVersion(quad: number): number {
    const stamp = this.newVersion();
    this.store.versions[quad] = stamp + this.slot;
    return stamp;
  }

  /** Whether the quad with this stamp still lies where the next quad goes. */
  isNext(stamp: number): boolean {
    const { quads, store } = this;
    return quads < store.drawn && store.versions[quads] >= stamp && store.versions[quads] < stamp + MAX_TEXTURES;
  }

  /** How many of the first slots mean what they did in the store's last draw. A quad that is left there may use those. */
  unchangedSlots(): number {
    const { store, textures } = this;
    if (this.nextShading !== 'plain' || this.custom || this.blend !== store.blend) return 0;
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
    const { positions, attributeFloats: lookFloats, attributeWords: lookWords } = this.store;
    positions[2 * index] = x;
    positions[2 * index + 1] = y;
    lookFloats[4 * index] = u;
    lookFloats[4 * index + 1] = v;
    lookWords[4 * index + 2] = color;
    lookWords[4 * index + 3] = this.slot;
    return index + 1;
  }

  /** Draws what has been gathered. Call it before changing any state of the back end. */
  flush(reason?: string): void {
    const { store, quads } = this;
    try {
      if (quads > 0) this.submit(this, reason);
    } finally {
      // Under a custom shader, the back end may have changed the positions.
      if (quads > 0) store.noteDraw(quads, this.blend, this.custom ? [] : this.textures);
      for (const texture of this.held) texture.release();
      this.quads = this.textures.length = this.held.length = 0;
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

  private select(texture: Texture, blend: Blend): void {
    if (blend !== this.blend) {
      this.flush('the blend changed');
      this.blend = blend;
    }
    const { nextShading: shading, textures } = this;
    const custom = typeof shading === 'string' ? undefined : shading;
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
  }
}
