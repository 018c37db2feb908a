import { charactersOf, clustersOf, isRightToLeft } from './clusters.ts';
import { type FilledLine, fillLines, type MeasuredText } from './cocos-lines.ts';
import { LineWrapper, type LineRange } from './line-breaks.ts';
import type { SystemFont } from './system-font.ts';
import { ALIGN_FACTORS, type TextStyle } from './text-style.ts';
import type { Glyph, GlyphMetrics, Typeface } from './typeface.ts';

export interface Line extends FilledLine {
  readonly left: number;
  readonly baseline: number;
}

/** Text that is laid out in lines. Lengths are in points from the lower left of the label. */
export interface TextLayout {
  readonly face: Typeface;
  readonly glyphs: readonly Glyph[];
  /** Where each glyph starts, from the left of its line. */
  readonly offsets: readonly number[];
  readonly metrics: readonly (GlyphMetrics | undefined)[];
  readonly lines: readonly Line[];
  /** Less than the style's when the text was shrunk to fit. */
  readonly fontSize: number;
  readonly lineHeight: number;
  /** The size of the lines, which may be more or less than the label's size. */
  readonly textWidth: number;
  readonly textHeight: number;
  readonly width: number;
  readonly height: number;
}

/** A length that is whole but for a rounding error stays as it is. */
const roundUp = (length: number): number => Math.ceil(length - 1e-4) + 0;

/** Text in a font at one size. */
export interface SizedText extends MeasuredText {
  readonly face: Typeface;
  readonly glyphs: readonly Glyph[];
  readonly fontSize: number;
  /** From the top of a line down to its baseline. */
  readonly ascent: number;
  readonly lineHeight: number;
  /** Advances are whole multiples of it; 0 for a system font. */
  readonly unit: number;
}

function systemMetrics({ advance, vector }: Glyph, size: number): GlyphMetrics {
  const { left = 0, bottom = 0, right = 0, top = 0 } = vector ?? {};
  return { advance: advance * size, left: left * size, bottom: bottom * size, right: right * size, top: top * size };
}

function outlined(box: GlyphMetrics | undefined, size: number): GlyphMetrics | undefined {
  if (!(box && size > 0 && box.left < box.right)) return box;
  const { advance, left, bottom, right, top } = box;
  return { advance, left: left - size, bottom: bottom - size, right: right + size, top: top + size };
}

/** @param density The content scale factor. */
export function measureText(text: string, face: Typeface, style: TextStyle, density: number): SizedText {
  const { fontSize, letterSpacing } = style;
  const clusters = face.isBitmap ? charactersOf(text) : clustersOf(text);
  const glyphs = clusters.map((cluster) => face.glyph(cluster));
  const strike = face.strike(fontSize, density, style.glow !== undefined);
  const outline = face.isBitmap ? 0 : (style.outline?.size ?? 0);
  const ascent = (strike?.ascent ?? roundUp(face.ascent * fontSize)) + outline;
  const descent = (strike?.descent ?? roundUp(face.descent * fontSize)) + outline;
  const metrics = glyphs.map((glyph) =>
    strike ? outlined(strike.metrics(glyph), outline) : systemMetrics(glyph, fontSize),
  );
  const kernings = glyphs.map((glyph, i) => {
    if (strike) return strike.kerning(glyphs, i);
    return i + 1 < glyphs.length ? (face as SystemFont).kerning(glyph, glyphs[i + 1]) * fontSize : 0;
  });
  return {
    face,
    clusters,
    glyphs,
    fontSize,
    metrics,
    kernings,
    letterSpacing: strike ? letterSpacing / density : 0,
    pixel: 1 / density,
    unit: strike?.unit ?? 0,
    ascent,
    lineHeight:
      style.lineHeight === undefined ? ascent + descent : style.lineHeight * (face.isBitmap ? strike!.unit : 1),
  };
}

/** Reverses each run of right-to-left words in a line, with the spaces and signs between them. */
function mirrorRuns(
  glyphs: readonly Glyph[],
  { start, visibleEnd }: LineRange,
  offsets: number[],
  metrics: MeasuredText['metrics'],
): void {
  for (let first = start; first < visibleEnd; first++) {
    if (!isRightToLeft(glyphs[first].text)) continue;
    let last = first;
    for (let i = first + 1; i < visibleEnd; i++) {
      if (isRightToLeft(glyphs[i].text)) last = i;
      else if (/[\p{L}\p{N}]/u.test(glyphs[i].text)) break;
    }
    const span = offsets[first] + offsets[last] + (metrics[last]?.advance ?? 0);
    for (let i = first; i <= last; i++) offsets[i] = span - offsets[i] - (metrics[i]?.advance ?? 0);
    first = last;
  }
}

/** A system font is laid out by the device in Cocos, so here its lines follow Unicode's rules. */
function fillSystemLines(text: MeasuredText, limit: number, anywhere: boolean, offsets: number[]): FilledLine[] {
  const advances = text.metrics.map((glyph) => glyph?.advance ?? 0);
  const before = [0, ...text.kernings];
  return new LineWrapper(text.clusters, anywhere).fill(advances, before, limit).map(({ start, visibleEnd, end }) => {
    let x = 0;
    let width = 0;
    for (let i = start; i < end; i++) {
      offsets[i] = i > start ? x + before[i] : 0;
      x = offsets[i] + advances[i];
      if (i < visibleEnd) width = x;
    }
    return { start, visibleEnd, end, width: Math.min(width, Math.max(limit, advances[start] ?? 0)) };
  });
}

/** Breaks measured text into lines, and aligns them. */
export function arrangeText(text: SizedText, style: TextStyle): TextLayout {
  const { face, glyphs, metrics, fontSize, lineHeight, ascent } = text;
  const isSystem = face.kind === 'system';
  const limit = (style.wraps && style.maxLineWidth) || Infinity;
  const offsets = glyphs.map(() => 0);
  const filled = isSystem
    ? fillSystemLines(text, limit, style.breaksWords, offsets)
    : fillLines(text, limit, !style.breaksWords, offsets);
  const textWidth = filled.reduce((widest, line) => Math.max(widest, line.width), 0);
  const textHeight = filled.length * (lineHeight + style.lineSpacing) - style.lineSpacing;
  const width = style.boxWidth || (isSystem ? roundUp(textWidth) : textWidth);
  const height = style.boxHeight || textHeight;
  const top = height - (height - textHeight) * ALIGN_FACTORS[style.verticalAlign];
  const lines = filled.map((line, row): Line => {
    mirrorRuns(glyphs, line, offsets, metrics);
    const left = (width - line.width) * ALIGN_FACTORS[style.align];
    const baseline = top - ascent - row * (lineHeight + style.lineSpacing);
    return { start: line.start, visibleEnd: line.visibleEnd, end: line.end, width: line.width, left, baseline };
  });
  return { face, glyphs, offsets, metrics, lines, fontSize, lineHeight, textWidth, textHeight, width, height };
}
