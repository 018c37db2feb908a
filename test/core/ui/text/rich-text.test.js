import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playText } from '../../text/support.js';

const SET_UP = `
  function words(text, size) return ccui.RichElementText:create(0, cc.WHITE, 255, text, "blocks.ttf", size or 20) end
  function rich(width, ...)
    local text = ccui.RichText:create():ignoreContentAdaptWithSize(width == 0):setContentSize(width, 5)
    for _, element in ipairs({ ... }) do text:pushBackElement(element) end
    return put(text)
  end
  function markup(xml, onUrl) return ccui.RichText:createWithXML(xml, { KEY_FONT_FACE = "blocks.ttf", KEY_FONT_SIZE = 20 }, onUrl) end`;

/** Each part as its text and the place of its lower left corner. */
function partsOf(text) {
  text.layoutIfNeeded();
  return text.drawList.map((part) => `${part.text ?? 'node'} ${part.x},${part.y}`);
}

test('elements follow each other along the bottom of their line', async () => {
  const game = await playText(
    `${SET_UP} text = rich(0, words("ab"), words("c", 40), ccui.RichElementImage:create(0, cc.WHITE, 255, "blocks.png"))`,
  );
  expect(game.get('size(text:formatText())')).toBe('60x40');
  expect(partsOf(game.get('text'))).toEqual(['ab 0,0', 'c 20,0', 'node 40,0']);
});

test('new lines, spacing and alignment place the lines', async () => {
  const game =
    await playText(`${SET_UP} text = rich(100, words("ab\\n"), ccui.RichElementNewLine:create(0, cc.WHITE, 255), words("c"))
    text:setVerticalSpace(4):setHorizontalAlignment(cc.TEXT_ALIGNMENT_RIGHT)`);
  expect(partsOf(game.get('text'))).toEqual(['ab 80,24', 'c 90,0']);
});

test('a custom node keeps its actions through layouts, and goes with its element', async () => {
  const game = await playText(`${SET_UP} node = cc.Node:create():setContentSize(30, 50)
    node:runAction(cc.RotateBy:create(10, 90))
    text = rich(100, ccui.RichElementCustomNode:create(0, cc.WHITE, 255, node))`);
  game.step();
  game.lua('text:insertElement(words("ab"), 0)');
  game.step();
  expect(game.get('node:getPositionX() .. " " .. node:getNumberOfRunningActions() .. " " .. size(text)')).toBe(
    '20 1 100x50',
  );
  expect(game.get('size(text:removeElement(1):formatText()) .. tostring(tolua.isnull(node))')).toBe('100x20true');
  expect(() => game.lua('text:removeElement(1)')).toThrow(/index 1 is out of range/);
});

test('markup sets fonts, colours and styles, and nests', async () => {
  const game = await playText(
    `${SET_UP} text = put(markup([[a<font color="#ff8000" size="40">b<u><outline color="#00f" size="2">c</outline></u></font><br/><img src="blocks.png" width="7"/>&lt;]]))`,
  );
  const text = game.get('text');
  expect(
    partsOf(text)
      .map((part) => part.split(' ')[0])
      .sort(),
  ).toEqual(['<', 'a', 'b', 'c', 'node']);
  const [a, c] = ['a', 'c'].map((letter) => text.drawList.find((part) => part.text === letter));
  expect(a).toMatchObject({ fontSize: 20, textColor: { r: 255, g: 255, b: 255 } });
  expect(c).toMatchObject({ fontSize: 40, textColor: { r: 255, g: 128, b: 0 } });
  expect(c.style).toMatchObject({ underline: true, outline: { size: 2, color: { r: 0, b: 255 } } });
  expect(text.drawList.find((part) => part.frame).width).toBe(7);
});

test('a tap on a link calls the handler, and a drag over it does not', async () => {
  const game = await playText(`${SET_UP} put(markup([[ab<a href="item:7">cdefgh</a>]], print))`);
  await game.drive('driver.tap(10, 10) driver.drag(25, 10, 75, 10) driver.tap(30, 10)');
  expect(game.printed).toEqual(['item:7']);
});

test.each([
  ['<b>open', /truncated or damaged/],
  ['<b>'.repeat(100), /nested deeper than the limit/],
])('bad markup %# gives nil and a warning', async (xml, cause) => {
  const game = await playText(SET_UP);
  expect(game.lua('return markup(...)', xml)).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringMatching(cause)]);
});

test("a player's text stays text, in an element and escaped in markup", async () => {
  const game = await playText(SET_UP);
  const texts = fc.array(
    fc.constantFrom('<b>', '</markup>', '&amp;', '&', '"', "'", ']]>', '<!--', '你', 'a', '<img src="x"/>'),
    { minLength: 1 },
  );
  const property = fc.property(texts, (parts) => {
    const text = parts.join('');
    for (const lua of ['rich(0, words(...))', 'markup("<i>" .. ccui.RichText:escape(...) .. "</i>")']) {
      expect(partsOf(game.lua(`return ${lua}`, text))).toEqual([`${text} 0,0`]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 50 });
});

test('a rich text and its clone leave no nodes or handlers behind', async () => {
  const game = await playText(SET_UP);
  game.step();
  const before = game.runtime.stats();
  game.lua(`text = put(markup([[ab<a href="x">cd</a><img src="blocks.png"/>]], print)) copy = put(text:clone())`);
  game.step();
  expect(game.get('size(copy:formatText())')).toBe('60x20');
  game.lua('scene:removeAllChildren() markup("<")');
  game.step();
  expect(game.runtime.stats()).toEqual(before);
});
