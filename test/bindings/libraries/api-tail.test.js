import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const CARD = 'card = cc.Node:create():setContentSize(100, 60):setAnchorPoint(0.5, 0.5) scene:addChild(card) ';
const near = (object) => Object.fromEntries(Object.entries(object).map(([key, n]) => [key, expect.closeTo(n, 3)]));

test.each([
  ['card:setRotation3D(cc.vec3(0, 60, 0))', { width: 50, height: 60 }],
  ['card:setRotation3D(cc.vec3(60, 0, 90))', { width: 30, height: 100 }],
  ['card:runAction(cc.RotateBy:create(0.1, cc.vec3(0, -60, 0)):reverse())', { width: 50, height: 60 }],
  ['card:runAction(cc.RotateTo:create(0.1, cc.vec3(300, 0, 0)))', { width: 100, height: 30 }],
  ['card:runAction(cc.OrbitCamera:create(0.1, 1, 0, 0, 60, 0, 0))', { width: 50, height: 60 }],
  ['card:runAction(cc.OrbitCamera:create(0.1, 1, 0, 60, -60, 90, 0):reverse())', { width: 100, height: 30 }],
])('%s foreshortens the node about its anchor', async (source, size) => {
  const game = await play(CARD + source);
  game.step(10);
  expect(game.get('card:getBoundingBox()')).toEqual(near({ ...size, x: -size.width / 2, y: -size.height / 2 }));
});

test('half a turn about y mirrors a node, and its angles can be read', async () => {
  const game = await play(`${CARD} card:runAction(cc.RotateBy:create(0.1, cc.vec3(0, 180, 0)))`);
  game.step(10);
  expect(game.get('card:convertToWorldSpace(cc.p(0, 0))')).toEqual(near({ x: 50, y: -30 }));
  expect(game.get('card:getRotation3D()')).toEqual({ x: 0, y: 180, z: 0 });
});

test("a normalised position follows the parent's size until the node is moved", async () => {
  const game = await play(`${CARD} pip = cc.Node:create():setPositionNormalized(cc.p(0.5, 1)) card:addChild(pip)`);
  const drawnAfter = (chunk) => (game.lua(chunk), game.step(), game.get('{ pip:getPosition() }'));
  expect(drawnAfter('')).toEqual([50, 60]);
  expect(drawnAfter('card:setContentSize(10, 20)')).toEqual([5, 20]);
  expect(drawnAfter('pip:setPosition(1, 2) card:setContentSize(8, 8)')).toEqual([1, 2]);
});

test("a class's own init wins over the engine's, which it can call", async () => {
  const game = await play('Hud = class("Hud", cc.Layer) function Hud:init() return cc.Layer.init(self) and "mine" end');
  expect(game.get('Hud.new():init()')).toBe('mine');
});

test('a node owns its user object until it dies', async () => {
  const game = await play(`${CARD} kept = cc.Node:create() card:setUserObject(kept)`);
  game.step(2);
  expect(game.get('card:getUserObject() == kept and not tolua.isnull(kept)')).toBe(true);
  expect(game.lua('card:removeFromParent() return tolua.isnull(kept)')).toBe(true);
});

test("update steps a node's callback, and the action manager, by hand", async () => {
  const game = await play(`${CARD} card:scheduleUpdateWithPriorityLua(print, 0):update(2):unscheduleUpdate():update(3)
    card:runAction(cc.MoveBy:create(10, cc.p(100, 0)))`);
  game.step(2, 0);
  expect(game.lua('director:getActionManager():update(5) return card:getPositionX()')).toBeCloseTo(50);
  expect(game.printed).toEqual(['2']);
});

test("a custom listener's clone hears the same events", async () => {
  const { printed } = await play(`local events = director:getEventDispatcher()
    local original = cc.EventListenerCustom:create("ping", function(event) print(event:getType()) end)
    events:addEventListenerWithFixedPriority(original:clone(), 1)
    events:dispatchEvent(cc.EventCustom:new("ping"))`);
  expect(printed).toEqual(['6']);
});

