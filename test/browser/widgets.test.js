import { expect, test } from 'vitest';
import { atlas } from '../support/assets.js';
import { expectColor, useBrowser } from '../support/browser.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE, YELLOW } from '../support/files.js';
import { csb, file, int, node, root } from '../core/studio/csb.js';
import { HELPERS } from '../core/ui/stage.js';

const { open } = useBrowser();
const CLEAR = [0, 0, 0, 0];

/** 30 by 24, with clear edges of different widths, and nine patches that each have their own colour. */
const TRIM = { left: 2, top: 4, width: 24, height: 18 };
function patch(x, y) {
  if (x < TRIM.left || x >= TRIM.left + TRIM.width || y < TRIM.top || y >= TRIM.top + TRIM.height) return CLEAR;
  return [[60, 160, 255][Math.floor(x / 10)], [60, 160, 255][Math.floor(y / 8)], 0];
}

/** The same picture four ways, in cells of 32 by 32. A rotated one is stored turned a quarter clockwise. */
const STORED = [
  (x, y) => patch(x, y),
  (x, y) => patch(y, 23 - x),
  (x, y) => patch(x + TRIM.left, y + TRIM.top),
  (x, y) => patch(y + TRIM.left, TRIM.top + TRIM.height - 1 - x),
];
const SHEET = png(128, 32, (x, y) => STORED[x >> 5](x & 31, y));
const FRAMES = `local texture = director:getTextureCache():addImage("sheet.png")
  texture:setAliasTexParameters()
  local function frame(i, rotated, trimmed)
    local rect = trimmed and cc.rect(32 * i, 0, 24, 18) or cc.rect(32 * i, 0, 30, 24)
    return cc.SpriteFrame:createWithTexture(texture, rect, rotated, trimmed and cc.p(-1, -1) or cc.p(0, 0), cc.size(30, 24))
  end
  local frames = { frame(0, false, false), frame(1, true, false), frame(2, false, true), frame(3, true, true) }
  for i, each in ipairs(frames) do cc.SpriteFrameCache:getInstance():addSpriteFrame(each, "frame" .. i) end`;

test('plain, rotated and trimmed frames give the same pixels when nine-sliced, flipped and cut off', async () => {
  const game = await open(
    `${HELPERS} ${FRAMES}
    for i, each in ipairs(frames) do
      local x = 100 * i - 50
      put(ccui.Scale9Sprite:createWithSpriteFrame(each), x, 40):setContentSize(80, 56)
      put(ccui.Scale9Sprite:createWithSpriteFrame(each), x, 110):setContentSize(80, 56):setFlippedX(true):setFlippedY(true)
      put(ccui.LoadingBar:create("frame" .. i, ccui.TextureResType.plistType, 50), x - 20, 170)
      put(ccui.LoadingBar:create("frame" .. i, ccui.TextureResType.plistType, 50), x + 20, 170):setDirection(1)
    end`,
    { 'res/sheet.png': SHEET },
    { width: 400 },
  );
  const { at } = await game.look();
  const column = (i) =>
    Array.from({ length: 100 * 200 }, (_, n) => at(100 * i + (n % 100), Math.floor(n / 100)).join());
  const plain = column(0);
  for (const i of [1, 2, 3]) expect(column(i).filter((pixel, n) => pixel !== plain[n])).toEqual([]);

  // The sprite spans x 10 to 90 and y 12 to 68. Its caps keep their 10 by 8, less the clear edges.
  expect([11, 12, 19, 20, 79, 80, 85, 86].map((x) => at(x, 40)[0])).toEqual([0, 60, 60, 160, 160, 255, 255, 0]);
  expect([13, 14, 19, 20, 59, 60, 63, 64].map((y) => at(50, y)[1])).toEqual([0, 255, 255, 160, 160, 60, 60, 0]);
  expect([at(15, 84 + 3), at(85, 133)]).toEqual([
    [255, 60, 0],
    [60, 255, 0],
  ]);
  expect([20, 29, 30, 69, 70, 77].map((x) => at(x, 170)[0])).toEqual([60, 160, 0, 0, 160, 60]);
});

