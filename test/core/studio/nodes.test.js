import { expect, test } from 'vitest';
import { atlas, plist } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { FONTS } from '../../support/fonts.js';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';
import { particlePlist } from '../effects/particle-files.js';
import { byte, csb, file, float, frame, HELPERS, int, node, root } from './csb.js';

const ART = {
  ...FONTS,
  'res/a.png': png(40, 20),
  'res/b.png': png(10, 10),
  'res/ui.png': png(32, 32),
  'res/ui.plist': atlas('ui.png', { 'coin.png': { rect: [0, 0, 16, 8] } }),
};
const load = (nodes, files = {}, options = {}) =>
  play(`${HELPERS} open("ui.csb")`, { ...ART, 'res/ui.csb': csb(root(...nodes), options), ...files });
/** The results of some methods of the node named `it`. */
const ask = (game, ...methods) => game.get(`{ ${methods.map((method) => `find("it"):${method}`).join(', ')} }`);

test('a node has its position, its appearance, its tags and its user data', async () => {
  const slots = {
    2: float(10, 20),
    3: int(-3),
    4: byte(0),
    5: byte(128),
    8: float(2, 3),
    10: byte(255, 1, 2, 3),
    17: '金币',
  };
  const game = await load([node('SingleNode', { name: 'it', tag: 7, action: -99, at: [5, 6], slots })]);
  expect(ask(game, 'getTag()', 'getPositionX()', 'getPositionY()', 'getScaleX()', 'getScaleY()')).toEqual([
    7, 5, 6, 2, 3,
  ]);
  expect(ask(game, 'getRotationSkewX()', 'getRotationSkewY()', 'getLocalZOrder()')).toEqual([10, 20, -3]);
  expect(ask(game, 'isVisible()', 'getOpacity()', 'getColor()')).toEqual([false, 128, { r: 1, g: 2, b: 3 }]);
  const data = 'getComponent("ComExtensionData")';
  expect(ask(game, `${data}:getActionTag()`, `${data}:getCustomProperty()`)).toEqual([-99, '金币']);
  expect(game.get('root:getContentSize()')).toEqual({ width: 480, height: 320 });
});

test('a sprite takes the size of its file, or of its frame, whether or not the file lists the atlas', async () => {
  const sprites = [
    node(
      'Sprite',
      { name: 'it', size: [1, 1], anchor: [0.5, 0.5], slots: { 12: byte(1) } },
      { 1: file('a.png'), 2: int(770, 1) },
    ),
    node('Sprite', { name: 'coin' }, { 1: frame('coin.png', 'ui.plist'), 2: int(770, 771) }),
  ];
  for (const atlases of [['ui.plist'], []]) {
    const game = await load(sprites, {}, { atlases });
    expect(game.get('{ box("it"), box("coin") }')).toEqual([
      [-20, -10, 40, 20],
      [0, 0, 16, 8],
    ]);
    expect(ask(game, 'isFlippedX()', 'getBlendFunc()')).toEqual([true, { src: 770, dst: 1 }]);
    expect(game.get('find("coin"):getBlendFunc()')).toEqual({ src: 1, dst: 771 });
    expect(game.warnings).toEqual([]);
  }
});

test('stray bytes in place of a blend leave the ordinary one', async () => {
  const game = await load([node('Sprite', { name: 'it' }, { 1: file('a.png'), 2: int(1_234_567_890, 32_767) })]);
  expect(ask(game, 'getBlendFunc()')).toEqual([{ src: 1, dst: 771 }]);
});

test('a missing image is named once, and its node keeps its size and draws nothing', async () => {
  const lost = { 1: file('gone.png') };
  const game = await load([node('Sprite', { name: 'it', size: [30, 30] }, lost), node('ImageView', {}, lost)]);
  game.lua('cc.CSLoader:createNode("ui.csb")');
  game.step(2);
  expect(game.warnings).toEqual([expect.stringContaining('"ui.csb" uses "gone.png", which cannot be found')]);
  expect(game.get('box("it")')).toEqual([0, 0, 30, 30]);
  expect(game.get('driver.stats().quads')).toBe(0);
});

