// Loaded only by projects that have font files: import it through `Fonts`.

import {
  create,
  type Font,
  type Glyph as FontGlyph,
  type GlyphRun,
  type PathCommand,
  registerFormat,
  registerShaper,
} from 'fontkit/core';
import { TrueTypeCollection } from 'fontkit/formats/TrueTypeCollection';
import { TTFFont } from 'fontkit/formats/TTFFont';
import { ArabicShaper } from 'fontkit/shapers/ArabicShaper';
import { IndicShaper } from 'fontkit/shapers/IndicShaper';
import { ThaiShaper } from 'fontkit/shapers/ThaiShaper';
import { messageOf } from '../errors.ts';
import { listFontTables } from './font-tables.ts';
import { withUnicodeMap } from './legacy-cmap.ts';
import { PixelMetrics, readKerning, type TableReader } from './pixel-metrics.ts';
import type { SystemFont } from './system-font.ts';
import { type Glyph, type GlyphContext, type VectorGlyph, type Strike, Typeface } from './typeface.ts';

registerFormat(TTFFont);
registerFormat(TrueTypeCollection);
for (const shaper of [ArabicShaper, IndicShaper, ThaiShaper]) registerShaper(shaper);

const IGNORABLE = /\p{Default_Ignorable_Code_Point}/u;
/** A request for the colour form, which plain outlines cannot give. */
const EMOJI_SELECTOR = '\ufe0f';

/** One filled outline. */
interface Layer {
  readonly commands: readonly PathCommand[];
  /** As CSS; `undefined` for the text's colour. */
  readonly color: string | undefined;
}

interface Run extends Pick<GlyphRun, 'glyphs' | 'advanceWidth'> {
  readonly positions: readonly { xOffset: number; yOffset: number; xAdvance: number }[];
}

function firstFont(bytes: Uint8Array): Font {
  const opened = create(bytes);
  const font = 'fonts' in opened ? opened.fonts[0] : opened;
  // To give the ascent, fontkit would decode the name of every glyph in this table: 15 ms for a Chinese font.
  (font as Font & { _tables: Record<string, unknown> })._tables.post = undefined;
  return font;
}

/** Fontkit gives no outlines for a font that has colour tables, so `outlines` is read from a copy that hides them. */
function open(bytes: Uint8Array): { outlines: Font; colors: Font | undefined } {
  const tables = listFontTables(bytes);
  const hidden = ['COLR', 'sbix'].flatMap((tag) => tables.get(tag) ?? []);
  const plain = hidden.length > 0 ? Uint8Array.from(bytes) : bytes;
  for (const record of hidden) plain[record] = '_'.charCodeAt(0);
  try {
    const font = firstFont(withUnicodeMap(plain, tables.get('cmap')!));
    if (!(font.unitsPerEm >= 16 && font.ascent + Math.abs(font.descent) > 0)) throw new Error('it has no height');
    // This reads the tables that every glyph needs. Those for shaping are large, and most text does without them.
    if (!(font.glyphForCodePoint(0x41).advanceWidth >= 0)) throw new Error('it has no widths');
    return { outlines: font, colors: tables.has('COLR') ? firstFont(bytes) : undefined };
  } catch (error) {
    throw new Error(`it is damaged (${messageOf(error)})`, { cause: error });
  }
}

function tableReader(bytes: Uint8Array): TableReader {
  const [records, view] = [listFontTables(bytes), new DataView(bytes.buffer, bytes.byteOffset, bytes.length)];
  return (tag) => {
    const at = records.get(tag);
    const [offset, length] = at === undefined ? [0, 0] : [view.getUint32(at + 8), view.getUint32(at + 12)];
    return new DataView(bytes.buffer, bytes.byteOffset + offset, length);
  };
}

function trace(context: GlyphContext, commands: readonly PathCommand[], size: number): void {
  context.beginPath();
  for (const { command, args } of commands) {
    const [a, b, c, d, e, f] = args.map((value, i) => value * (i % 2 ? -size : size));
    if (command === 'moveTo') context.moveTo(a, b);
    else if (command === 'lineTo') context.lineTo(a, b);
    else if (command === 'quadraticCurveTo') context.quadraticCurveTo(a, b, c, d);
    else if (command === 'bezierCurveTo') context.bezierCurveTo(a, b, c, d, e, f);
    else context.closePath();
  }
}

