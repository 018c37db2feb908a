import type { Font, Glyph as FontGlyph } from 'fontkit/core';
import { roundHalfOut } from './hinting/graphics-state.ts';
import { Hinter, type Outline } from './hinting/hinter.ts';
import { type Glyph, type GlyphMetrics, remember, type Strike } from './typeface.ts';

/** What fontkit reads of a TrueType glyph, and leaves out of its declarations. */
interface TrueTypeGlyph extends FontGlyph {
  _getMetrics(): { leftBearing: number };
  _decode?(): (Partial<Outline> & { xMin: number; components?: { glyphID: number; dx: number }[] }) | null;
}

/** The bytes of a table, which are none when the font lacks it. */
export type TableReader = (tag: string) => DataView;

/** Below this many pixels to an em, FreeType weakens kerning. */
const FULL_KERNING_SIZE = 25;

const bytesOf = (view: DataView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** The pairs of a `kern` table, by `first << 16 | second`. Cocos reads no other kind of kerning. */
export function readKerning(kern: DataView): Map<number, number> {
  const pairs = new Map<number, number>();
  const tables = kern.byteLength >= 4 ? kern.getUint16(2) : 0;
  for (let [left, at] = [tables, 4]; left > 0 && at + 14 <= kern.byteLength; left--) {
    const [length, coverage, count] = [2, 4, 6].map((field) => kern.getUint16(at + field));
    const end = Math.min(at + length, at + 14 + 6 * count, kern.byteLength);
    for (let pair = at + 14; (coverage & ~8) === 1 && pair + 6 <= end; pair += 6) {
      const key = kern.getInt32(pair);
      pairs.set(key, kern.getInt16(pair + 4) + (coverage & 8 ? 0 : (pairs.get(key) ?? 0)));
    }
    at += length;
  }
  return pairs;
}

/** The advances by glyph that an `hdmx` table gives for a size. */
function deviceAdvances(hdmx: DataView, pixelsPerEm: number): Uint8Array | undefined {
  const length = hdmx.byteLength >= 8 ? hdmx.getUint16(6) : 0;
  for (let at = 8; length > 2 && at + length <= hdmx.byteLength; at += length) {
    if (hdmx.getUint8(at) === pixelsPerEm) return bytesOf(hdmx).subarray(at + 2, at + length);
  }
  return undefined;
}

/** A font file at one size, measured in whole pixels as FreeType does it for Cocos. */
export class PixelMetrics implements Strike {
  readonly ascent: number;
  readonly descent: number;
  readonly unit: number;
  private readonly pixelsPerEm: number;
  /** From the font's units to 64ths of a pixel. */
  private readonly scale: number;
  private readonly advances: Uint8Array | undefined;
  private readonly measured = new Map<Glyph, GlyphMetrics>();
  private hinter: Hinter | undefined = undefined;

  /**
   * @param density Pixels to a point.
   * @param glows A glow's glyphs are not hinted, and have a wider margin.
   */
  constructor(
    private readonly font: Font,
    private readonly table: TableReader,
    private readonly pairs: ReadonlyMap<number, number>,
    size: number,
    density: number,
    private readonly glows: boolean,
  ) {
    // A flag in `head` asks for a whole number of pixels to an em.
    const whole = table('glyf').byteLength > 0 && (table('head').getUint16(16) & 8) !== 0;
    const exact = Math.trunc(64 * size * density);
    this.unit = 1 / density;
    this.pixelsPerEm = Math.round(exact / 64);
    this.scale = Math.round(((whole ? 64 * this.pixelsPerEm : exact) * 0x10000) / font.unitsPerEm) / 0x10000;
    const scaled = (length: number): number => roundHalfOut(length * this.scale) / 64;
    this.ascent = (whole ? Math.round : Math.ceil)(scaled(font.ascent)) / density;
    this.descent = (0 - (whole ? Math.round : Math.floor)(scaled(font.descent))) / density;
    const post = table('post');
    const fixedPitch = post.byteLength >= 16 && post.getUint32(12) !== 0;
    this.advances = fixedPitch ? undefined : deviceAdvances(table('hdmx'), this.pixelsPerEm);
  }

  metrics(glyph: Glyph): GlyphMetrics {
    return this.measured.get(glyph) ?? remember(this.measured, glyph, this.measure(glyph));
  }

  kerning(glyphs: readonly Glyph[], index: number): number {
    if (this.pairs.size === 0) return 0;
    const first = glyphs[index].id;
    const second = index + 1 < glyphs.length ? glyphs[index + 1].id : undefined;
    const amount = first && second && this.pairs.get((first << 16) | second);
    if (!amount) return 0;
    const weakened = roundHalfOut(amount * this.scale) * Math.min(1, this.pixelsPerEm / FULL_KERNING_SIZE);
    return Math.round(roundHalfOut(weakened) / 64) * this.unit;
  }

  private measure(glyph: Glyph): GlyphMetrics {
    const { vector, id } = glyph;
    const { unit, glows } = this;
    const scaled = (ems = 0): number => roundHalfOut(ems * this.font.unitsPerEm * this.scale);
    const fitted = id === undefined || glows ? undefined : this.fit(id);
    const exact = (fitted?.advance ?? scaled(glyph.advance)) / 64;
    const advance = (glows ? Math.floor(exact) : (this.advances?.[id ?? -1] ?? Math.round(exact))) * unit;
    if (!vector) return { advance, left: 0, bottom: 0, right: 0, top: 0 };
    const [left, bottom, right, top] = (['left', 'bottom', 'right', 'top'] as const).map(
      (side) => (fitted && fitted.left <= fitted.right ? fitted[side] : scaled(vector[side])) / 64,
    );
    const [x, y, margin] = [Math.floor(left), (glows ? Math.floor : Math.ceil)(top), glows ? 4 : 1];
    const width = glows ? Math.floor(right - left) : Math.ceil(right) - x;
    const height = glows ? Math.floor(top - bottom) : y - Math.floor(bottom);
    return {
      advance,
      left: (x - margin) * unit,
      right: (x + width + margin) * unit,
      bottom: (y - height - margin) * unit,
      top: (y + margin) * unit,
    };
  }

  /** Of a glyph that is made of others, only the advance is hinted: it is that of the letter under the accents. */
  private fit(id: number, isPart = false): ReturnType<Hinter['fit']> | undefined {
    const glyph = this.font.getGlyph(id) as TrueTypeGlyph;
    const { points, instructions = [], components, xMin = 0 } = glyph._decode?.() ?? {};
    const advance = glyph.advanceWidth;
    if (points && (instructions.length > 0 || xMin !== glyph._getMetrics().leftBearing)) {
      this.hinter ??= this.makeHinter();
      return this.hinter.fit({ points, instructions, advance, origin: xMin - glyph._getMetrics().leftBearing });
    }
    const base = components?.find(
      ({ glyphID, dx }) => dx === 0 && this.font.getGlyph(glyphID).advanceWidth === advance,
    );
    const fitted = base && !isPart ? this.fit(base.glyphID, true) : undefined;
    return fitted && { ...fitted, left: Infinity };
  }

  private makeHinter(): Hinter {
    const [cvt, maxp] = [this.table('cvt '), this.table('maxp')];
    const programs = {
      fontProgram: bytesOf(this.table('fpgm')),
      sizeProgram: bytesOf(this.table('prep')),
      controlValues: Array.from({ length: cvt.byteLength >> 1 }, (_, i) => cvt.getInt16(2 * i)),
      twilightPoints: maxp.byteLength >= 18 ? maxp.getUint16(16) : 0,
    };
    return new Hinter(programs, this.pixelsPerEm, this.scale);
  }
}
