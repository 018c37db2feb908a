import { countCodePoints, graphemes } from '../../text/clusters.ts';

// In the order of Cocos's constants.
export const INPUT_MODES = ['any', 'email', 'numeric', 'phone', 'url', 'decimal', 'singleLine'] as const;
export const INPUT_FLAGS = ['password', 'sensitive', 'capitalWords', 'capitalSentences', 'capitals', 'none'] as const;
export const RETURN_KEYS = ['enter', 'done', 'send', 'search', 'go', 'next'] as const;

/** What a field accepts, and which keyboard it asks for. */
export interface InputRules {
  /** Only `any` takes several lines. */
  mode: (typeof INPUT_MODES)[number];
  flag: (typeof INPUT_FLAGS)[number];
  returnKey: (typeof RETURN_KEYS)[number];
  /** In code points; below zero for no limit. */
  maxLength: number;
}

const DISALLOWED: Partial<Record<InputRules['mode'], RegExp>> = {
  numeric: /[^\d-]/g,
  decimal: /[^\d.-]/g,
  phone: /[^\d+*#() -]/g,
};

export function isMultiline({ mode, flag }: InputRules): boolean {
  return mode === 'any' && flag !== 'password';
}

function filter(text: string, rules: InputRules): string {
  const disallowed = DISALLOWED[rules.mode];
  // A Chinese or Japanese keyboard gives full-width digits.
  if (disallowed) return text.normalize('NFKC').replace(disallowed, '');
  const lines = text.replace(/\r\n?|\n/g, isMultiline(rules) ? '\n' : ' ');
  return rules.flag === 'capitals' ? lines.toUpperCase() : lines;
}

/** What may stand before the rest of a number, which has a sign only at its start, and at most one point. */
function numberBefore(start: string, rest: string): string {
  if (rest.startsWith('-')) return '';
  const point = rest.includes('.') ? -1 : start.indexOf('.');
  return start.replace(/[-.]/g, (mark, index: number) => (index === (mark === '-' ? 0 : point) ? mark : ''));
}

/** The start of `text` that has at most `limit` code points and splits no character. */
export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  let [kept, count] = ['', 0];
  // A code point is at most two units, and one more shows whether the last character goes on.
  for (const grapheme of graphemes(text.slice(0, 2 * Math.max(0, limit) + 2))) {
    if ((count += countCodePoints(grapheme)) > limit) break;
    kept += grapheme;
  }
  return kept;
}

/**
 * A field's text after an edit that ended at the caret. Past the length limit, the new text is cut and the old is kept.
 */
export function constrain(text: string, caret: number, rules: InputRules): { text: string; caret: number } {
  const after = filter(text.slice(caret), rules);
  let before = filter(text.slice(0, caret), rules);
  if (rules.mode === 'numeric' || rules.mode === 'decimal') before = numberBefore(before, after);
  if (rules.maxLength >= 0) before = truncate(before, rules.maxLength - countCodePoints(after));
  return { text: before + after, caret: before.length };
}
