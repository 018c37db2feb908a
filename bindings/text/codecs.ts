import { type ColorAlpha, toChannel } from '../../core/math/color.ts';
import { ALIGNMENTS, OVERFLOWS, VERTICAL_ALIGNMENTS } from '../../core/text/text-style.ts';
import { type Codec, MISMATCH } from '../tolua/codec.ts';
import * as t from '../tolua/types.ts';

export const alignment = t.enumeration('text alignment', ALIGNMENTS);
export const verticalAlignment = t.enumeration('vertical text alignment', VERTICAL_ALIGNMENTS);
export const overflow = t.enumeration('label overflow', OVERFLOWS);

export const EFFECTS = [
  'normal',
  'outline',
  'shadow',
  'glow',
  'italics',
  'bold',
  'underline',
  'strikethrough',
  'all',
] as const;
export const effect = t.enumeration('label effect', EFFECTS);

/** A colour whose channels are whole and in range. */
export const byteColor = t.mapped<ColorAlpha, ColorAlpha>(
  t.color4,
  ({ r, g, b, a }) => ({ r: toChannel(r), g: toChannel(g), b: toChannel(b), a: toChannel(a) }),
  (color) => color,
);

/** The last arguments of most constructors: dimensions, alignment and vertical alignment. */
export const boxArguments = [
  t.optional(t.size, { width: 0, height: 0 }),
  t.optional(alignment, 'left'),
  t.optional(verticalAlignment, 'top'),
] as const;

export interface TtfConfig {
  fontFilePath: string;
  fontSize: number;
  outlineSize: number;
  bold: boolean;
  italics: boolean;
  underline: boolean;
  strikethrough: boolean;
}

/** Cocos's `glyphs`, `customGlyphs` and `distanceFieldEnabled` are not read: every glyph is drawn on demand. */
export const ttfConfig = t.record<TtfConfig>('cc.TTFConfig', {
  fontFilePath: t.optional(t.string, ''),
  fontSize: t.optional(t.number, 12),
  outlineSize: t.optional(t.number, 0),
  bold: t.boolean,
  italics: t.boolean,
  underline: t.boolean,
  strikethrough: t.boolean,
});

/** For a length that is used later than the call that gives it, where a bad one could not be traced. */
export const finite: Codec<number> = {
  ...t.number,
  expected: () => 'finite number',
  read(value, lua) {
    const read = t.number.read(value, lua);
    return Number.isFinite(read) ? read : MISMATCH;
  },
};
