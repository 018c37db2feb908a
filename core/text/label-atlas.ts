import type { Engine } from '../engine.ts';
import type { BitmapFont } from './bitmap-font.ts';
import { Label } from './label.ts';
import type { TextLayout } from './text-layout.ts';
import type { Strike } from './typeface.ts';

const encoder = new TextEncoder();

/** The older label of a char map: one line, in which every byte takes a cell, whether the image has it or not. */
export class LabelAtlas extends Label {
  /** How many cells are drawn; `undefined` for all. New text resets it. */
  private limit: number | undefined = undefined;

  constructor(engine: Engine, text = '') {
    super(engine, text);
    this.setAnchor(0, 0);
  }

  get charMap(): BitmapFont | undefined {
    return this.fontKind === 'charmap' ? (this.typeface as BitmapFont) : undefined;
  }

  override get text(): string {
    return super.text;
  }
  override set text(text: string) {
    super.text = text;
    if (this.limit !== undefined) this.shownCells = undefined;
  }

  get shownCells(): number {
    return this.limit ?? encoder.encode(this.text).length;
  }
  set shownCells(count: number | undefined) {
    this.limit = count;
    this.resetLayout();
  }

  protected override makeLayout(): TextLayout {
    const { charMap: face, fontSize } = this;
    if (!face) return super.makeLayout();
    const glyphs = Array.from(encoder.encode(this.text), (code) => face.glyph(String.fromCharCode(code)));
    const [strike, cell, end] = [face.strike(fontSize, 1, false) as Strike, face.cellAdvance * fontSize, glyphs.length];
    const width = cell * end;
    return {
      face,
      glyphs,
      offsets: glyphs.map((_, index) => index * cell),
      metrics: glyphs.map((glyph) => strike.metrics(glyph)),
      lines: [{ start: 0, visibleEnd: Math.min(end, this.shownCells), end, width, left: 0, baseline: 0 }],
      fontSize,
      lineHeight: fontSize,
      textWidth: width,
      textHeight: fontSize,
      width,
      height: fontSize,
    };
  }

  protected override updateLayout(): void {
    super.updateLayout();
    if (this.text === '' && this.charMap) this.setSize(0, this.fontSize);
  }
}
