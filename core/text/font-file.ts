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
import type { SystemFont } from './system-font.ts';
import { type Glyph, type GlyphContext, type VectorGlyph, Typeface } from './typeface.ts';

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

function firstFont(bytes: Uint8Array): Font {
  const opened = create(bytes);
  return 'fonts' in opened ? opened.fonts[0] : opened;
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
    font.layout('A');
    return { outlines: font, colors: tables.has('COLR') ? firstFont(bytes) : undefined };
  } catch (error) {
    throw new Error(`it is damaged (${messageOf(error)})`, { cause: error });
  }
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
  { glyphs, positions }: GlyphRun,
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
        [left, right] = [Math.min(left, ems[i]), Math.max(right, ems[i])];
        [bottom, top] = [Math.min(bottom, ems[i + 1]), Math.max(top, ems[i + 1])];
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
    this.ascent = this.font.ascent / this.font.unitsPerEm;
    this.descent = Math.abs(this.font.descent) / this.font.unitsPerEm;
  }

  protected makeGlyph(text: string): Glyph {
    const own = this.attempt(text, () => {
      const spelling = [text.normalize('NFC'), text].find((form) => this.covers(form));
      if (spelling === undefined || (text.includes(EMOJI_SELECTOR) && !this.colors)) return undefined;
      const run = this.font.layout(spelling);
      return {
        text,
        advance: run.advanceWidth / this.font.unitsPerEm,
        vector: vectorOf(run, this.font.unitsPerEm, (glyph) => this.layersOf(glyph)),
      };
    });
    return own ?? this.fallback.fallbackGlyph(text);
  }

  protected measurePair(first: string, second: string): number {
    if (first >= '\u4e00' && second >= '\u4e00') return 0;
    const pair = first + second;
    const kerning = this.attempt(pair, () => {
      if (!this.covers(pair)) return 0;
      const { glyphs, advanceWidth } = this.font.layout(pair, { liga: false, clig: false, calt: false });
      return glyphs.length === 2 ? advanceWidth - glyphs[0].advanceWidth - glyphs[1].advanceWidth : 0;
    });
    return (kerning ?? 0) / this.font.unitsPerEm;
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