test('a button is sliced and titled, and its callback can be bound by name', async () => {
  const base = { name: 'it', at: [100, 100], size: [1, 1], slots: { 15: byte(1), 18: 'Click', 19: 'onBuy' } };
  const own = {
    1: file('a.png'),
    4: file('blocks.ttf'),
    5: 'AV',
    7: int(14),
    8: byte(255, 9, 8, 7),
    9: float(4, 4, 8, 8),
    10: float(120, 50),
    11: byte(1),
  };
  const game = await play(
    `${HELPERS} local handlers = { onBuy = function(sender) print("bought", sender:getName()) end }
    root = cc.CSLoader:createNode("ui.csb", function(node)
      print(node:getName())
      if node.getCallbackType and node:getCallbackType() == "Click" then
        node:addClickEventListener(handlers[node:getCallbackName()])
      end
    end)
    scene:addChild(root)`,
    { ...ART, 'res/ui.csb': csb(root(node('SingleNode', { name: 'shop' }, {}, [node('Button', base, own)]))) },
  );
  await game.drive('driver.wait(1) driver.tap(215, 145)');
  expect(game.printed).toEqual(['it', 'shop', 'bought\tit']);
  expect(ask(game, 'getTitleText()', 'getTitleFontName()', 'getTitleFontSize()')).toEqual(['AV', 'blocks.ttf', 14]);
  expect(ask(game, 'getTitleColor().r', 'getCapInsetsNormalRenderer().width')).toEqual([9, 8]);
});

test.each([
  [
    'TextButton',
    { 1: file('a.png'), 12: byte(0) },
    ['isEnabled()', 'isBright()', 'getContentSize().width'],
    [false, false, 60],
  ],
  ['CheckBox', { 1: file('a.png'), 3: file('b.png') }, ['isSelected()', 'getCrossNormalFile().file'], [true, 'b.png']],
  ['CheckBox', { 6: byte(0) }, ['isSelected()'], [false]],
  ['ImageView', { 1: frame('coin.png', 'ui.plist') }, ['getRenderFile().type', 'getContentSize().width'], [1, 60]],
  ['LoadingBar', { 1: file('a.png'), 3: int(1) }, ['getPercent()', 'getDirection()'], [80, 1]],
  [
    'Slider',
    { 1: file('a.png'), 2: file('b.png'), 6: int(25) },
    ['getPercent()', 'getBallNormalFile().file'],
    [25, 'b.png'],
  ],
  ['Text', { 1: file('blocks.ttf'), 3: int(20), 4: 'AA' }, ['getString()', 'getContentSize().width'], ['AA', 40]],
  [
    'Text',
    { 3: int(20), 4: 'AA', 7: int(2), 8: int(1), 10: byte(1), 11: byte(1), 12: byte(255, 5, 0, 0), 13: int(3) },
    ['getContentSize().width', 'getTextHorizontalAlignment()', 'getTextVerticalAlignment()', 'getOutlineSize()'],
    [60, 2, 1, 3],
  ],
  [
    'TextField',
    { 3: int(16), 4: 'abc', 5: 'name', 6: byte(1), 7: '*', 8: byte(1), 9: int(5) },
    ['getString()', 'getPlaceHolder()', 'getVirtualRenderer():getString()', 'getMaxLength()', 'getContentSize().width'],
    ['abc', 'name', '***', 5, 60],
  ],
  [
    'TextAtlas',
    { 1: file('a.png'), 2: '102', 3: '0', 4: int(10), 5: int(20) },
    ['getString()', 'getContentSize().width'],
    ['102', 30],
  ],
  ['LabelBMFont', { 1: file('blocks.fnt'), 2: 'AB' }, ['getString()', 'getContentSize().height'], ['AB', 16]],
  [
    'Panel',
    { 1: file('a.png'), 2: byte(1), 3: byte(255, 4, 5, 6), 6: int(1), 7: byte(102) },
    [
      'isClippingEnabled()',
      'getBackGroundColor().g',
      'getBackGroundColorType()',
      'getBackGroundColorOpacity()',
      'getRenderFile().file',
    ],
    [true, 5, 1, 102, 'a.png'],
  ],
  [
    'ScrollView',
    { 12: float(200, 10), 13: int(2), 14: byte(1), 15: byte(0) },
    ['getInnerContainerSize()', 'getDirection()', 'isBounceEnabled()', 'isScrollBarEnabled()'],
    [{ width: 200, height: 30 }, 2, true, false],
  ],
])('a %s has its settings (%#)', async (className, own, methods, expected) => {
  const game = await load([node(className, { name: 'it', size: [60, 30] }, own)]);
  expect(ask(game, ...methods)).toEqual(expected);
  expect(game.warnings).toEqual([]);
});