test('a real mouse presses a button, toggles a check box, picks a menu item and moves a slider', async () => {
  const game = await open(
    `${HELPERS}
    b = put(ccui.Button:create("red.png", "green.png"), 30, 30):addClickEventListener(function() note("click") end)
    put(ccui.CheckBox:create("red.png", "mark.png"), 100, 30)
    put(cc.Menu:create(cc.MenuItemImage:create("green.png"):registerScriptTapHandler(function() note("item") end)), 170, 30)
    slider = put(ccui.Slider:create("red.png", "mark.png"), 100, 120):loadProgressBarTexture("green.png")
    slider:ignoreContentAdaptWithSize(false):setContentSize(160, 20)`,
    { 'res/red.png': png(40, 40, RED), 'res/green.png': png(40, 40, GREEN), 'res/mark.png': png(10, 10, BLUE) },
  );
  const { mouse } = game.page;
  await game.step();
  await mouse.move(30, 170);
  await mouse.down();
  expectColor((await game.look()).at(30, 30), GREEN);
  await mouse.up();
  await game.click(100, 30);
  await game.click(170, 30);
  await mouse.move(30, 80);
  await mouse.down();
  await mouse.move(140, 20, { steps: 3 });
  await mouse.up();

  const { at } = await game.look();
  expect([await game.get('log'), await game.get('slider:getPercent()')]).toEqual([['click', 'item'], 75]);
  expect([at(30, 30), at(100, 30), at(85, 30)]).toEqual([RED, BLUE, RED]);
  expect([at(100, 120), at(140, 120), at(170, 120)]).toEqual([GREEN, BLUE, RED]);

  await game.lua('b:setEnabled(false)');
  const [r, g, b] = (await game.look()).at(30, 30);
  expect([g, b, r > 30 && r < 100]).toEqual([r, r, true]);
});

test('a panel paints its background, and clips what it holds but not what follows', async () => {
  const game = await open(`${HELPERS}
    local panel = put(box(100, 100), 20, 20):setClippingEnabled(true):setBackGroundColorType(2)
    panel:setBackGroundColor(cc.c3b(255, 0, 0), cc.c3b(0, 0, 255))
    put(box(100, 20), 50, 40, panel):setBackGroundColorType(1):setBackGroundColor(cc.c3b(0, 255, 0))
    put(box(20, 20), 150, 150):setBackGroundColorType(1):setBackGroundColorOpacity(128)`);
  const { at } = await game.look();
  expectColor(at(30, 119), RED);
  expectColor(at(30, 20), BLUE);
  expect([at(119, 70), at(120, 70)]).toEqual([GREEN, BLACK]);
  expectColor(at(160, 160), [128, 128, 128]);
});

test('a real drag that starts on a button scrolls its list, and so does the wheel', async () => {
  const game = await open(
    `${HELPERS}
    list = put(ccui.ListView:create(), 50, 50):setContentSize(100, 100):setInertiaScrollEnabled(false)
    list:setScrollBarAutoHideEnabled(false):setScrollBarColor(cc.c3b(255, 255, 255)):setScrollBarOpacity(255)
    for i, color in ipairs({ { r = 255 }, { g = 255 }, { b = 255 }, { r = 255, g = 255 } }) do
      list:pushBackCustomItem(button(i):setColor(color))
    end`,
    { 'res/wide.png': png(100, 50) },
  );
  const { mouse } = game.page;
  const stripes = async () =>
    [155, 145, 55, 45].map(
      (
        (picture) => (y) =>
          picture.at(60, y)
      )(await game.look()),
    );
  expect(await stripes()).toEqual([BLACK, RED, GREEN, BLACK]);
  expect((await game.look()).at(130, 120)).toEqual(WHITE);

  await mouse.move(70, 130);
  await mouse.down();
  await mouse.move(70, 80, { steps: 5 });
  await mouse.up();
  expect(await stripes()).toEqual([BLACK, GREEN, BLUE, BLACK]);

  await mouse.wheel(0, 300);
  await expect.poll(() => game.step(20).then(stripes), { timeout: 10_000 }).toEqual([BLACK, BLUE, YELLOW, BLACK]);
  const { at } = await game.look();
  expect([at(130, 120), at(130, 80)]).toEqual([BLUE, WHITE]);
  await game.click(70, 170);
  await game.click(70, 70);
  expect(await game.get('log')).toEqual(['4']);
});

