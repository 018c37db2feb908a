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
import { checkFontTables } from './font-tables.ts';
import type { SystemFont } from './system-font.ts';
import { type Glyph, type Pen, type Shape, Typeface } from './typeface.ts';

registerFormat(TTFFont);
registerFormat(TrueTypeCollection);
for (const shaper of [ArabicShaper, IndicShaper, ThaiShaper]) registerShaper(shaper);

const IGNORABLE = /\p{Default_Ignorable_Code_Point}/u;
/** A request for the colour form, which plain outlines cannot give. */
const EMOJI_SELECTOR = '\ufe0f';

function open(bytes: Uint8Array): Font {
  checkFontTables(bytes);
  try {
    const opened = create(bytes);
    const font = 'fonts' in opened ? opened.fonts[0] : opened;
    if (!(font.unitsPerEm >= 16 && font.ascent + Math.abs(font.descent) > 0)) throw new Error('it has no height');
    font.layout('A');
    return font;
  } catch (error) {
    throw new Error(`it is damaged (${messageOf(error)})`, { cause: error });
  }
}

/** One filled outline, in ems. */
interface Layer {
  readonly commands: readonly PathCommand[];
  /** As CSS; `undefined` for the text's colour. */
  readonly color: string | undefined;
}

/** In a font with colour glyphs, the reader gives every glyph as layers, and a plain one as one layer of itself. */
function layersOf(glyph: FontGlyph): Layer[] {
  return (glyph.layers ?? [{ glyph, color: undefined }]).map(({ glyph: { id, path }, color }) => {
    const own = color && (id !== glyph.id || glyph.layers?.length !== 1);
    return {
      commands: path.commands,
      color: own ? `rgb(${color.red} ${color.green} ${color.blue} / ${color.alpha / 255})` : undefined,
    };
  });
}

function trace(pen: Pen, commands: readonly PathCommand[], size: number): void {
  pen.beginPath();
  for (const { command, args } of commands) {
    const [a, b, c, d, e, f] = args.map((value, i) => value * (i % 2 ? -size : size));
    if (command === 'moveTo') pen.moveTo(a, b);
    else if (command === 'lineTo') pen.lineTo(a, b);
    else if (command === 'quadraticCurveTo') pen.quadraticCurveTo(a, b, c, d);
    else if (command === 'bezierCurveTo') pen.bezierCurveTo(a, b, c, d, e, f);
    else pen.closePath();
  }
}

function shapeOf({ glyphs, positions }: GlyphRun, unitsPerEm: number): Shape | undefined {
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

  const paint: Shape['paint'] = (pen, size, stroked) => {
    for (const { commands, color = '#fff' } of layers) {
      pen.fillStyle = pen.strokeStyle = color;
      trace(pen, commands, size);
      if (stroked) pen.stroke();
      pen.fill();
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
  private damaged = false;

  /**
   * Throws the cause when the bytes are not a font.
   * @param fallback Shows what the font lacks.
   * @param onDamage Told once, of the first glyph that cannot be read.
   */
  constructor(
    bytes: Uint8Array,
    private readonly fallback: SystemFont,
    private readonly onDamage: (cause: string) => void,
  ) {
    super();
    this.font = open(bytes);
    this.ascent = this.font.ascent / this.font.unitsPerEm;
    this.descent = Math.abs(this.font.descent) / this.font.unitsPerEm;
  }

  protected makeGlyph(text: string): Glyph {
    const own = this.attempt(text, () => {
      const spelling = [text.normalize('NFC'), text].find((form) => this.covers(form));
      if (spelling === undefined || (text.includes(EMOJI_SELECTOR) && !this.font.COLR)) return undefined;
      const run = this.font.layout(spelling);
      return { text, advance: run.advanceWidth / this.font.unitsPerEm, shape: shapeOf(run, this.font.unitsPerEm) };
    });
    return own ?? this.fallback.standIn(text);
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
