/** The table that describes the font of a `cc.LabelTTF`. */

import { toChannel, WHITE } from '../../core/math/color.ts';
import type { Label } from '../../core/text/label.ts';
import { alignment, verticalAlignment } from '../text/codecs.ts';
import * as t from '../tolua/types.ts';

export const fontDefinition = t.record('cc.FontDefinition', {
  fontName: t.optional(t.string, 'Arial'),
  fontSize: t.optional(t.number, 32),
  fontAlignmentH: t.optional(alignment, 'left'),
  fontAlignmentV: t.optional(verticalAlignment, 'top'),
  fontFillColor: t.optional(t.color3, WHITE),
  fontDimensions: t.optional(t.size, { width: 0, height: 0 }),
  shadowEnabled: t.optional(t.boolean, false),
  shadowOffset: t.optional(t.size, { width: 5, height: 5 }),
  shadowBlur: t.optional(t.number, 1),
  shadowOpacity: t.optional(t.number, 1),
  strokeEnabled: t.optional(t.boolean, false),
  strokeColor: t.optional(t.color3, { r: 0, g: 0, b: 255 }),
  strokeSize: t.optional(t.number, 1),
});

type FontDefinition = Parameters<typeof fontDefinition.write>[0];

export function setDefinition(label: Label, definition: FontDefinition): true {
  const {
    fontName,
    fontSize,
    fontAlignmentH: align,
    fontAlignmentV: verticalAlign,
    fontDimensions: dimensions,
  } = definition;
  const { shadowOffset: offset, shadowBlur, shadowOpacity, strokeColor, strokeSize: size } = definition;
  Object.assign(label, { fontName, fontSize, align, verticalAlign, dimensions });
  label.textColor = { ...definition.fontFillColor, a: 255 };
  const color = { r: 0, g: 0, b: 0, a: toChannel(255 * shadowOpacity) };
  label.restyle({
    shadow: definition.shadowEnabled
      ? { color, x: offset.width, y: offset.height, blur: Math.max(0, shadowBlur) }
      : undefined,
    outline: definition.strokeEnabled && size > 0 ? { color: { ...strokeColor, a: 255 }, size } : undefined,
  });
  return true;
}

export function definitionOf({
  fontName,
  fontSize,
  align,
  verticalAlign,
  textColor,
  dimensions,
  style,
}: Label): FontDefinition {
  const { shadow, outline } = style;
  return {
    fontName,
    fontSize,
    fontAlignmentH: align,
    fontAlignmentV: verticalAlign,
    fontFillColor: textColor,
    fontDimensions: dimensions,
    shadowEnabled: shadow !== undefined,
    shadowOffset: { width: shadow?.x ?? 0, height: shadow?.y ?? 0 },
    shadowBlur: shadow?.blur ?? 0,
    shadowOpacity: (shadow?.color.a ?? 0) / 255,
    strokeEnabled: outline !== undefined,
    strokeColor: outline?.color ?? WHITE,
    strokeSize: outline?.size ?? 0,
  };
}
