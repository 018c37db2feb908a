import { FONTS, TEXT_HELPERS } from '../../support/fonts.js';
import { play } from '../../support/game.js';

export const playText = (main = '', files = {}) => play(TEXT_HELPERS + main, { ...FONTS, ...files });

/** The text of each line of a label, without the spaces that it was broken at. */
export function linesOf({ layout: { lines, glyphs } }) {
  return lines.map(({ start, visibleEnd }) =>
    glyphs
      .slice(start, visibleEnd)
      .map(({ text }) => text)
      .join('')
      .replace(/ +$/, ''),
  );
}
