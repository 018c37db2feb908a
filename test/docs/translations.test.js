import { expect, test } from 'vitest';
import { linksOf, proseOf, read, TRANSLATIONS } from './manual.js';

const originalOf = (path) => path.replace(/zh-CN[/\\]|\.zh-CN/, '');
const all = (text, pattern) => (text.match(pattern) ?? []).toSorted();

/** What a translation must leave as it is. Only the order of code blocks and headings is fixed. */
function factsOf(page) {
  const prose = proseOf(page).replace(/\]\(.*?\)/g, ']');
  // A link to a translated page has an anchor in that language.
  const isTranslated = (target) => TRANSLATIONS.map(originalOf).includes(originalOf(target));
  return {
    blocks: read(page).match(/^ *```[^]*?^ *```/gm),
    headings: prose.match(/^#+ /gm),
    tableRows: all(prose, /^\|/gm).length,
    code: all(prose.replace(/\s+/g, ' '), /`[^`]+`/g),
    figures: all(prose, /\d+(?:[.,]\d+)*/g),
    links: linksOf(page)
      .map(({ target, anchor }) => (isTranslated(target) ? originalOf(target) : `${target}#${anchor}`))
      .toSorted((a, b) => a.localeCompare(b)),
  };
}

test.for(TRANSLATIONS)(
  '%s has the code, links and figures of the English page, and each links to the other',
  (page) => {
    const original = originalOf(page);
    expect(factsOf(page)).toEqual(factsOf(original));
    expect(linksOf(page).map(({ target }) => target)).toContain(original);
    expect(linksOf(original).map(({ target }) => target)).toContain(page);
  },
);
