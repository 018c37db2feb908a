import { expect, test } from 'vitest';
import { playText } from '../../text/support.js';

const TEXT = 'ccui.Text:create("ab cd ef", "blocks.ttf", 20)';

test.each([
  ['a text takes the size of its string', TEXT, '80x20'],
  ['a text follows a new font size', `${TEXT}:setFontSize(10)`, '40x10'],
  ['a text wraps in its area', `${TEXT}:setTextAreaSize(cc.size(50, 0))`, '50x40'],
  ['a text ignores a size that is set', `${TEXT}:setContentSize(10, 10)`, '80x20'],
  [
    'a text keeps its size when told to',
    `${TEXT}:ignoreContentAdaptWithSize(false):setContentSize(50, 90):setString("a")`,
    '50x90',
  ],
  [
    'a text can go back to following its string',
    `${TEXT}:ignoreContentAdaptWithSize(false):setContentSize(50, 90):ignoreContentAdaptWithSize(true)`,
    '80x20',
  ],
  [
    'a clone has the font and area of its model',
    `${TEXT}:setTextAreaSize(cc.size(50, 0)):clone():setString("ab cd ef gh ij")`,
    '50x60',
  ],
  ['a TextAtlas has a cell for each character', 'ccui.TextAtlas:create("010", "blocks.png", 10, 10, "0")', '30x10'],
  [
    'a TextBMFont takes the size of its string',
    'ccui.TextBMFont:create("A", "blocks.fnt"):clone():setString("AB")',
    '24x16',
  ],
])('%s', async (_, widget, size) => {
  expect((await playText()).get(`size(${widget})`)).toBe(size);
});

test('a text with a size wraps within it, and knows its size on one line', async () => {
  const game = await playText(`text = put(${TEXT}:ignoreContentAdaptWithSize(false):setContentSize(50, 90))`);
  game.step();
  expect(game.get('text:getVirtualRenderer():getStringNumLines()')).toBe(2);
  expect(game.get('text:getAutoRenderSize()')).toEqual({ width: 80, height: 20 });
  expect(game.get('text:getChildrenCount()')).toBe(0);
});

test('a TextBMFont with a size is stretched to it', async () => {
  const game = await playText(
    'text = put(ccui.TextBMFont:create("AB", "blocks.fnt"):ignoreContentAdaptWithSize(false):setContentSize(48, 48))',
  );
  game.step();
  expect(game.get('text:getVirtualRenderer():getBoundingBox()')).toEqual({ x: 0, y: 0, width: 48, height: 48 });
});

test('a text whose font file is missing warns and uses a system font', async () => {
  const game = await playText('text = ccui.Text:create("a", "absent.ttf", 20)');
  expect(game.get('text:getType() == ccui.TextType.SYSTEM and text:getContentSize().width')).toBe(12);
  expect(game.warnings).toEqual([expect.stringContaining('cannot load font "absent.ttf"')]);
});
