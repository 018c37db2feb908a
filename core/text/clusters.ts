/** Latin, Greek, Cyrillic, kana, Han, Hangul and signs that never join a neighbour: most text needs no segmenter. */
const STANDS_ALONE =
  /^[\t\n\r\x20-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u20a0-\u20bf\u2100-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff65\uffe0-\uffe6]*$/;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;
/** Scripts whose letters change shape or order with their neighbours. */
const JOINING = /^(?=\p{L})[\u0590-\u0dff\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
const RIGHT_TO_LEFT = /^(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
/** The segmenter's time grows with the square of its input, so it is given this much at once. */
const WINDOW = 256;
const MAX_WORD_LENGTH = 40;

/** Text as it is shown: a lone surrogate, which stands for a broken byte, becomes U+FFFD. The length is kept. */
function displayable(text: string): string {
  return text.replace(LONE_SURROGATE, '\ufffd');
}

/** For text that `STANDS_ALONE`, in which only a Windows line end is a pair. */
function splitPlain(text: string): string[] {
  return text.includes('\r\n') ? (text.match(/\r\n|[^]/g) as string[]) : text.split('');
}

/** What a reader takes for characters: a letter with its accents is one, and so is a family emoji. */
export function graphemes(text: string): string[] {
  if (STANDS_ALONE.test(text)) return splitPlain(text);
  const segmenter = new Intl.Segmenter();
  const found: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = start + WINDOW + Number((text.codePointAt(start + WINDOW - 1) ?? 0) > 0xffff);
    const parts = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment);
    // The last may go on past the window.
    if (end < text.length && parts.length > 1) parts.pop();
    for (const part of parts) start += part.length;
    found.push(...parts);
  }
  return found;
}

/** The pieces that are drawn whole: graphemes, and the words of scripts such as Arabic and Devanagari. */
export function clustersOf(text: string): string[] {
  if (STANDS_ALONE.test(text)) return splitPlain(text);
  const clusters: string[] = [];
  let open = false;
  for (const grapheme of graphemes(displayable(text))) {
    const joins = JOINING.test(grapheme);
    if (joins && open && clusters[clusters.length - 1].length < MAX_WORD_LENGTH)
      clusters[clusters.length - 1] += grapheme;
    else clusters.push(grapheme);
    open = joins;
  }
  return clusters;
}

/** The pieces that a bitmap font draws: code points, but for a letter and accents that compose to one. */
export function charactersOf(text: string): string[] {
  if (STANDS_ALONE.test(text)) return splitPlain(text);
  return graphemes(displayable(text)).flatMap((grapheme) =>
    countCodePoints(grapheme.normalize('NFC')) === 1 ? grapheme : Array.from(grapheme),
  );
}

export function isRightToLeft(cluster: string): boolean {
  return cluster.charCodeAt(0) >= 0x590 && RIGHT_TO_LEFT.test(cluster);
}

/** The length that Cocos gives a string. */
export function countCodePoints(text: string): number {
  return Array.from(text).length;
}