test("a list's widgets are its items, and a page view's panels its pages", async () => {
  const rows = ['one', 'two'].map((name) => node('Panel', { name, size: [20, 10] }));
  const stray = node('Sprite');
  const game = await load([
    node('ListView', { name: 'it', size: [100, 100] }, { 15: int(5), 16: 'Vertical', 17: 'Align_Right' }, [
      ...rows,
      stray,
    ]),
    node('PageView', { name: 'pages', size: [50, 50] }, {}, [node('Panel'), node('Button'), node('Panel')]),
  ]);
  game.step(2);
  expect(game.get('{ box("one"), box("two") }')).toEqual([
    [80, 90, 20, 10],
    [80, 75, 20, 10],
  ]);
  expect(game.get('#find("pages"):getItems()')).toBe(2);
});

test('a tab control shows the panel of the header that is tapped', async () => {
  const tab = (title) => ({
    0: node('TabHeader', { slots: { 15: byte(1) } }, { 2: int(12), 3: title, 5: file('a.png') })[2][0],
    1: node('Panel', { name: title }),
  });
  const own = { 1: int(1), 2: int(40), 3: int(20), 5: int(1), 6: byte(1), 7: [tab('bag'), tab('shop')] };
  const game = await load([node('TabControl', { name: 'it', size: [200, 100] }, own)]);
  const shown = () => ask(game, 'getTabContainer(0):isVisible()', 'getTabContainer(1):isVisible()');
  expect(shown()).toEqual([false, true]);
  expect(ask(game, 'getTabHeader(1):getTitleText()', 'getTabContainer(1):getBoundingBox()')).toEqual([
    'shop',
    { x: 40, y: 0, width: 160, height: 100 },
  ]);
  await game.drive('find("it"):setTabChangedEventListener(print) driver.wait(1) driver.tap(20, 90) driver.tap(20, 90)');
  expect([game.printed, shown()]).toEqual([['0\t0'], [true, false]]);
  expect(ask(game, 'clone():getTabCount()', 'removeTab(0):getTabCount()', 'getSelectedTabIndex()')).toEqual([2, 1, -1]);
});

test('particles that the editor gives the ordinary blend fade with their alpha', async () => {
  const fire = particlePlist({
    textureFileName: 'b.png',
    startColorAlpha: 0.5,
    blendFuncSource: 770,
    blendFuncDestination: 1,
  });
  const game = await load([node('Particle', { name: 'it' }, { 1: file('fire.plist'), 2: int(1, 771) })], {
    'res/fire.plist': fire,
  });
  game.step();
  game.lua('find("it"):setPosition(50, 50):addParticles(1)');
  expect(drawnQuads(game).map(({ corners }) => corners[0].color)).toEqual([0x7f7f7f7f]);
});

