import { describe, expect, test } from 'vitest';
import { GlyphAtlas } from '../../../core/text/glyph-atlas.ts';
import { png } from '../../support/files.js';
import { blockFont } from '../../support/fonts.js';
import { play } from '../../support/game.js';
import { playText } from './support.js';

describe('size', () => {
  test.each([
    ['is the sum of the advances, one line high', 'ttf("abc 你")', '60x20'],
    ['takes in kerning', 'ttf("AV")', '37x20'],
    ['is that of the longest line', 'ttf("ab\\nabcd\\r\\na")', '40x60'],
    ['counts the empty line after a last newline', 'ttf("ab\\n")', '20x40'],
    ['is nothing for no text', 'ttf("")', '0x0'],
    ['follows new text at once', 'ttf("a"):setString(12345)', '50x20'],
    ['is the dimensions that were given', 'ttf("a", 20, cc.size(100, 70))', '100x70'],
    ['follows the text on a side of 0', 'ttf("abc abc abc", 20, cc.size(75, 0))', '75x40'],
    ['is the widest line under a maximum line width', 'ttf("abc abc abc"):setMaxLineWidth(75)', '70x40'],
    ['takes in line spacing', 'ttf("a\\na\\na"):setLineSpacing(5)', '10x70'],
    ['takes in a line height', 'ttf("a\\na"):setLineHeight(30)', '10x60'],
    ['takes in extra kerning', 'ttf("abc"):setAdditionalKerning(4)', '42x20'],
    ['is as before once effects are off', 'ttf("a"):enableBold():enableOutline(cc.BLACK, 2):disableEffect()', '10x20'],
    ['is one letter for a letter and its accent', 'ttf("e\\204\\129")', '10x20'],
    ['gives a character that the font lacks its usual width', 'ttf("a中")', '30x20'],
    [
      'comes from a TTF configuration',
      'cc.Label:createWithTTF({ fontFilePath = "blocks.ttf", fontSize = 40 }, "ab")',
      '40x40',
    ],
    ['is estimated for a system font', 'cc.Label:createWithSystemFont("Hello 你好", "Arial", 100)', '456x113'],
    ['is that of a font file given as a system font', 'cc.Label:createWithSystemFont("ab", "blocks.ttf", 20)', '20x20'],
    ['takes in the kerning of a BMFont', 'cc.Label:createWithBMFont("blocks.fnt", "AB A")', '41x16'],
    ['scales with a BMFont size', 'cc.Label:createWithBMFont("blocks.fnt", "AB"):setBMFontSize(32)', '48x32'],
    [
      'is a cell for each character of a char map',
      'cc.Label:createWithCharMap("blocks.png", 10, 10, 48):setString("011")',
      '30x10',
    ],
    ['is the same for LabelTTF', 'cc.LabelTTF:create("ab", "blocks.ttf", 10):setFontSize(20)', '20x20'],
    ['is the same for LabelBMFont', 'cc.LabelBMFont:create("AB A", "blocks.fnt", 25)', '24x32'],
    ['is the same for LabelAtlas', 'cc.LabelAtlas:_create("10", "blocks.png", 10, 10, string.byte("0"))', '20x10'],
  ])('%s', async (_, label, size) => {
    const game = await playText();
    expect(game.get(`size(${label})`)).toBe(size);
    expect(game.warnings).toEqual([]);
  });

  test('a bounding box is right before any frame', async () => {
    const game = await playText();
    expect(game.get('ttf("a"):setString("abcd"):getBoundingBox()')).toEqual({ x: -20, y: -10, width: 40, height: 20 });
  });

  test.each(['blocks.png', 'C:\\art\\blocks.png'])(
    'a char map can be described by a plist that names %s',
    async (image) => {
      const numbers = { itemWidth: 10, itemHeight: 10, firstChar: 48 };
      const entries = Object.entries(numbers).map(([key, value]) => `<key>${key}</key><integer>${value}</integer>`);
      const plist = `<plist><dict><key>textureFilename</key><string>${image}</string>${entries.join('')}</dict></plist>`;
      const game = await playText('', { 'res/map.plist': plist });
      expect(game.get('size(cc.Label:createWithCharMap("map.plist"):setString("01"))')).toBe('20x10');
      expect(game.get('cc.LabelAtlas:create("0", "map.plist"):getAnchorPoint()')).toEqual({ x: 0, y: 0 });
    },
  );

  test('a size that is not finite is an error, and the label stays as it was', async () => {
    const game = await playText('label = put(ttf("ab"))');
    expect(() => game.lua('label:setDimensions(0/0, 1)')).toThrow(/must be finite, not NaN/);
    game.step();
    expect(game.get('size(label)')).toBe('20x20');
  });
});

describe('overflow', () => {
  test('shrink takes the largest size that fits, and keeps it for shorter text', async () => {
    const game = await playText(
      'label = ttf("abcdefghij", 40, cc.size(100, 40)):enableWrap(false):setOverflow(cc.LabelOverflow.SHRINK)',
    );
    expect(game.get('label:getRenderingFontSize()')).toBe(20);
    expect(game.get('label:setString("ab"):getRenderingFontSize()')).toBe(20);
  });

  test('clamp draws only what is inside the dimensions', async () => {
    const game = await playText('label = put(ttf("abcdefghij", 20, cc.size(38, 20)):enableWrap(false))');
    game.step();
    expect(game.runtime.stats().quads).toBe(10);
    game.lua('label:setOverflow(cc.LabelOverflow.CLAMP)');
    game.step();
    expect(game.runtime.stats().quads).toBe(4);
  });

  test('resize-height keeps the width and follows the lines', async () => {
    const game = await playText();
    expect(game.get('size(ttf("ab ab ab", 20, cc.size(30, 10)):setOverflow(cc.LabelOverflow.RESIZE_HEIGHT))')).toBe(
      '30x60',
    );
  });
});