function vectorOf(
  { glyphs, positions }: Run,
  unitsPerEm: number,
  layersOf: (glyph: FontGlyph) => Layer[],
): VectorGlyph | undefined {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  let penX = 0;
  const layers = glyphs.flatMap((glyph, index) => {
    const { xOffset, yOffset, xAdvance } = positions[index];
    const x = penX + xOffset;
    penX += xAdvance;
    const place = ({ command, args }: PathCommand): PathCommand => {
      const ems = args.map((value, i) => (value + (i % 2 ? yOffset : x)) / unitsPerEm);
      for (let i = 0; i < ems.length; i += 2) {
        left = Math.min(left, ems[i]);
        right = Math.max(right, ems[i]);
        bottom = Math.min(bottom, ems[i + 1]);
        top = Math.max(top, ems[i + 1]);
      }
      return { command, args: ems };
    };
    return layersOf(glyph).map(({ commands, color }) => ({ commands: commands.map(place), color }));
  });
  if (!(left < right && bottom < top)) return undefined;

  const paint: VectorGlyph['paint'] = (context, size, stroked) => {
    for (const { commands, color = '#fff' } of layers) {
      context.fillStyle = context.strokeStyle = color;
      trace(context, commands, size);
      if (stroked) context.stroke();
      context.fill();
    }
  };
  return { left, bottom, right, top, paint };
}

/** A TrueType or OpenType font, measured from its own tables and so the same with and without a browser. */
export class FontFile extends Typeface {
  readonly kind = 'ttf';
  readonly ascent: number;
  readonly descent: number;
  private readonly font: Font;
  private readonly colors: Font | undefined;
  private readonly table: TableReader;
  private pairs: Map<number, number> | undefined = undefined;
  private damaged = false;

  /**
   * Throws the cause when the bytes are not a font.
   * @param fallback Shows what the font lacks.
   * @param onDamage Called once, for the first glyph that cannot be read.
   */
  constructor(
    bytes: Uint8Array,
    private readonly fallback: SystemFont,
    private readonly onDamage: (cause: string) => void,
  ) {
    super();
    ({ outlines: this.font, colors: this.colors } = open(bytes));
    this.table = tableReader(bytes);
    this.ascent = this.font.ascent / this.font.unitsPerEm;
    this.descent = Math.abs(this.font.descent) / this.font.unitsPerEm;
  }

  protected makeGlyph(text: string): Glyph {
    const own = this.attempt(text, () => {
      if (text === '\t') return { text, advance: this.font.glyphForCodePoint(9).advanceWidth / this.font.unitsPerEm };
      const spelling = [text.normalize('NFC'), text].find((form) => this.covers(form));
      if (spelling === undefined || (text.includes(EMOJI_SELECTOR) && !this.colors)) return undefined;
      // Cocos takes a character's glyph as it is, where shaping may replace or move it.
      const alone = Array.from(spelling).length === 1 && this.font.glyphForCodePoint(spelling.codePointAt(0)!);
      const run: Run = alone
        ? { glyphs: [alone], positions: [{ xOffset: 0, yOffset: 0, xAdvance: 0 }], advanceWidth: alone.advanceWidth }
        : this.font.layout(spelling);
      return {
        text,
        id: alone ? alone.id : undefined,
        advance: run.advanceWidth / this.font.unitsPerEm,
        vector: vectorOf(run, this.font.unitsPerEm, (glyph) => this.layersOf(glyph)),
      };
    });
    return own ?? this.fallback.fallbackGlyph(text);
  }

  protected makeStrike(size: number, density: number, glows: boolean): Strike {
    this.pairs ??= readKerning(this.table('kern'));
    return new PixelMetrics(this.font, this.table, this.pairs, size, density, glows);
  }

  private layersOf({ id, path }: FontGlyph): Layer[] {
    const table = this.colors?.COLR;
    const base = table?.baseGlyphRecord?.find(({ gid }) => gid === id);
    if (!table || !base) return [{ commands: path.commands, color: undefined }];
    return table.layerRecords.slice(base.firstLayerIndex, base.firstLayerIndex + base.numLayers).map((layer) => {
      const entry = this.colors?.CPAL?.colorRecords[layer.paletteIndex];
      const color = entry && `rgb(${entry.red} ${entry.green} ${entry.blue} / ${entry.alpha / 255})`;
      return { commands: this.font.getGlyph(layer.gid).path.commands, color };
    });
  }

  private covers(text: string): boolean {
    return Array.from(text).every(
      (each) => IGNORABLE.test(each) || this.font.hasGlyphForCodePoint(each.codePointAt(0)!),
    );
  }

  /** Tables are decoded as they are needed, so damage can show long after the font was opened. */
  private attempt<T>(text: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!this.damaged) this.onDamage(`"${text}" cannot be read (${messageOf(error)})`);
      this.damaged = true;
      return undefined;
    }
  }
}