test('particles, tile maps and sounds load, and a missing one leaves a plain node', async () => {
  const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">
    <tileset firstgid="1" name="t" tilewidth="10" tileheight="10"><image source="b.png" width="10" height="10"/></tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`;
  const game = await load(
    [
      node('Particle', { name: 'it' }, { 1: file('fire.plist') }),
      node('GameMap', { name: 'map' }, { 1: file('map.tmx') }),
      node('GameMap', { name: 'lost' }, { 1: file('lost.tmx') }),
      node('SimpleAudio', { name: 'sound' }, { 3: byte(1), 5: file('hum.mp3') }),
    ],
    { 'res/fire.plist': plist({ maxParticles: 9, textureFileName: 'b.png' }), 'res/map.tmx': map },
  );
  expect(ask(game, 'getTotalParticles()', 'getPositionType()')).toEqual([9, 2]);
  expect(game.get('tolua.type(find("it"))')).toBe('cc.ParticleSystemQuad');
  expect(game.get('{ box("map"), tolua.type(find("lost")) }')).toEqual([[0, 0, 20, 10], 'cc.Node']);
  game.lua('sound = find("sound"):getComponent("playable_extension")');
  expect(game.get('{ sound:getFile(), sound:isLoop() }')).toEqual(['hum.mp3', true]);
  game.lua('sound:stopEffect(0):setEffectsVolume(0.5)');
  expect(game.get('cc.SimpleAudioEngine:getInstance():getEffectsVolume()')).toBe(0.5);
});

test('createNodeWithVisibleSize applies percentages, edges and stretching', async () => {
  const rules = (name, layout) => node('Panel', { name, size: [20, 10], slots: { 20: layout } });
  const nodes = root(
    rules('middle', {
      0: byte(1),
      1: byte(1),
      2: float(0.5),
      3: float(0.25),
      4: byte(1),
      6: float(0.125),
      7: float(NaN),
    }),
    rules('corner', { 10: 'RightEdge', 11: 'TopEdge', 13: float(4), 14: float(6) }),
    rules('bar', { 8: byte(1), 10: 'BothEdge', 12: float(30), 13: float(50) }),
  );
  const game = await play(`${HELPERS} root = cc.CSLoader:createNodeWithVisibleSize("ui.csb")`, {
    'res/ui.csb': csb(nodes),
  });
  expect(game.get('{ box("middle"), box("corner"), box("bar") }')).toEqual([
    [480, 160, 120, 10],
    [936, 624, 20, 10],
    [30, 0, 880, 10],
  ]);
});

test('a skeleton finds its bones and changes their skins', async () => {
  const skins = ['sword', 'axe'].map((name) => node('Sprite', { name }, { 1: file('b.png') }));
  const hand = node('BoneNode', { name: 'hand' }, { 2: int(1, 1) }, skins);
  const game = await load([node('SkeletonNode', { name: 'it' }, {}, [node('BoneNode', { name: 'arm' }, {}, [hand])])]);
  game.lua('find("it"):addSkinGroup("angry", { hand = "axe" }):changeSkins("angry")');
  game.step(2);
  expect(ask(game, 'getBoneNode("hand"):getVisibleSkins()[1]:getName()', 'getAllSubBones()[2]:getName()')).toEqual([
    'axe',
    'hand',
  ]);
  expect(game.get('{ driver.stats().quads, find("axe"):getBlendFunc().dst }')).toEqual([1, 1]);
});

test('a node owns one component of each name', async () => {
  const game = await play(`node = cc.Node:create() part = cc.Component:create():setName("x") local _ = cc.PhysicsBody`);
  expect(game.get('{ node:addComponent(part), node:addComponent(cc.Component:create():setName("x")) }')).toEqual([
    true,
    false,
  ]);
  expect(game.get('node:getComponent("x") == part and part:getOwner() == node')).toBe(true);
  expect(game.get('{ node:removeComponent("x"), node:removeComponent(part), node:addComponent(part) }')).toEqual([
    true,
    false,
    true,
  ]);
  game.step();
  expect(game.get('tolua.isnull(part)')).toBe(true);
});