test('an Animate shows the animation that it is given later', async () => {
  const game = await play(
    `local function of(file) local a = cc.Animation:create() a:addSpriteFrameWithFile(file) return a:setDelayPerUnit(1) end
    sprite = cc.Sprite:create() scene:addChild(sprite)
    sprite:runAction(cc.Animate:create(of("a.png")):setAnimation(of("b.png")))`,
    { 'res/a.png': png(1, 1), 'res/b.png': png(2, 2) },
  );
  game.step(3);
  expect(game.get('sprite:getContentSize().width')).toBe(2);
});

test('a particle system knows whether it is in a batch node', async () => {
  const game = await play('batch, fire = cc.ParticleBatchNode:createWithTexture(nil), cc.ParticleFire:create()');
  expect(game.get('fire:getBatchNode()')).toBeUndefined();
  expect(game.lua('batch:addChild(fire) return fire:getBatchNode() == batch')).toBe(true);
});

test('segments cross where their lines meet within both', async () => {
  const game = await play('a, b, c = cc.p(0, 0), cc.p(4, 4), cc.p(0, 2)');
  expect(game.get('cc.pGetIntersectPoint(a, b, c, cc.p(2, 0))')).toEqual({ x: 1, y: 1 });
  expect(game.get('{ vec2_isLineIntersect(a, b, c, cc.p(2, 0)) }')).toEqual([true, 0.25, 0.5]);
  const crosses = (end) => game.get(`cc.pIsSegmentIntersect(a, b, c, cc.p(${end}))`);
  expect(['2, 0', '1, 2', '4, 6'].map(crosses)).toEqual([true, false, false]);
});

test.each(['Text', 'TextField'])('a ccui.%s that cannot be made leaves no node behind', async (name) => {
  const game = await play();
  game.step();
  const { nodes } = game.runtime.stats();
  expect(() => game.lua(`ccui.${name}:create("a", "Arial", 1/0)`)).toThrow('must be finite');
  game.step();
  expect(game.runtime.stats().nodes).toBe(nodes);
});

/** Three cells by two, with these bytes after the header. */
const tga = (type, flags, ...body) => Uint8Array.of(0, 0, type, ...Array(9).fill(0), 3, 0, 2, 0, 24, flags, ...body);
const reds = (...values) => values.flatMap((red) => [0, 0, red]);
const atlas = (map) =>
  play('map = cc.TileMapAtlas:create("sheet.png", "map.tga", 8, 8) if map then scene:addChild(map) end', {
    'res/sheet.png': png(16, 16),
    'res/map.tga': map,
  });

test.each([
  ['plain', tga(2, 0, ...reds(1, 1, 1, 0, 2, 3))],
  ['upside-down', tga(2, 0x20, ...reds(0, 2, 3, 1, 1, 1))],
  ['run-length', tga(10, 0, 0x82, ...reds(1), 2, ...reds(0, 2, 3))],
])('a TileMapAtlas draws the cells of a %s TGA in one call', async (_, map) => {
  const game = await atlas(map);
  game.step();
  expect(game.runtime.stats()).toMatchObject({ quads: 5, drawCalls: 1 });
  expect(game.get('{ map:getTileAt(cc.p(2, 1)).r, map:getContentSize().width }')).toEqual([3, 24]);
  game.lua('map:setTile(cc.c3b(0, 0, 0), cc.p(2, 1)):setPositionX(-8)');
  game.step();
  expect(game.runtime.stats().quads).toBe(3);
  expect(() => game.lua('map:getTileAt(cc.p(3, 0))')).toThrow('the cell 3, 0 lies outside the map (3x2)');
});

test.each([
  [tga(10, 0, 0x82, ...reds(1)), 'it is truncated: it ends after 22 bytes'],
  [png(1, 1), 'it is not a TGA image'],
])('a TileMapAtlas refuses a damaged map by name and cause (%#)', async (map, cause) => {
  expect((await atlas(map)).warnings).toEqual([`src/main.lua:1: cannot read "map.tga": ${cause}`]);
});

test('what is ready when it is made still takes init', async () => {
  const game = await play(`local loader, cache = cc.CSLoader:getInstance(), ccs.ActionTimelineCache:getInstance()
    local frame = ccs.EventFrame:create()
    results = {
      director:init(), cc.Component:create():update(1):init(), ccs.ComAudio:create():init(), ccs.ActionTimeline:create():init(),
      loader:init() == loader, cache:init() == cache, frame:init() == frame,
    }`);
  expect(game.get('results')).toEqual(Array(7).fill(true));
});

