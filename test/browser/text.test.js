import { describe, expect, test } from 'vitest';
import { expectColor, useBrowser } from '../support/browser.js';
import { BLACK, BLUE, GREEN, RED, WHITE } from '../support/files.js';
import { blockFont, FONTS, TEXT_HELPERS } from '../support/fonts.js';
import { playText } from '../core/text/support.js';

const browser = useBrowser();
const open = (main, options) => browser.open(TEXT_HELPERS + main, FONTS, options);

/** How many pixels of a square have some red. */
function inkIn(picture, left, bottom, side) {
  const points = Array.from({ length: side * side }, (_, i) => [left + (i % side), bottom + Math.floor(i / side)]);
  return points.filter(([x, y]) => picture.at(x, y)[0] > 60).length;
}

// At size 50, the block font's `A` is ink from (5, 10) to (45, 40) of its label.
describe('labels', () => {
  test('a TTF label measures the same as headless, also with characters that its font lacks', async () => {
    const sizes =
      'size(ttf("AV abc 你好 Ж中🎉", 23)) .. size(ttf("ab 你好，世界。中文 wrap here", 17, cc.size(70, 0)):enableBold())';
    expect(await (await open('')).get(sizes)).toBe((await playText()).get(sizes));
  });

  test('text colour, node colour, opacity, outline, shadow, glow and underline show', async () => {
    const game = await open(`
      put(ttf("A", 50)):setTextColor(cc.c4b(255, 255, 0, 255)):setColor(cc.c3b(0, 255, 255))
      put(ttf("A", 50), 60, 0):setOpacity(128)
      put(ttf("A", 50), 10, 60):enableOutline(cc.c4b(255, 0, 0, 255), 4):enableShadow(cc.c4b(0, 0, 255, 255), cc.size(20, 0), 8)
      put(ttf("A", 50), 120, 60):enableGlow(cc.c4b(255, 0, 0, 255))
      put(ttf("A", 50), 0, 140):enableUnderline()
      put(ttf("A", 50), 100, 140):enableItalics()`);
    const { at } = await game.look();
    expect([at(25, 25), at(2, 25)]).toEqual([GREEN, BLACK]);
    expectColor(at(85, 25), [128, 128, 128]);
    expect([at(35, 90), at(12, 90), at(57, 90), at(70, 90), at(82, 90)]).toEqual([WHITE, RED, RED, BLUE, BLACK]);
    expect([at(124, 85)[0] > 60, at(119, 85)[0] < 5]).toEqual([true, true]);
    expect([at(25, 143), at(25, 147)]).toEqual([WHITE, BLACK]);
    expect([at(109, 151), at(107, 178), at(149, 178)]).toEqual([WHITE, BLACK, WHITE]);
  });

  test('bitmap glyphs, moved letters and clamped text land where they should', async () => {
    const game = await open(`
      put(cc.Label:createWithBMFont("blocks.fnt", "AB")):setTextColor(cc.c4b(0, 0, 0, 255))
      put(cc.LabelAtlas:create("10", "blocks.png", 10, 10, 48), 50, 0)
      put(ttf("AA", 50), 0, 50):getLetter(1):setPosition(150, 25):setColor(cc.c3b(0, 0, 255))
      put(ttf("AA", 50, cc.size(70, 50)), 0, 120):enableWrap(false):setOverflow(cc.LabelOverflow.CLAMP)`);
    const { at } = await game.look();
    expect([at(0, 8), at(1, 4), at(5, 13), at(5, 14), at(14, 8)]).toEqual([BLACK, RED, RED, BLACK, GREEN]);
    expect([at(55, 5), at(65, 5)]).toEqual([GREEN, RED]);
    expect([at(25, 75), at(75, 75), at(150, 75)]).toEqual([WHITE, BLACK, BLUE]);
    expect([at(25, 145), at(69, 145)]).toEqual([WHITE, BLACK]);
  });

  test.each([
    ['a high-DPI screen', '', 2, 1],
    [
      'a design size that is scaled up',
      'director:getOpenGLView():setDesignResolutionSize(100, 100, cc.ResolutionPolicy.SHOW_ALL)',
      1,
      1,
    ],
    ['a node that is scaled up', '', 1, 2],
  ])('edges are sharp to the device pixel with %s', async (_, setUp, deviceScaleFactor, scale) => {
    const game = await open(`${setUp} put(ttf("A", 50), 0.2, 0.2):setScale(${scale})`, {
      context: { deviceScaleFactor },
    });
    const { at } = await game.look();
    expect([at(9, 50), at(10, 50), at(89, 50), at(90, 50), at(50, 19), at(50, 20)]).toEqual([
      BLACK,
      WHITE,
      WHITE,
      BLACK,
      BLACK,
      WHITE,
    ]);
  });

  test('a system font shows, stands in for what a font file lacks, and new glyphs reach a page already drawn', async () => {
    const game = await open('put(cc.Label:createWithSystemFont("H", "Arial", 50)) label = put(ttf("a", 50), 100, 0)');
    expect(inkIn(await game.look(), 0, 0, 60)).toBeGreaterThan(200);
    await game.lua('label:setString("Q") put(ttf("\\255", 50), 0, 100)');
    const picture = await game.look();
    expect(inkIn(picture, 100, 0, 60)).toBeGreaterThan(200);
    expect(picture.at(119, 27)).toEqual(BLACK);
    expect([picture.at(25, 120), picture.at(25, 130)]).toEqual([WHITE, BLACK]);
  });

  test('a colour emoji keeps its colours under a text colour, and casts a plain shadow', async () => {
    const game = await open('');
    await game.page.evaluate(
      async (bytes) => {
        document.fonts.add(await new FontFace('Colours', Uint8Array.from(bytes)).load());
      },
      [...blockFont()],
    );
    await game.lua(`put(cc.Label:createWithSystemFont("A😀", "Colours", 50))
      :setTextColor(cc.c4b(0, 255, 0, 255)):enableShadow(cc.c4b(0, 0, 255, 255), cc.size(0, 50))`);
    const { at } = await game.look();
    expect([at(25, 25), at(75, 25), at(75, 75)]).toEqual([GREEN, RED, BLUE]);
    await game.lua('put(ttf("A😀", 50), 0, 120):setTextColor(cc.c4b(0, 255, 0, 255))');
    const fromFile = await game.look();
    expect([fromFile.at(25, 145), fromFile.at(75, 145)]).toEqual([GREEN, RED]);
  });

  test('text that does not change survives the refilling of the atlas', async () => {
    const game = await open('put(ttf("A", 50)) big = put(ttf("AV你好", 300), 0, 100):setOpacity(0)');
    for (let size = 300; size < 384; size += 3) {
      await game.lua(`big:setSystemFontSize(${size})`);
      await game.step();
    }
    expect(
      await game.page.evaluate(
        () => [...window.runtime.engine.services.values()].find((each) => 'pageCount' in each).generation,
      ),
    ).toBeGreaterThan(0);
    const { at } = await game.look();
    expect([at(4, 25), at(5, 25), at(44, 39), at(45, 39)]).toEqual([BLACK, WHITE, WHITE, BLACK]);
  });
});

