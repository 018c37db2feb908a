/** Breaks text into lines by the rules that Cocos has for font files and bitmap fonts. */

import type { LineRange } from './line-breaks.ts';
import type { GlyphMetrics } from './typeface.ts';

const SPACE = /^[\t-\r \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
const NON_BREAKING = /^[\u00a0\u2007\u202f]/;
/** Cocos's ranges of Han, kana, Hangul and emoji. Full-width commas are not among them. */
const IDEOGRAPH = /^[\u2e80-\u2fdf\u2ff0-\u9fbf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\u{1f004}-\u{1f682}]/u;

/** Clusters with their measures, in points. */
export interface MeasuredText {
  readonly clusters: readonly string[];
  /** `undefined` for a character that the font lacks. */
  readonly metrics: readonly (GlyphMetrics | undefined)[];
  /** What is added after each cluster: the kerning, and the letter spacing. */
  readonly kernings: readonly number[];
  readonly letterSpacing: number;
  /** The length of a pixel. */
  readonly pixel: number;
}

export interface FilledLine extends LineRange {
  readonly width: number;
}

const isNewline = (cluster: string): boolean => cluster === '\n' || cluster === '\r\n';

function startsWithSpace(cluster: string): boolean {
  const code = cluster.charCodeAt(0);
  return (code <= 0x20 || (code >= 0x85 && code <= 0x3000)) && SPACE.test(cluster);
}

/** Where the word at `start` ends. A space or an ideograph is a word by itself, and no word is longer than a line. */
function wordEnd({ clusters, metrics, letterSpacing, pixel }: MeasuredText, start: number, limit: number): number {
  let end = start;
  let x = 0;
  for (; end < clusters.length; end++) {
    const cluster = clusters[end];
    const glyph = metrics[end];
    const separates = (startsWithSpace(cluster) && !NON_BREAKING.test(cluster)) || IDEOGRAPH.test(cluster);
    if (separates || !glyph || x + glyph.right > limit) break;
    x = Math.trunc((x + glyph.advance + letterSpacing) / pixel) * pixel;
  }
  return Math.max(end, start + 1);
}

/**
 * A word goes to the next line when the image of one of its letters would pass `limit`. Sets `offsets` to where each
 * cluster starts in its line.
 */
export function fillLines(text: MeasuredText, limit: number, byWords: boolean, offsets: number[]): FilledLine[] {
  const { clusters, metrics, kernings, letterSpacing } = text;
  const lines: FilledLine[] = [];
  // As in Cocos, the width of the last spaces is not forgotten at a newline.
  let start = 0;
  let x = 0;
  let spaces = 0;
  for (let at = 0; at < clusters.length;) {
    if (isNewline(clusters[at])) {
      offsets[at] = x;
      lines.push({ start, visibleEnd: at, end: ++at, width: x });
      [start, x] = [at, 0];
      continue;
    }
    const end = byWords && limit < Infinity ? wordEnd(text, at, limit) : at + 1;
    const spacesBefore = spaces;
    let next = at;
    let pen = x;
    for (; next < end; next++) {
      const glyph = metrics[next];
      offsets[next] = pen;
      if (!glyph) continue;
      const isSpace = startsWithSpace(clusters[next]);
      if (x > 0 && pen + glyph.right > limit && !isSpace) break;
      const step = glyph.advance + kernings[next] + letterSpacing;
      pen += step;
      spaces = isSpace ? spaces + step : 0;
    }
    if (next === end) {
      at = end;
      x = pen;
    } else {
      lines.push({ start, visibleEnd: at, end: at, width: x - spacesBefore });
      [start, x, spaces] = [at, 0, 0];
    }
  }
  const end = clusters.length;
  lines.push({ start, visibleEnd: end, end, width: lines.length > 0 ? x - spaces : x });
  return lines;
}
