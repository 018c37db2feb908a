/** What becomes of text that does not fit its label. */

import { arrangeText, type Line, measureText, type SizedText, type TextLayout } from './text-layout.ts';
import type { TextStyle } from './text-style.ts';
import type { Typeface } from './typeface.ts';

/** Larger text shrinks in longer steps, so that it takes no longer than this size does. */
const MAX_STEPWISE_SIZE = 128;

/** Whether the middle of a glyph lies outside the label. A line that wraps and fits has no such glyph. */
function isOutside({ metrics, offsets, width }: TextLayout, wraps: boolean, line: Line, index: number): boolean {
  const box = metrics[index];
  if (!box || (wraps && line.width <= width)) return false;
  const middle = line.left + offsets[index] + (box.left + box.right) / 2;
  return middle < 0 || middle > width;
}

function isTooWide(layout: TextLayout, wraps: boolean, aligned: boolean): boolean {
  return layout.lines.some((line) => {
    const placed = aligned ? line : { ...line, left: 0 };
    for (let index = line.start; index < line.visibleEnd; index++)
      if (isOutside(layout, wraps, placed, index)) return true;
    return false;
  });
}

/** Cocos tries a smaller size by scaling the glyphs that it has, and cutting their advances to whole pixels. */
function scaled(text: SizedText, fontSize: number): SizedText {
  const [ratio, { unit }] = [Math.fround(fontSize / text.fontSize), text];
  const metrics = text.metrics.map((box) => {
    if (!box) return undefined;
    const advance = Math.trunc(Math.fround(Math.round(box.advance / unit) * ratio)) * unit;
    return { ...box, advance, left: box.left * ratio, right: box.right * ratio };
  });
  return { ...text, metrics, fontSize, lineHeight: Math.fround(text.lineHeight * ratio) };
}

/** The next size at which the scaled text is not `clamped`; its own, if it is not clamped as it is. */
function smallerSize(text: SizedText, style: TextStyle, clamped: (layout: TextLayout) => boolean): number {
  let size = text.fontSize;
  for (
    let layout = arrangeText(text, style);
    size > 1 && clamped(layout);
    layout = arrangeText(scaled(text, size), style)
  ) {
    size -= Math.max(1, Math.floor((size - MAX_STEPWISE_SIZE) / 8));
  }
  return size;
}

function shrink(measure: (fontSize: number) => SizedText, style: TextStyle): TextLayout {
  const { wraps } = style;
  for (let text = measure(style.fontSize); ;) {
    const layout = arrangeText(text, style);
    let size = text.fontSize;
    if (layout.textHeight > layout.height) size = smallerSize(text, style, (tried) => tried.textHeight > tried.height);
    else if (isTooWide(layout, wraps, true)) size = smallerSize(text, style, (tried) => isTooWide(tried, wraps, false));
    if (size === text.fontSize) return layout;
    text = measure(size);
  }
}

/** A system font takes the largest whole size that fits. */
function shrinkSystemText(measure: (fontSize: number) => SizedText, style: TextStyle): TextLayout {
  const at = (size: number): TextLayout => arrangeText(measure(size), style);
  const fits = (layout: TextLayout): boolean =>
    layout.textWidth <= layout.width + 1e-3 && layout.textHeight <= layout.height;
  const full = at(style.fontSize);
  if (fits(full)) return full;
  let [fitting, tooLarge] = [1, Math.ceil(style.fontSize)];
  while (tooLarge - fitting > 1) {
    const size = Math.floor((fitting + tooLarge) / 2);
    if (fits(at(size))) fitting = size;
    else tooLarge = size;
  }
  return at(Math.min(fitting, style.fontSize));
}

/** Blanks the glyphs that lie outside the label. */
function clamp(layout: TextLayout, wraps: boolean): TextLayout {
  const glyphs = [...layout.glyphs];
  for (const line of layout.lines) {
    for (let index = line.start; index < line.visibleEnd; index++) {
      if (isOutside(layout, wraps, line, index)) glyphs[index] = { text: glyphs[index].text, advance: 0 };
    }
  }
  return { ...layout, glyphs };
}

/** @param density The content scale factor. */
export function layOutText(text: string, face: Typeface, style: TextStyle, density: number): TextLayout {
  const isSystem = face.kind === 'system';
  if (style.overflow === 'shrink') {
    const measure = (fontSize: number): SizedText => {
      const lineHeight = face.isBitmap || fontSize === style.fontSize ? style.lineHeight : undefined;
      return measureText(text, face, { ...style, fontSize, lineHeight }, density);
    };
    return (isSystem ? shrinkSystemText : shrink)(measure, style);
  }
  const layout = arrangeText(measureText(text, face, style, density), style);
  return style.overflow === 'clamp' && style.boxWidth > 0 && !isSystem ? clamp(layout, style.wraps) : layout;
}