describe('letters', () => {
  test('a letter is a sprite at its place, which follows alignment and new text', async () => {
    const game = await playText(
      'label = put(ttf("a 你b", 20, cc.size(100, 40), cc.TEXT_ALIGNMENT_RIGHT, cc.VERTICAL_TEXT_ALIGNMENT_BOTTOM))',
    );
    expect(game.get('label:getLetter(2):getBoundingBox()')).toEqual({ x: 71, y: 3, width: 18, height: 14 });
    expect(game.get('label:getLetter(2) == label:getLetter(2) and tolua.type(label:getLetter(2))')).toBe('cc.Sprite');
    expect(game.get('label:getLetter(1) == nil and label:getLetter(4) == nil and label:getLetter(-1) == nil')).toBe(
      true,
    );
    expect(game.get('label:setString("aab"):getLetter(2):getPositionX()')).toBe(95);
  });

  test('a letter is drawn once, not at all when hidden, and stays gone when removed', async () => {
    const game = await playText('label = put(ttf("abc")) letter = label:getLetter(1)');
    const quadsAfter = (lua) => (game.lua(lua), game.step(), game.runtime.stats().quads);
    expect(quadsAfter('')).toBe(3);
    expect(quadsAfter('letter:setVisible(false)')).toBe(2);
    expect(quadsAfter('letter:removeFromParent()')).toBe(2);
    expect(quadsAfter('label:setString("abcd")')).toBe(4);
  });
});

test('broken UTF-8 shows as U+FFFD and reads back unchanged', async () => {
  const game = await playText('label = put(ttf("a\\255\\228b"))');
  expect(game.get('label').layout.glyphs.map(({ text }) => text)).toEqual(['a', '\ufffd', '\ufffd', 'b']);
  expect(game.get('label:getString() == "a\\255\\228b"')).toBe(true);
});

test('a font that arrives after start-up is shown once its reader has loaded', async () => {
  const game = await play();
  game.runtime.engine.files.write('/.saves/late.ttf', blockFont());
  game.lua(
    'label = cc.Label:createWithTTF("AV", cc.FileUtils:getInstance():getWritablePath() .. "late.ttf", 20):retain()',
  );
  await game.runtime.engine.background.settled();
  game.step();
  expect(game.get('label:getContentSize()')).toEqual({ width: 37, height: 20 });
});

describe('drawing', () => {
  test('labels of every kind, size and colour share one draw call with the sprites between them', async () => {
    const game = await playText(
      `for i = 1, 50 do
        put(cc.Sprite:create("icon.png"), i, i)
        put(ttf(i, 10 + i % 9), i, i):setTextColor(cc.c4b(i, 0, 0, 255)):enableOutline(cc.BLACK, 1):enableShadow()
        put(cc.Label:createWithSystemFont("第" .. i, "Arial", 20), i, i):enableUnderline()
        put(cc.Label:createWithBMFont("blocks.fnt", "AB"), i, i)
      end`,
      { 'res/icon.png': png(4, 4) },
    );
    game.step();
    expect(game.runtime.stats().drawCalls).toBe(1);
  });

  test('a label off screen submits nothing and takes no room in the atlas', async () => {
    const game = await playText('put(ttf("abc"), 5000, 0)');
    game.step();
    expect(game.runtime.stats().quads).toBe(0);
    expect(game.runtime.engine.service(GlyphAtlas).pageCount).toBe(0);
  });

  test('the atlas stays bounded while text, size and colour keep changing', async () => {
    const game = await playText('label = put(cc.Label:create()) put(ttf("abc"))');
    const atlas = game.runtime.engine.service(GlyphAtlas);
    let most = 0;
    for (let frame = 0; frame < 400; frame++) {
      const text = String.fromCharCode(...Array.from({ length: 8 }, (_, i) => 0x4e00 + 8 * frame + i));
      game.lua(
        `label:setString("${text}"):setSystemFontSize(${40 + frame / 7}):setTextColor(cc.c3b(${frame % 256}, 0, 0))`,
      );
      game.step();
      most = Math.max(most, atlas.pageCount);
      expect(game.runtime.stats().quads).toBe(11);
    }
    expect(atlas.generation).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(4);
  });

  test('a screen that needs more than the usual pages does not refill them every frame', async () => {
    const game = await playText('for i = 1, 60 do put(cc.Label:createWithSystemFont("国", "", 300 + i)) end');
    const atlas = game.runtime.engine.service(GlyphAtlas);
    game.step(20);
    expect(atlas.pageCount).toBeGreaterThan(4);
    expect(atlas.generation).toBe(1);
  });

  test('labels leave no nodes behind, also those whose font failed', async () => {
    const game = await playText();
    game.step();
    const { nodes } = game.runtime.stats();
    game.lua('put(ttf("abc")):getLetter(0) cc.Label:createWithTTF("a", "absent.ttf", 9) scene:removeAllChildren()');
    game.step();
    expect(game.runtime.stats().nodes).toBe(nodes);
  });
});
