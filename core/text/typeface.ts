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
  /** Its number in a font file, when it is one character that the file has. */
  readonly id?: number;
  readonly vector?: VectorGlyph;
  readonly bitmap?: BitmapGlyph;
}

/** A glyph's advance, and the box of its image from its origin on the baseline. In points. */
export interface GlyphMetrics extends Readonly<Edges> {
  readonly advance: number;
}

/** A font at one size, with the measures that Cocos gives it. In points. */
export interface Strike {
  /** How far a line reaches above and below its baseline. */
  readonly ascent: number;
  readonly descent: number;
  /** Advances are whole multiples of it. */
  readonly unit: number;
  /** `undefined` for a character that the font lacks. */
  metrics(glyph: Glyph): GlyphMetrics | undefined;
  /** What is added after the glyph at an index. */
  kerning(glyphs: readonly Glyph[], index: number): number;
}

export type FontKind = 'system' | 'ttf' | 'bmfont' | 'charmap';

const MAX_CACHE_SIZE = 20_000;
const MAX_STRIKES = 64;

/** Looks `key` up, or makes its value. A cache that has reached `limit` starts again. */
export function getOrCreate<K, V>(cache: Map<K, V>, key: K, make: () => V, limit = MAX_CACHE_SIZE): V {
  return cache.get(key) ?? remember(cache, key, make(), limit);
}

/** The second half of `getOrCreate`, for a caller so busy that the closure would count. */
export function remember<K, V>(cache: Map<K, V>, key: K, value: V, limit = MAX_CACHE_SIZE): V {
  if (cache.size >= limit) cache.clear();
  cache.set(key, value);
  return value;
}

/** Controls and other characters that have no width. */
const INVISIBLE = /^[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]+$/u;

/** A font at no particular size: lengths are in ems. */
export abstract class Typeface extends Resource {
  abstract readonly kind: FontKind;
  /** How far a line reaches above and below its baseline. Both are positive. */
  abstract readonly ascent: number;
  abstract readonly descent: number;
  /** Opens its file as that is now. */
  reopen: (() => Typeface | undefined) | undefined = undefined;
  private readonly glyphs = new Map<string, Glyph>();
  private readonly strikes: { size: number; density: number; glows: boolean; strike: Strike | undefined }[] = [];

  /** Whether its glyphs are bitmaps, which cannot be outlined or rasterized at another size. */
  get isBitmap(): boolean {
    return this.kind === 'bmfont' || this.kind === 'charmap';
  }

  glyph(cluster: string): Glyph {
    return this.glyphs.get(cluster) ?? remember(this.glyphs, cluster, this.anyGlyph(cluster));
  }

  /**
   * `undefined` for a system font, which Cocos leaves to the device.
   * @param density The content scale factor.
   */
  strike(size: number, density: number, glows: boolean): Strike | undefined {
    const { strikes } = this;
    for (let i = strikes.length - 1; i >= 0; i--) {
      const known = strikes[i];
      if (known.size === size && known.density === density && known.glows === glows) return known.strike;
    }
    const strike = this.makeStrike(size, density, glows);
    if (strikes.push({ size, density, glows, strike }) > MAX_STRIKES) strikes.shift();
    return strike;
  }

  protected abstract makeStrike(size: number, density: number, glows: boolean): Strike | undefined;

  protected abstract makeGlyph(cluster: string): Glyph;

  private anyGlyph(text: string): Glyph {
    if (text === '\u00a0') return { ...this.glyph(' '), text };
    return text !== '\t' && INVISIBLE.test(text) ? { text, advance: 0 } : this.makeGlyph(text);
  }
}