test('a real finger taps a cell of a table, and swipes a page', async () => {
  const game = await open(
    `${HELPERS}
    local function fill(width, height, color) return box(width, height):setBackGroundColorType(1):setBackGroundColor(color) end
    local view = put(cc.TableView:create(cc.size(200, 100)), 0, 100):setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN)
    view:registerScriptHandler(function() return 9 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    view:registerScriptHandler(function() return 200, 40 end, cc.TABLECELL_SIZE_FOR_INDEX)
    view:registerScriptHandler(function() return cc.TableViewCell:create():addChild(fill(200, 40, { b = 255 })) end, cc.TABLECELL_AT_INDEX)
    view:registerScriptHandler(function(_, cell) cell:getChildren()[1]:setColor({}) note(cell:getIdx()) end, cc.TABLECELL_TOUCHED)
    local pages = put(ccui.PageView:create(), 0, 0):setContentSize(200, 80):setIndicatorEnabled(true)
    pages:addPage(fill(200, 80, { r = 255 })):addPage(fill(200, 80, { g = 255 })):setIndicatorPosition(cc.p(100, 40))`,
    {},
    { context: { hasTouch: true } },
  );
  await game.step();
  await game.page.touchscreen.tap(100, 60);
  const device = await game.page.context().newCDPSession(game.page);
  for (const [type, x] of [['touchStart', 190], ['touchMove', 120], ['touchMove', 40], ['touchEnd']]) {
    await device.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y: 160 }] : [] });
    await game.step();
  }
  await game.step(40);
  const { at } = await game.look();
  expect(await game.get('log')).toEqual(['1']);
  expect([at(100, 180), at(100, 140), at(100, 105), at(100, 95)]).toEqual([BLUE, BLACK, BLUE, BLACK]);
  expect([at(5, 40), at(195, 40), at(127, 56)]).toEqual([GREEN, GREEN, [100, 100, 255]]);
});

test("a skeleton draws its bones' skins by the bones' local Z, whatever their depth", async () => {
  const bone = (localZ, image, at, ...bones) =>
    node('BoneNode', { at, slots: { 3: int(localZ) } }, {}, [node('Sprite', {}, { 1: file(image) }), ...bones]);
  const bones = [bone(1, 'red.png', [0, 0], bone(3, 'blue.png', [40, 0])), bone(2, 'green.png', [20, 0])];
  const game = await open('scene:addChild(cc.CSLoader:createNode("hero.csb"))', {
    'res/hero.csb': csb(root(node('SkeletonNode', { at: [100, 0] }, {}, bones))),
    'res/red.png': png(60, 20, RED),
    'res/green.png': png(60, 20, GREEN),
    'res/blue.png': png(60, 20, BLUE),
  });
  const screen = await game.look();
  expectColor(screen.at(110, 10), RED);
  expectColor(screen.at(130, 10), GREEN);
  expectColor(screen.at(150, 10), BLUE);
});

test('a .9.png loses its border and stretches where that marks, loose or turned in an atlas', async () => {
  // Within the border it is 10 by 8, and the green patch is what stretches.
  const marked = (x, y) => {
    const [across, down] = [x === 2 || x === 3, y >= 5 && y <= 7];
    if (x === 0 || y === 0 || x === 11 || y === 9) return (y === 0 && across) || (x === 0 && down) ? BLACK : CLEAR;
    return across && down ? GREEN : RED;
  };
  const game = await open(
    `cc.SpriteFrameCache:getInstance():addSpriteFrames("sheet.plist")
    panels = { ccui.Scale9Sprite:create("loose.9.png"), ccui.Scale9Sprite:createWithSpriteFrameName("turned.9.png") }
    width = panels[1]:getContentSize().width
    for i, panel in ipairs(panels) do scene:addChild(panel:setContentSize(80, 80):setPosition(100 * i - 50, 50)) end`,
    {
      'res/loose.9.png': png(12, 10, marked),
      'res/sheet.png': png(10, 12, (x, y) => marked(y, 9 - x)),
      'res/sheet.plist': atlas('sheet.png', { 'turned.9.png': { rect: [0, 0, 12, 10], rotated: true } }),
    },
  );
  await game.step();
  const seen = await game.look();
  const centre = { x: 1, y: 4, width: 2, height: 3 };
  expect(await game.get('{ width, panels[1]:getCapInsets(), panels[2]:getCapInsets() }')).toEqual([10, centre, centre]);
  for (const x of [50, 150]) {
    expectColor(seen.at(x, 50), GREEN);
    expectColor(seen.at(x + 36, 50), RED);
  }
});
