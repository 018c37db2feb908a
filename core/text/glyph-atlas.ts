import ShelfPack from '@mapbox/shelf-pack';
import type { Engine } from '../engine.ts';
import type { Edges } from '../math/geometry.ts';
import { Texture } from '../render/texture.ts';
import { Fonts } from './fonts.ts';
import { copyInk, paint, type Strike } from './glyph-ink.ts';
import { type Pen, remember, type Shape } from './typeface.ts';

/** A glyph in a page. Its edges are in pixels from the pen's position, with y up. */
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
const USUAL_PAGES = 4;
/** Room for hinting and antialiasing, and a clear border for filtering. */
const MARGIN = 2;
/** Shelves come in steps of this height, so that glyphs of about one size share them. */
const SHELF_STEP = 4;
/** The positions within a pixel at which a glyph can be drawn. */
export const PHASES = 3;

/**
 * The pages that hold the glyphs of every outline font, at every size, in white. When they outgrow their budget they
 * are all dropped between two frames, and the text that is still shown fills new ones.
 */
export class GlyphAtlas {
  /** Rises when the pages are dropped. Images from an earlier generation must not be drawn. */
  generation = 0;
  private pages: Page[] = [];
  private readonly strikes = new Map<string, Map<Shape, GlyphImage[]>>();
  private readonly pen: Pen | undefined;
  private budget = USUAL_PAGES;
  private refilling = false;

  constructor(engine: Engine) {
    this.pen = engine.service(Fonts).pen;
    engine.events.on('frame', () => this.trim());
  }

  get pageCount(): number {
    return this.pages.length;
  }

  /** Gives a function from a shape, and a phase below `PHASES`, to its image. Use it within the frame. */
  imagesFor(strike: Strike): (shape: Shape, phase: number) => GlyphImage {
    const key = `${strike.size} ${strike.spread} ${strike.blur} ${strike.silhouette}`;
    const images = remember(this.strikes, key, () => new Map<Shape, GlyphImage[]>());
    return (shape, phase) => {
      let phases = images.get(shape);
      if (!phases) images.set(shape, (phases = []));
      return (phases[phase] ??= this.add(shape, strike, phase / PHASES));
    };
  }

  dispose(): void {
    for (const { texture } of this.pages) texture.release();
    this.pages = [];
    this.strikes.clear();
    this.generation++;
  }

  private trim(): void {
    // What one frame needs is known only after a refill. Twice that keeps a crowded screen from refilling each frame.
    if (this.refilling) this.budget = Math.max(USUAL_PAGES, 2 * this.pages.length);
    this.refilling = this.pages.length > this.budget;
    if (this.refilling) this.dispose();
  }

  private add(shape: Shape, strike: Strike, shift: number): GlyphImage {
    const { size, spread, blur } = strike;
    const reach = spread + 1.5 * blur + MARGIN;
    const [left, top] = [Math.floor(shape.left * size - reach), Math.ceil(shape.top * size + reach)];
    const [across, down] = [shape.right * size + shift + reach - left, top - shape.bottom * size + reach];
    // A shape larger than a page, such as a long joined word, is stored smaller.
    const scale = Math.min(1, (PAGE_SIDE - 1) / Math.max(across, down));
    const [width, height] = [across, down].map((side) => Math.max(1, Math.ceil(side * scale) || 1));
    const { texture, x, y } = this.allocate(width, height);

    let colored = false;
    if (this.pen) {
      const ink = paint(this.pen, shape, strike, { width, height, x: shift - left, y: top, scale });
      colored = copyInk(ink, texture, x, y, strike.silhouette);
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
    if (this.pen) texture.setPixels(new Uint8Array(4 * PAGE_SIDE * PAGE_SIDE));
    return { texture, packer: new ShelfPack(PAGE_SIDE, PAGE_SIDE) };
  }
}
