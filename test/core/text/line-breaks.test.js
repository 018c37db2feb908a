import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphemes } from '../../../core/text/clusters.ts';
import { linesOf, playText } from './support.js';

const SYSTEM = 'cc.Label:createWithSystemFont("", "Arial", 20)';

async function wrapper(label = 'ttf("")') {
  const game = await playText(`label = put(${label})`);
  return (text, width) =>
    game.lua('local text, width = ... return label:setString(text):setDimensions(width, 0)', text, width);
}

const MIXED = '勇者啊，欢迎来到「月之城」！Café crème, de\u0301ja\u0300 vu 👨‍👩‍👧‍👦👍🏽🇫🇷。（再见）naïve朋友？';

test('in a system font, words stay whole and no line starts with closing punctuation', async () => {
  const wrap = await wrapper(SYSTEM);
  for (let width = 65; width < 400; width += 3) {
    const label = wrap(MIXED, width);
    const lines = linesOf(label);
    expect(lines.join('').replaceAll(' ', '')).toBe(MIXED.replaceAll(' ', ''));
    for (const whole of ['Café', 'crème', 'de\u0301ja\u0300', 'naïve', '👨‍👩‍👧‍👦', '👍🏽', '🇫🇷']) {
      expect(
        lines.filter((line) => line.includes(whole)),
        `${whole} at ${width}`,
      ).toHaveLength(1);
    }
    expect(lines.filter((line) => /^[，。！？」）, ]|[「（]$/.test(line))).toEqual([]);
    expect(label.layout.textWidth).toBeLessThanOrEqual(width);
  }
});

test.each([
  ['a line is filled before it breaks', 'ab cd ef', 50, ['ab cd', 'ef']],
  ['Chinese breaks between characters', '你好世界你', 45, ['你好', '世界', '你']],
  ['a full stop may start a line, as in Cocos', '你好。', 45, ['你好', '。']],
  ['a word longer than the line is broken', 'abcdefg', 30, ['abc', 'def', 'g']],
  ['a no-break space holds', 'a b\u00a0c', 40, ['a', 'b\u00a0c']],
  ['a character wider than the line still shows', '你好', 5, ['你', '好']],
])('%s', async (_, text, width, lines) => {
  expect(linesOf((await wrapper())(text, width))).toEqual(lines);
});

test('words are broken when that is asked for', async () => {
  const wrap = await wrapper('ttf(""):setLineBreakWithoutSpace(true)');
  expect(linesOf(wrap('ab cdef', 50))).toEqual(['ab cd', 'ef']);
});

test('right-to-left words are drawn whole, with the first on the right', async () => {
  const { glyphs, offsets } = (await wrapper())('a שלום עולם', 500).layout;
  const fromLeft = glyphs.map(({ text }, i) => [offsets[i], text]).sort(([a], [b]) => a - b);
  expect(fromLeft.map(([, text]) => text)).toEqual(['a', ' ', 'עולם', ' ', 'שלום']);
});

const pieces = fc.constantFrom(
  'a',
  'word',
  ' ',
  '\n',
  '\r\n',
  '你',
  '。',
  '\u0301',
  '👨‍👩‍👧',
  '🇫🇷',
  '\u200d',
  '\t',
  'ش',
  'कि',
  '-',
);
const texts = fc.array(pieces, { maxLength: 300, size: 'max' }).map((parts) => parts.join(''));

test('long text has the same characters as the segmenter finds in one go', () => {
  const whole = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  fc.assert(
    fc.property(texts, (text) => {
      expect(graphemes(text)).toEqual(whole(text));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.for(['ttf("")', SYSTEM])('wrapping %s loses nothing but white space', async (label) => {
  const wrap = await wrapper(label);
  const property = fc.property(texts, fc.integer({ min: 1, max: 300 }), (text, width) => {
    expect(linesOf(wrap(text, width)).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});
