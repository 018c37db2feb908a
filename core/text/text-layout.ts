import { clustersOf, isRightToLeft } from './clusters.ts';
import { LineWrapper, type LineRange } from './line-breaks.ts';
import { FAUX_BOLD_WIDTH, ALIGN_FACTORS, type TextStyle } from './text-style.ts';
import type { Glyph, Typeface } from './typeface.ts';

export interface Line extends LineRange {
  left: number;
  baseline: number;
  readonly width: number;
}

/** Text that is laid out in lines. Lengths are in points from the lower left of the label. */
export interface TextLayout {
  readonly face: Typeface;
  readonly glyphs: readonly Glyph[];
  /** Where each glyph starts, from the left of its line. */
  readonly offsets: readonly number[];
  readonly advances: readonly number[];
  readonly lines: readonly Line[];
  /** Less than the style's when the text was shrunk to fit. */
  readonly fontSize: number;
  readonly lineHeight: number;
  /** From the top of a line down to its baseline. */
  readonly ascent: number;
  /** The size of the lines, which may be more or less than the label's size. */
  readonly textWidth: number;
  readonly textHeight: number;
  readonly width: number;
  readonly height: number;
}

/** A length that is whole but for a rounding error stays as it is. */
const roundUp = (length: number): number => Math.ceil(length - 1e-4) + 0;

/** How far a line reaches above and below its baseline. Outline fonts take whole points, as they do in Cocos. */
export function lineExtent(face: Typeface, size: number, outline = 0): { ascent: number; descent: number } {
  if (face.isBitmap) return { ascent: face.ascent * size, descent: face.descent * size };
  return { ascent: roundUp(face.ascent * size) + outline, descent: roundUp(face.descent * size) + outline };
}

/** Each glyph's advance, and the kerning that is added before it when it follows another. */
export function measureGlyphs(
  face: Typeface,
  glyphs: readonly Glyph[],
  size: number,
  { bold, letterSpacing }: TextStyle,
): { advances: number[]; kernings: number[] } {
  const extra = bold && face.kind !== 'system' ? FAUX_BOLD_WIDTH : 0;
  const advances = glyphs.map(({ advance }) => advance && (advance + extra) * size);
  const kernings = glyphs.map((glyph, i) =>
    i > 0 && glyph.advance > 0 ? face.kerning(glyphs[i - 1], glyph) * size + letterSpacing : 0,
  );
  return { advances, kernings };
}

/** Reverses each run of right-to-left words in a line, with the spaces and signs between them. */
function mirrorRuns(
  glyphs: readonly Glyph[],
  { start, visibleEnd }: LineRange,
  offsets: number[],
  widths: number[],
): void {
  for (let first = start; first < visibleEnd; first++) {
    if (!isRightToLeft(glyphs[first].text)) continue;
    let last = first;
    for (let i = first + 1; i < visibleEnd; i++) {
      if (isRightToLeft(glyphs[i].text)) last = i;
      else if (/[\p{L}\p{N}]/u.test(glyphs[i].text)) break;
    }
    const span = offsets[first] + offsets[last] + widths[last];
    for (let i = first; i <= last; i++) offsets[i] = span - offsets[i] - widths[i];
    first = last;
  }
}

function layOutLines(
  face: Typeface,
  glyphs: Glyph[],
  wrapper: LineWrapper,
  size: number,
  style: TextStyle,
): TextLayout {
  const { advances, kernings } = measureGlyphs(face, glyphs, size, style);
  const offsets: number[] = [];
  const limit = (style.wraps && (style.boxWidth || style.maxLineWidth)) || Infinity;
  let textWidth = 0;
  const lines = wrapper.fill(advances, kernings, limit).map((range): Line => {
    const { start, visibleEnd, end } = range;
    let [x, width] = [0, 0];
    for (let i = start; i < end; i++) {
      offsets[i] = i > start ? x + kernings[i] : 0;
      x = offsets[i] + advances[i];
      if (i < visibleEnd) width = x;
    }
    mirrorRuns(glyphs, range, offsets, advances);
    width = Math.min(width, Math.max(limit, advances[start] ?? 0));
    textWidth = Math.max(textWidth, width);
    return { start, visibleEnd, end, width, left: 0, baseline: 0 };
  });

  const { ascent, descent } = lineExtent(face, size, style.outline?.size);
  const lineHeight =
    style.lineHeight === undefined ? roundOff(ascent + descent) : style.lineHeight * (size / style.fontSize || 1);
  const textHeight = lines.length * (lineHeight + style.lineSpacing) - style.lineSpacing;
  const width = style.boxWidth || (face.isBitmap ? roundOff(textWidth) : roundUp(textWidth));
  const height = (style.overflow !== 'resizeHeight' && style.boxHeight) || textHeight;
  const top = height - (height - textHeight) * ALIGN_FACTORS[style.verticalAlign];
  lines.forEach((line, row) => {
    line.left = (width - line.width) * ALIGN_FACTORS[style.align];
    line.baseline = top - ascent - row * (lineHeight + style.lineSpacing);
  });
  return {
    face,
    glyphs,
    offsets,
    advances,
    lines,
    fontSize: size,
    lineHeight,
    ascent,
    textWidth,
    textHeight,
    width,
    height,
  };
}

/** Removes the rounding error of a trip through ems. */
const roundOff = (length: number): number => Math.round(length * 1024) / 1024;

export function layOutText(text: string, face: Typeface, style: TextStyle): TextLayout {
  const clusters = clustersOf(text);
  const glyphs = clusters.map((cluster) => face.glyph(cluster));
  const wrapper = new LineWrapper(clusters, style.breaksWords);
  const at = (size: number): TextLayout => layOutLines(face, glyphs, wrapper, size, style);
  const fits = (layout: TextLayout): boolean =>
    layout.textWidth <= layout.width + 1e-3 && layout.textHeight <= layout.height;

  const full = at(style.fontSize);
  if (style.overflow !== 'shrink' || fits(full)) return full;
  let [fitting, tooLarge] = [1, Math.ceil(style.fontSize)];
  while (tooLarge - fitting > 1) {
    const size = Math.floor((fitting + tooLarge) / 2);
    if (fits(at(size))) fitting = size;
    else tooLarge = size;
  }
  return at(Math.min(fitting, style.fontSize));
}
