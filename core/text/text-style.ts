import type { ColorAlpha } from '../math/color.ts';

// In the order of Cocos's constants.
export const ALIGNMENTS = ['left', 'center', 'right'] as const;
export const VERTICAL_ALIGNMENTS = ['top', 'center', 'bottom'] as const;
export const OVERFLOWS = ['none', 'clamp', 'shrink', 'resizeHeight'] as const;

const SIZES = ['fontSize', 'boxWidth', 'boxHeight', 'maxLineWidth'];

export type Alignment = (typeof ALIGNMENTS)[number];
export type VerticalAlignment = (typeof VERTICAL_ALIGNMENTS)[number];

export interface Outline {
  readonly color: ColorAlpha;
  readonly size: number;
}

export interface Shadow {
  readonly color: ColorAlpha;
  /** The offset, with y up. */
  readonly x: number;
  readonly y: number;
  /** Only kept: Cocos draws every shadow sharp. */
  readonly blur: number;
}

/** How a label sets its text. Lengths are in points. */
export interface TextStyle {
  readonly fontSize: number;
  readonly align: Alignment;
  readonly verticalAlign: VerticalAlignment;
  /** The size of the label. A side of 0 follows the text. */
  readonly boxWidth: number;
  readonly boxHeight: number;
  /** Where lines wrap; 0 for nowhere. It follows the box whenever that changes. */
  readonly maxLineWidth: number;
  readonly wraps: boolean;
  /** Whether a line may break inside a word that would fit the next one. */
  readonly breaksWords: boolean;
  readonly overflow: (typeof OVERFLOWS)[number];
  /** `undefined` for the font's own. For a bitmap font it is in pixels of the image. */
  readonly lineHeight: number | undefined;
  readonly lineSpacing: number;
  readonly letterSpacing: number;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikethrough: boolean;
  readonly outline: Outline | undefined;
  readonly shadow: Shadow | undefined;
  readonly glow: ColorAlpha | undefined;
}

export const DEFAULT_TEXT_STYLE: TextStyle = {
  fontSize: 12,
  align: 'left',
  verticalAlign: 'top',
  boxWidth: 0,
  boxHeight: 0,
  maxLineWidth: 0,
  wraps: true,
  breaksWords: false,
  overflow: 'none',
  lineHeight: undefined,
  lineSpacing: 0,
  letterSpacing: 0,
  bold: false,
  italic: false,
  underline: false,
  strikethrough: false,
  outline: undefined,
  shadow: undefined,
  glow: undefined,
};

export type DraftStyle = { -readonly [K in keyof TextStyle]: TextStyle[K] };

/** A copy with changes, in which a size below zero counts as zero; `undefined` if they change nothing. */
export function changedStyle(old: TextStyle, changes: Partial<TextStyle>): DraftStyle | undefined {
  let style: DraftStyle | undefined;
  for (const key of Object.keys(changes) as (keyof TextStyle)[]) {
    const value = changes[key];
    if (value === old[key]) continue;
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new RangeError(`a label's ${key} must be finite, not ${value}`);
    }
    style ??= { ...old };
    (style as Record<string, unknown>)[key] = SIZES.includes(key) ? Math.max(0, value as number) : value;
  }
  return style;
}

/** The fraction of the free space that goes before the text. */
export const ALIGN_FACTORS = { left: 0, top: 0, center: 0.5, right: 1, bottom: 1 } as const;

/** How much wider, in ems, a font with no bold form of its own is drawn for bold. */
export const FAUX_BOLD_WIDTH = 1 / 24;
