import type { Edges } from '../math/geometry.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { Resource } from '../ref.ts';

export type GlyphContext = OffscreenCanvasRenderingContext2D;

/** In ems from the glyph's origin on the baseline, with y up. */
type EmBounds = Readonly<Edges>;

/** A glyph that can be drawn at any size. */
export interface VectorGlyph extends EmBounds {
  /** Fills it at the origin, `size` pixels to an em, and strokes it too if `stroked`. */
  paint(context: GlyphContext, size: number, stroked: boolean): void;
}

/** A glyph that is part of an image. */
export interface BitmapGlyph extends EmBounds {
  readonly frame: SpriteFrame;
}

/** One cluster of text. A glyph with neither `vector` nor `bitmap` is blank. */
export interface Glyph {
  readonly text: string;
  /** In ems. */
  readonly advance: number;
  readonly vector?: VectorGlyph;
  readonly bitmap?: BitmapGlyph;
}

export type FontKind = 'system' | 'ttf' | 'bmfont' | 'charmap';

const MAX_CACHE_SIZE = 20_000;

/** Looks `key` up, or makes its value. A cache that has reached `limit` starts again. */
export function getOrCreate<K, V>(cache: Map<K, V>, key: K, make: () => V, limit = MAX_CACHE_SIZE): V {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size >= limit) cache.clear();
    cache.set(key, (value = make()));
  }
  return value;
}

/** Controls and other characters that have no width. */
const INVISIBLE = /^[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]+$/u;
const SPACES_IN_TAB = 4;

/** A font at no particular size: lengths are in ems. */
export abstract class Typeface extends Resource {
  abstract readonly kind: FontKind;
  /** How far a line reaches above and below its baseline. Both are positive. */
  abstract readonly ascent: number;
  abstract readonly descent: number;
  /** Opens its file as that is now. */
  reopen: (() => Typeface | undefined) | undefined = undefined;
  private readonly glyphs = new Map<string, Glyph>();
  private readonly pairs = new Map<number, number>();

  /** Whether its glyphs are bitmaps, which cannot be outlined or rasterized at another size. */
  get isBitmap(): boolean {
    return this.kind === 'bmfont' || this.kind === 'charmap';
  }

  glyph(cluster: string): Glyph {
    return this.glyphs.get(cluster) ?? getOrCreate(this.glyphs, cluster, () => this.anyGlyph(cluster));
  }

  /** What to add to the advance of `first` when `second` follows it. */
  kerning({ text: first }: Glyph, { text: second }: Glyph): number {
    if (first.length > 1 || second.length > 1) return 0;
    const key = (first.charCodeAt(0) << 16) | second.charCodeAt(0);
    return this.pairs.get(key) ?? getOrCreate(this.pairs, key, () => this.measurePair(first, second));
  }

  protected abstract makeGlyph(cluster: string): Glyph;
  protected abstract measurePair(first: string, second: string): number;

  private anyGlyph(text: string): Glyph {
    if (text === '\t') return { text, advance: SPACES_IN_TAB * this.glyph(' ').advance };
    if (text === '\u00a0') return { text, advance: this.glyph(' ').advance };
    return INVISIBLE.test(text) ? { text, advance: 0 } : this.makeGlyph(text);
  }
}