test('a rich element can be made in two steps, and set up again', async () => {
  const game = await play(
    `rich, first, second = ccui.RichText:create(), cc.Node:create(), cc.Node:create()
    element = ccui.RichElementCustomNode:new()
    element:init(1, cc.WHITE, 255, first)
    element:init(1, cc.WHITE, 255, second:setContentSize(30, 8))
    image = ccui.RichElementImage:create(2, cc.WHITE, 255, "absent.png"):setWidth(99)
    image:init(2, cc.WHITE, 255, "dot.png")
    scene:addChild(rich:pushBackElement(element):pushBackElement(image))`,
    { 'res/dot.png': png(4, 4) },
  );
  game.step();
  expect(game.get('{ rich:getContentSize().width, tolua.isnull(first) }')).toEqual([34, true]);
});

test('the base ease of rates leaves its action unbent, and any action takes update', async () => {
  const game = await play(`${CARD} ease = cc.EaseRateAction:create(cc.MoveBy:create(1, cc.p(100, 0)), 3):clone()
    cc.Action.update(ease:startWithTarget(card), 0.25)
    cc.Speed:create(cc.MoveBy:create(1, cc.p(100, 0)), 1):startWithTarget(card):update(1)`);
  expect(game.get('{ card:getPositionX(), ease:getRate(), tolua.type(ease) }')).toEqual([25, 3, 'cc.EaseRateAction']);
});

test('a layout component can be made apart, and given to a node', async () => {
  const game = await play(
    `${CARD} rules = ccui.LayoutComponent:create():setPercentWidthEnabled(true):setPercentWidth(0.5)`,
  );
  expect(() => game.lua('rules:getSize()')).toThrow('this layout component has no node');
  game.lua('card:addComponent(rules) ccui.Helper:doLayout(scene)');
  expect(game.get('{ card:getContentSize().width, ccui.LayoutComponent:bindLayoutComponent(card) == rules }')).toEqual([
    480,
    true,
  ]);
  expect(game.get('card:removeAllComponents():getComponent("__ui_layout")')).toBeUndefined();
});

test('a listener cloned through its base class is of its own kind', async () => {
  const game = await play(
    'copy = cc.EventListener.clone(cc.EventListenerTouchOneByOne:create():setSwallowTouches(true))',
  );
  expect(game.get('copy:isSwallowTouches()')).toBe(true);
});

test('draw paints a node without its children', async () => {
  const game =
    await play(`canvas, block = cc.RenderTexture:create(64, 64):retain(), cc.LayerColor:create(cc.c4b(9, 9, 9, 255)):retain()
    block:addChild(cc.LayerColor:create(cc.c4b(9, 9, 9, 255)))`);
  const quadsOf = (method) => {
    game.lua(`canvas:begin() block:${method}() canvas:endToLua()`);
    game.step();
    return game.runtime.stats().quads;
  };
  expect([quadsOf('draw'), quadsOf('visit')]).toEqual([1, 2]);
});

test.each([
  ['Sequence', 0.3],
  ['Spawn', 0.2],
])('init gives a %s other actions', async (name, seconds) => {
  const game = await play(`${CARD} group = card:runAction(cc.${name}:create(cc.MoveBy:create(9, cc.p(0, 99))))
    results = { group:init({}), group:init({ cc.MoveBy:create(0.1, cc.p(5, 0)), cc.MoveBy:create(0.2, cc.p(7, 0)) }) }`);
  expect(game.get('{ results, group:getDuration() }')).toEqual([[false, true], expect.closeTo(seconds)]);
  expect(() => game.lua('group:init({ cc.Repeat:create(group, 2) })')).toThrow('a part of itself');
  game.step(30);
  expect(game.get('{ card:getPosition() }')).toEqual([expect.closeTo(12), 0]);
});

test('init sets whether RemoveSelf cleans up', async () => {
  const game = await play(`${CARD} local leave = cc.RemoveSelf:create()
    leave:init(false)
    card:runAction(cc.DelayTime:create(9))
    card:runAction(leave)`);
  game.step(3);
  expect(game.get('{ card:getParent() == nil, card:getNumberOfRunningActions() }')).toEqual([true, 1]);
});
