import { type Glyph, type GlyphContext, remember, type VectorGlyph, Typeface } from './typeface.ts';

/** The advances of Helvetica and Arial from U+0020 to U+007E, in thousandths of an em. */
// prettier-ignore
const ASCII_ADVANCES = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
  556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
  1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
  667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
  333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
  556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;
const FULL_WIDTH =
  /^[\u1100-\u11ff\u2014\u2026\u2190-\u27bf\u2e80-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\uffe0-\ufffd\u{20000}-\u{3ffff}]/u;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;
/** Glyphs are measured at this many pixels to an em, where hinting no longer moves them. */
const MEASURED_AT = 256;
const SPACES_IN_TAB = 4;

/** A cluster's likely advance in ems, the same on every machine. */
function estimateAdvance(cluster: string): number {
  if (EMOJI.test(cluster)) return 1.25;
  if (FULL_WIDTH.test(cluster)) return 1;
  let thousandths = 0;
  for (const letter of cluster.normalize('NFD').replace(/[\p{M}\p{Cf}]/gu, '')) {
    thousandths += ASCII_ADVANCES[letter.charCodeAt(0) - 0x20] ?? (/\p{Lu}/u.test(letter) ? 690 : 556);
  }
  return thousandths / 1000;
}

/** Takes a family, or a name as iOS has them, such as `Helvetica-BoldOblique`. */
function cssFont(name: string, bold: boolean): (size: number) => string {
  const [, family, variant = ''] = /^(.*?)(?:[- ]((?:Bold|Italic|Oblique)+)(?:MT)?)?$/s.exec(name) ?? ['', name];
  const style = /Italic|Oblique/.test(variant) ? 'italic ' : '';
  const weight = bold || variant.includes('Bold') ? 'bold ' : '';
  const quoted = GENERIC_FAMILY.test(family) ? family : `"${family.replace(/["\\\p{Cc}]/gu, '')}"`;
  return (size) => `${style}${weight}${size}px ${quoted}, Arial, sans-serif`;
}

/** A font of the player's device. Its lines are as high as Arial's everywhere, so that layouts hold across devices. */
export class SystemFont extends Typeface {
  readonly kind = 'system';
  readonly ascent = 0.905;
  readonly descent = 0.212;
  /** The CSS `font` at a size in pixels. */
  readonly css: (size: number) => string;
  private readonly fixedPitch: boolean;
  private readonly pairs = new Map<number, number>();

  /** @param context Without one, advances are estimated. */
  constructor(
    name: string,
    private readonly bold: boolean,
    private readonly context: GlyphContext | undefined,
  ) {
    super();
    this.css = cssFont(name, bold);
    this.fixedPitch = /mono|courier|consolas|menlo/i.test(name);
  }

  /** The glyph fitted to its estimated advance, for a font that lacks it and must measure the same everywhere. */
  fallbackGlyph(text: string): Glyph {
    const advance = estimateAdvance(text);
    const { vector, advance: natural } = this.glyph(text);
    if (!vector) return { text, advance };
    const squeeze = natural > advance && advance > 0 ? advance / natural : 1;
    const shift = Math.max(0, advance - natural) / 2;
    const paint: VectorGlyph['paint'] = (context, size, stroked) => {
      context.transform(squeeze, 0, 0, 1, shift * size, 0);
      vector.paint(context, size, stroked);
    };
    const [left, right] = [vector.left * squeeze + shift, vector.right * squeeze + shift];
    return { text, advance, vector: { left, right, bottom: vector.bottom, top: vector.top, paint } };
  }

  protected makeStrike(): undefined {
    return undefined;
  }

  /** What to add to the advance of `first` when `second` follows it. */
  kerning({ text: first }: Glyph, { text: second }: Glyph): number {
    if (first.length > 1 || second.length > 1) return 0;
    const key = (first.charCodeAt(0) << 16) | second.charCodeAt(0);
    return this.pairs.get(key) ?? remember(this.pairs, key, this.measurePair(first, second));
  }

  protected makeGlyph(text: string): Glyph {
    if (text === '\t') return { text, advance: SPACES_IN_TAB * this.glyph(' ').advance };
    const metrics = this.measure(text);
    const advance = metrics ? metrics.width / MEASURED_AT : this.estimate(text);
    if (text.trim() === '') return { text, advance };
    const paint: VectorGlyph['paint'] = (context, size, stroked) => {
      context.font = this.css(size);
      if (stroked) context.strokeText(text, 0, 0);
      context.fillText(text, 0, 0);
    };
    if (!metrics) return { text, advance, vector: { left: 0, bottom: -0.1, right: advance, top: 0.75, paint } };
    const vector = {
      left: -metrics.actualBoundingBoxLeft / MEASURED_AT,
      bottom: -metrics.actualBoundingBoxDescent / MEASURED_AT,
      right: metrics.actualBoundingBoxRight / MEASURED_AT,
      top: metrics.actualBoundingBoxAscent / MEASURED_AT,
      paint,
    };
    return { text, advance, vector };
  }

  private measurePair(first: string, second: string): number {
    // Ideographs are not kerned, and `f` may form a ligature, whose width is not that of its two letters.
    if (first >= '\u2e80' || second >= '\u2e80' || first < ' ' || second < ' ') return 0;
    const pair = first === 'f' && 'fil'.includes(second) ? undefined : this.measure(first + second);
    return pair ? pair.width / MEASURED_AT - this.glyph(first).advance - this.glyph(second).advance : 0;
  }

  private measure(text: string): TextMetrics | undefined {
    if (this.context) this.context.font = this.css(MEASURED_AT);
    return this.context?.measureText(text);
  }

  private estimate(text: string): number {
    const advance = estimateAdvance(text);
    if (text.charCodeAt(0) > 0x2ff) return advance;
    return this.fixedPitch ? 0.6 : advance * (this.bold && /\p{L}/u.test(text) ? 1.08 : 1);
  }
}