describe('text input', () => {
  const BOX = `box = put(ccui.EditBox:create(cc.size(160, 40), "blocks.png"), 20, 100):setFont("blocks.ttf", 20)
    box:registerScriptEditBoxHandler(function(event, sender) print(event .. " " .. sender:getText()) end) `;

  async function editing(setUp = '', options = {}) {
    const game = await open(BOX + setUp, options);
    await game.step();
    await game.click(100, 120);
    return game;
  }

  test('real keys edit the box through an input that lies over it, and the game hears none of them', async () => {
    const game = await editing(`local keys = cc.EventListenerKeyboard:create()
      keys:registerScriptHandler(function() print("key") end, cc.Handler.EVENT_KEYBOARD_RELEASED)
      scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, scene)`);
    expect(await game.page.locator('input').boundingBox()).toEqual({ x: 25, y: 60, width: 150, height: 40 });
    await game.page.keyboard.type('<b>ac');
    await game.page.keyboard.press('ArrowLeft');
    await game.page.keyboard.type('b');
    await game.page.keyboard.press('Enter');
    await game.step();
    expect(game.printed).toEqual(['began ', 'changed <b>abc', 'ended <b>abc', 'return <b>abc']);
    expect(await game.page.locator('input').count()).toBe(0);
  });

  test('a tap gives the focus before any frame has passed', async () => {
    const game = await open(BOX, { context: { hasTouch: true } });
    await game.step();
    await game.page.touchscreen.tap(100, 80);
    expect(await game.page.evaluate(() => document.activeElement.tagName)).toBe('INPUT');
    await game.step();
    expect(game.printed).toEqual(['began ']);
  });

  test('Tab goes to the field below, past one that is hidden, and Shift+Tab back', async () => {
    const game =
      await editing(`local function field(y) return put(ccui.EditBox:create(cc.size(160, 30), "blocks.png"), 20, y) end
      last, hidden = field(10), field(50):setVisible(false)`);
    for (const key of ['a', 'Tab', 'b', 'Shift+Tab', 'c']) {
      await game.page.keyboard.press(key);
      await game.step();
    }
    expect(await game.get('{ box:getText(), last:getText(), hidden:getText() }')).toEqual(['ac', 'b', '']);
  });

  test('the canvas moves up while a keyboard would cover the field', async () => {
    const game = await editing();
    const tops = () =>
      Promise.all(['canvas', 'input'].map(async (tag) => (await game.page.locator(tag).boundingBox()).y));
    await game.page.evaluate(() => Object.defineProperty(visualViewport, 'height', { value: 78 }));
    await game.step(3);
    expect(await tops()).toEqual([-30, 30]);
    await game.page.keyboard.press('Enter');
    expect((await game.page.locator('canvas').boundingBox()).y).toBe(0);
  });

  test('a composition is neither reported nor cut until it is committed, and its Enter does not submit', async () => {
    const game = await editing('box:setMaxLength(2)');
    const ime = await game.page.context().newCDPSession(game.page);
    await ime.send('Input.imeSetComposition', { text: 'nihaoshi', selectionStart: 8, selectionEnd: 8 });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await game.step();
    expect([await game.page.inputValue('input'), game.printed]).toEqual(['nihaoshi', ['began ']]);
    await ime.send('Input.insertText', { text: '你好世' });
    await game.step();
    expect([await game.page.inputValue('input'), game.printed]).toEqual(['你好', ['began ', 'changed 你好']]);
  });

  test('a paste is cut to the limit, and a click elsewhere ends the editing and draws the text', async () => {
    const game = await editing('box:setMaxLength(4)', {
      context: { permissions: ['clipboard-read', 'clipboard-write'] },
    });
    await game.page.evaluate(() => navigator.clipboard.writeText('你好\n世界，'));
    await game.page.keyboard.press('Control+V');
    expect((await game.look()).at(35, 120)).toEqual(RED);
    await game.click(100, 20);
    await game.step();
    expect(game.printed).toEqual(['began ', 'changed 你好 世', 'ended 你好 世', 'return 你好 世']);
    expect((await game.look()).at(35, 120)).toEqual(WHITE);
  });

  test('a password box is a password input, follows setText, and goes when its node does', async () => {
    const game = await editing('box:setInputFlag(cc.EDITBOX_INPUT_FLAG_PASSWORD)');
    await game.lua('box:setText("set")');
    expect(await game.page.inputValue('input[type=password]')).toBe('set');
    await game.lua('box:removeFromParent()');
    await game.step();
    expect(await game.page.locator('input').count()).toBe(0);
  });

  test('a finger gives a TextField the focus within the tap itself', async () => {
    const game = await open('field = put(ccui.TextField:create("name", "blocks.ttf", 20), 20, 100)', {
      context: { hasTouch: true },
    });
    await game.step();
    const touch = await game.page.context().newCDPSession(game.page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 30, y: 90 }] });
    await game.step();
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await game.page.waitForSelector('input:focus');
    await game.page.keyboard.type('abc');
    await game.step();
    expect(await game.get('field:getString() .. size(field)')).toBe('abc30x20');
  });
});
