import ShelfPack from '@mapbox/shelf-pack';
import type { Engine } from '../engine.ts';
import type { Edges } from '../math/geometry.ts';
import { Texture } from '../render/texture.ts';
import { Fonts } from './fonts.ts';
import { copyToPage, rasterize, type RasterOptions } from './glyph-rasterizer.ts';
import { type GlyphContext, getOrCreate, type VectorGlyph } from './typeface.ts';

/** A glyph in a page. Its edges are in pixels from the glyph's origin, with y up. */
export interface GlyphImage extends Readonly<Edges> {
  readonly texture: Texture;
  readonly uv: Float32Array;
  /** Whether it has colours of its own, as an emoji does. Any other is white, and takes its colour from vertices. */
  readonly colored: boolean;
}

interface Page {
  readonly texture: Texture;
  readonly packer: ShelfPack;
}

const PAGE_SIDE = 1024;
const MIN_PAGE_BUDGET = 4;
/** Padding for hinting and antialiasing, and a clear border for filtering. */
const MARGIN = 2;
/** Shelves come in steps of this height, so that glyphs of about one size share them. */
const SHELF_STEP = 4;
/** The positions within a pixel at which a glyph can be drawn. */
export const SUBPIXEL_STEPS = 3;

/**
 * The pages that hold the glyphs of every outline font, at every size, in white. When they outgrow their budget they
 * are all dropped between two frames, and the text that is still shown fills new ones.
 */
export class GlyphAtlas {
  /** Rises when the pages are dropped. Images from an earlier generation must not be drawn. */
  generation = 0;
  private pages: Page[] = [];
  private readonly imageCaches = new Map<string, Map<VectorGlyph, GlyphImage[]>>();
  private readonly context: GlyphContext | undefined;
  private budget = MIN_PAGE_BUDGET;
  private refilling = false;

  constructor(private readonly engine: Engine) {
    this.context = engine.service(Fonts).context;
    engine.events.on('frame', () => this.trim());
  }

  get pageCount(): number {
    return this.pages.length;
  }

  /** Gives a function from a shape, and a phase below `SUBPIXEL_STEPS`, to its image. Use it within the frame. */
  imagesFor(options: RasterOptions): (vector: VectorGlyph, subpixel: number) => GlyphImage {
    const key = `${options.size} ${options.spread} ${options.blur} ${options.silhouette}`;
    const images = getOrCreate(this.imageCaches, key, () => new Map<VectorGlyph, GlyphImage[]>());
    return (vector, subpixel) => {
      let variants = images.get(vector);
      if (!variants) images.set(vector, (variants = []));
      return (variants[subpixel] ??= this.add(vector, options, subpixel / SUBPIXEL_STEPS));
    };
  }

  dispose(): void {
    for (const { texture } of this.pages) texture.release();
    this.pages = [];
    this.imageCaches.clear();
    this.generation++;
    this.engine.renderer.invalidate();
  }

  private trim(): void {
    // What one frame needs is known only after a refill. Twice that keeps a screen full of text from refilling each
    // frame.
    if (this.refilling) this.budget = Math.max(MIN_PAGE_BUDGET, 2 * this.pages.length);
    this.refilling = this.pages.length > this.budget;
    if (this.refilling) this.dispose();
  }

  private add(vector: VectorGlyph, options: RasterOptions, shift: number): GlyphImage {
    const { size, spread, blur } = options;
    const padding = spread + 1.5 * blur + MARGIN;
    const [left, top] = [Math.floor(vector.left * size - padding), Math.ceil(vector.top * size + padding)];
    const [across, down] = [vector.right * size + shift + padding - left, top - vector.bottom * size + padding];
    // A shape larger than a page, such as a long joined word, is stored smaller.
    const scale = Math.min(1, (PAGE_SIDE - 1) / Math.max(across, down));
    const [width, height] = [across, down].map((side) => Math.max(1, Math.ceil(side * scale) || 1));
    const { texture, x, y } = this.allocate(width, height);

    let colored = false;
    if (this.context) {
      const imageData = rasterize(this.context, vector, options, { width, height, x: shift - left, y: top, scale });
      colored = copyToPage(imageData, texture, x, y, options.silhouette);
    }
    const [u0, v0, u1, v1] = [x, y, x + width, y + height].map((pixels) => pixels / PAGE_SIDE);
    const uv = Float32Array.of(u0, v1, u1, v1, u1, v0, u0, v0);
    return { texture, uv, colored, left, top, right: left + width / scale, bottom: top - height / scale };
  }

  private allocate(width: number, height: number): { texture: Texture; x: number; y: number } {
    const shelf = SHELF_STEP * Math.ceil(height / SHELF_STEP);
    for (let index = 0; ; index++) {
      const { texture, packer } = (this.pages[index] ??= this.newPage());
      const bin = packer.packOne(width, shelf);
      if (bin) return { texture, x: bin.x, y: bin.y };
    }
  }

  private newPage(): Page {
    const texture = new Texture(PAGE_SIDE, PAGE_SIDE).retain();
    if (this.context) texture.setPixels(new Uint8Array(4 * PAGE_SIDE * PAGE_SIDE));
    return { texture, packer: new ShelfPack(PAGE_SIDE, PAGE_SIDE) };
  }
}
