import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { byte, csb, file, float, HELPERS, int, node, points, root, track } from './csb.js';

const SPRITE = root(node('Sprite', { name: 'it', action: 5 }, { 1: file('a.png') }));
const ART = { 'res/a.png': png(4, 4), 'res/b.png': png(8, 8) };
/** Moves 10 points each frame. */
const WALK = track('Position', 5, [0, float(0, 0)], [10, float(100, 0)]);
const EVENTS = track('FrameEvent', 5, [0, 'first'], [4, 'step'], [5, 'hit'], [10, 'last']);
const LISTEN =
  'tl:setFrameEventCallFunc(function(frame) print(frame:getEvent()) end) tl:setLastFrameCallFunc(function() print("end") end)';

async function animate(tracks, lua = '', options = {}) {
  const game = await play(`${HELPERS} open("a.csb") it = find("it")`, {
    ...ART,
    'res/a.csb': csb(SPRITE, { duration: 10, tracks, ...options }),
  });
  game.step();
  game.lua(lua);
  return game;
}

const trail = (game, steps, expression = 'it:getPositionX()') =>
  Array.from({ length: steps }, () => (game.step(), Math.round(game.get(expression))));

test('every property is interpolated or switches', async () => {
  const game = await animate([
    WALK,
    track('Scale', 5, [0, float(1, 1)], [10, float(3, 5)]),
    track('RotationSkew', 5, [0, float(0, 0)], [10, float(90, 40)]),
    track('AnchorPoint', 5, [0, float(0, 0)], [10, float(1, 0.5)]),
    track('CColor', 5, [0, byte(255, 0, 0, 200)], [10, byte(255, 100, 0, 0)]),
    track('Alpha', 5, [0, int(0)], [10, int(200)]),
    track('ZOrder', 5, [0, int(1)], [5, int(7)], [6, int(9)]),
    track('VisibleForFrame', 5, [0, byte(1)], [5, byte(0)]),
    track('FileData', 5, [0, file('a.png')], [3, file('b.png')]),
    track('BlendFunc', 5, [2, int(1, 1)]),
  ]);
  game.lua('tl:gotoFrameAndPause(5)');
  expect(game.get('{ it:getPositionX(), it:getScaleY(), it:getRotationSkewX(), it:getRotationSkewY() }')).toEqual([
    50, 3, 45, 20,
  ]);
  expect(game.get('{ it:getAnchorPoint().y, it:getColor(), it:getOpacity() }')).toEqual([
    0.25,
    { r: 50, g: 0, b: 100 },
    100,
  ]);
  expect(game.get('{ it:getLocalZOrder(), it:isVisible(), it:getContentSize().width, it:getBlendFunc().dst }')).toEqual(
    [7, false, 8, 1],
  );
  game.lua('tl:gotoFrameAndPause(2)');
  expect(game.get('{ it:getLocalZOrder(), it:isVisible(), it:getContentSize().width }')).toEqual([1, true, 4]);
});

test.each([
  ['no tween', { 1: byte(0) }, 0],
  ['a quadratic ease in', { 3: { 0: int(4) } }, 25],
  ['a cubic ease out', { 3: { 0: int(8) } }, 87.5],
  ['a bounce out', { 3: { 0: int(29) } }, 76.5625],
  ['an elastic ease out', { 3: { 0: int(23) } }, 101.5625],
  ['a custom curve', { 3: { 1: points(0, 0, 0.25, 1, 0.75, 1, 1, 1) } }, 87.5],
  ['a custom curve with no points', { 3: {} }, 50],
])('halfway with %s', async (_, slots, x) => {
  const game = await animate(
    [track('Position', 5, [0, float(0, 0), slots], [10, float(100, 0)])],
    'tl:gotoFrameAndPause(5)',
  );
  expect(game.get('it:getPositionX()')).toBeCloseTo(x);
});

test('a clip loops, or stops on its last frame', async () => {
  const game = await animate([WALK], 'tl:play("hop", true)', { clips: { hop: [2, 4] } });
  expect(trail(game, 6)).toEqual([30, 40, 20, 30, 40, 20]);
  game.lua('tl:setAnimationEndCallFunc("hop", function() print("landed") end):play("hop", false)');
  expect(trail(game, 4)).toEqual([30, 40, 40, 40]);
  expect([game.printed, game.get('tl:isPlaying()')]).toEqual([['landed'], false]);
  game.lua('tl:play("jump", false)');
  expect(game.warnings).toEqual([expect.stringContaining('no animation named "jump"; there are: hop')]);
});

test("it plays whole frames at the file's speed, and pauses", async () => {
  const game = await animate([WALK], 'tl:gotoFrameAndPlay(0)', { speed: 0.5 });
  expect(trail(game, 4)).toEqual([0, 10, 10, 20]);
  game.lua('tl:pause()');
  expect(trail(game, 2)).toEqual([20, 20]);
  game.lua('tl:setTimeSpeed(2):setCurrentFrame(5):resume()');
  expect(trail(game, 2)).toEqual([70, 90]);
});

test.each([
  [22, 1 / 60],
  [6, 4 / 60],
  [2, 1],
])('each event comes once a pass, in %i steps of any length', async (steps, seconds) => {
  const game = await animate([EVENTS], `${LISTEN} tl:gotoFrameAndPlay(0, true)`);
  game.step(steps, seconds);
  const pass = ['first', 'step', 'hit', 'last', 'end'];
  expect(game.printed).toEqual([...pass, ...pass, 'first']);
});

test('a range has only its own events, also when play is asked for before the action runs', async () => {
  const game = await animate([EVENTS], `tl = tl:clone() ${LISTEN} tl:gotoFrameAndPlay(4, 6, false) root:runAction(tl)`);
  game.step(20);
  expect(game.printed).toEqual(['step', 'hit', 'end']);
});

test('a callback may start another clip, or remove the node', async () => {
  const game = await animate(
    [WALK],
    `tl:setLastFrameCallFunc(function()
      tl:setLastFrameCallFunc(function() root:removeFromParent() end):gotoFrameAndPlay(7, 9, false)
    end):gotoFrameAndPlay(0, 2, false)`,
  );
  game.step(1, 1);
  expect(trail(game, 1)).toEqual([80]);
  game.step(3);
  expect(game.get('{ tolua.isnull(it), tolua.isnull(tl), driver.stats().handlers }')).toEqual([true, true, 0]);
});

test('an animated node may die while the rest plays on', async () => {
  const game = await animate([WALK, EVENTS], `${LISTEN} tl:gotoFrameAndPlay(1, false) it:removeFromParent()`);
  game.step(12);
  expect(game.printed).toEqual(['step', 'hit', 'last', 'end']);
});

test('each nested project has its own nodes and animation, which the outer timeline directs', async () => {
  const nested = (name, action) => node('ProjectNode', { name, action, tag: action, at: [7, 0] }, { 1: 'inner.csb' });
  const tracks = [
    track('ActionValue', 1, [0, int(2), { 4: int(6) }], [2, int(0), { 3: 'hop' }]),
    track('ActionValue', 2, [0, int(1), { 3: '-- ALL --' }]),
  ];
  const game = await play(
    `${HELPERS} open("outer.csb") function x(name) return find(name):getChildByName("it"):getPositionX() end`,
    {
      ...ART,
      'res/inner.csb': csb(SPRITE, { duration: 10, tracks: [WALK], clips: { hop: [2, 3] } }),
      'res/outer.csb': csb(root(nested('left', 1), nested('right', 2)), { duration: 60, tracks }),
    },
  );
  game.step();
  game.lua('tl:gotoFrameAndPlay(0, false)');
  expect(game.get('{ x("left"), x("right"), find("left"):getPositionX() }')).toEqual([60, 0, 7]);
  expect(trail(game, 5, 'x("left")')).toEqual([60, 20, 30, 20, 30]);
  game.step(20);
  expect(game.get('{ x("right"), find("right"):getActionByTag(2):isPlaying() }')).toEqual([100, false]);
});

test("a script builds an animation from frames, as Studio's Lua exports do", async () => {
  const game = await play(`
    it = cc.Node:create()
    scene:addChild(it)
    tl = ccs.ActionTimeline:create():setDuration(4):setTimeSpeed(1)
    local function line(class, fill)
      local timeline = ccs.Timeline:create()
      for index = 0, 4, 4 do
        local frame = class:create():setFrameIndex(index):setTween(true):setTweenType(0)
        fill(frame, index)
        timeline:addFrame(frame)
      end
      tl:addTimeline(timeline)
      timeline:setNode(it)
    end
    line(ccs.PositionFrame, function(frame, index) frame:setX(index * 10):setY(1) end)
    line(ccs.RotationSkewFrame, function(frame, index) frame:setSkewX(index):setSkewY(index) end)
    line(ccs.EventFrame, function(frame, index) frame:setEvent("at " .. index) end)
    tl:addAnimationInfo(ccs.AnimationInfo("all", 0, 4))
    tl:setFrameEventCallFunc(function(frame) print(frame:getEvent(), frame:getNode() == it) end)
    it:runAction(tl)`);
  game.step();
  game.lua('tl:play("all", false)');
  expect(trail(game, 5, 'it:getPositionX() + it:getRotation()')).toEqual([11, 22, 33, 44, 44]);
  expect(game.printed).toEqual(['at 0\ttrue', 'at 4\ttrue']);
  expect(game.get('tl:getAnimationInfo("all")')).toEqual({ name: 'all', startIndex: 0, endIndex: 4 });
});

test('a keyframe that a script edits during play counts from the next frame', async () => {
  const game = await animate([WALK], 'tl:gotoFrameAndPlay(0, false)');
  expect(trail(game, 3)).toEqual([10, 20, 30]);
  game.lua('last = tl:getTimelines()[1]:getFrames()[2] last:setX(200)');
  expect(trail(game, 2)).toEqual([80, 100]);
  game.lua('last:setX(50)');
  expect(trail(game, 1)).toEqual([30]);
});
