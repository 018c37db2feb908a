import { describe, expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { stage } from './stage.js';

const POSITION = 'node:getPosition()';
const SCALE = 'node:getScaleX(), node:getScaleY()';
const TURN = 'node:getRotationSkewX(), node:getRotationSkewY()';
const SKEW = 'node:getSkewX(), node:getSkewY()';
const SIZE = 'node:getContentSize().width, node:getContentSize().height';
const COLOR = 'node:getColor().r, node:getColor().g, node:getColor().b';
const CURVE = '{ cc.p(0, 80), cc.p(80, 80), cc.p(80, 0) }';
const PATH = '{ cc.p(0, 0), cc.p(100, 0), cc.p(100, 100), cc.p(0, 100) }';

// Each row: the action, what it changes, and that at the half and at the end.
/** @type {[string, string, number[], number[]][]} */
const RELATIVE = [
  ['MoveBy:create(1, cc.p(100, -40))', POSITION, [60, 0], [110, -20]],
  ['JumpBy:create(1, cc.p(100, 0), 50, 1)', POSITION, [60, 70], [110, 20]],
  [`BezierBy:create(1, ${CURVE})`, POSITION, [50, 80], [90, 20]],
  [`CardinalSplineBy:create(1, ${PATH}, 0)`, POSITION, [122.5, 70], [10, 120]],
  [`CatmullRomBy:create(1, ${PATH})`, POSITION, [116.25, 70], [10, 120]],
  ['RotateBy:create(1, 400)', TURN, [200, 200], [400, 400]],
  ['RotateBy:create(1, 20, 40)', TURN, [10, 20], [20, 40]],
  ['RotateBy:create(1, { x = 0, y = 0, z = 90 })', TURN, [45, 45], [90, 90]],
  ['ScaleBy:create(1, 3, 0.5)', SCALE, [2, 0.75], [3, 0.5]],
  ['SkewBy:create(1, 10, 30)', SKEW, [5, 15], [10, 30]],
  ['ResizeBy:create(1, cc.size(10, 20))', SIZE, [15, 20], [20, 30]],
  ['TintBy:create(1, -100, -50, 0)', COLOR, [204, 229, 255], [155, 205, 255]],
  ['FadeOut:create(1)', 'node:getOpacity()', [127], [0]],
];
/** @type {typeof RELATIVE} */
const ABSOLUTE = [
  ['MoveTo:create(1, cc.p(110, 40))', POSITION, [60, 30], [110, 40]],
  ['JumpTo:create(1, cc.p(110, 40), 50, 3)', POSITION, [60, 80], [110, 40]],
  [`BezierTo:create(1, ${CURVE})`, POSITION, [41.25, 62.5], [80, 0]],
  ['RotateTo:create(1, 270)', TURN, [-45, -45], [-90, -90]],
  ['ScaleTo:create(1, 3)', SCALE, [2, 2], [3, 3]],
  ['SkewTo:create(1, 10, 30)', SKEW, [5, 15], [10, 30]],
  ['ResizeTo:create(1, cc.size(30, 50))', SIZE, [20, 30], [30, 50]],
  ['FadeTo:create(1, 55)', 'node:getOpacity()', [154], [55]],
  ['TintTo:create(1, 55, 155, 255)', COLOR, [154, 204, 255], [55, 155, 255]],
  ['TintTo:create(1, cc.c3b(55, 155, 255))', COLOR, [154, 204, 255], [55, 155, 255]],
];

describe.each([...RELATIVE, ...ABSOLUTE])('%s', (action, read, half, end) => {
  test.each(['', ':clone()'])('passes through its half and stops at its end%s', async (clone) => {
    const game = await stage();
    game.run(`cc.${action}${clone}`);
    expect(game.get('tolua.type(action)')).toBe(`cc.${action.split(':')[0]}`);
    game.pass(0.5);
    game.expectNear(read, half);
    game.pass(0.7);
    game.expectNear(read, end);
    expect(game.get('node:getNumberOfRunningActions()')).toBe(0);
  });
});

test.each(RELATIVE)('the reverse of %s retraces it', async (action, read, half) => {
  const game = await stage();
  const start = game.get(`{ ${read} }`);
  game.lua(`forth = cc.${action}`);
  game.run('cc.Sequence:create(forth, forth:reverse())');
  game.pass(1.5 - 2e-6);
  game.expectNear(read, half);
  game.pass(1);
  game.expectNear(read, start);
});

test.each(ABSOLUTE)('%s has no reverse, and a warning says why', async (action) => {
  const game = await stage();
  expect([game.get(`cc.${action}:reverse()`), game.warnings]).toEqual([
    undefined,
    [expect.stringMatching(/cannot be reversed/)],
  ]);
});

test('a spline through fixed points reverses by visiting them backwards', async () => {
  const game = await stage();
  game.run(`cc.CatmullRomTo:create(3, ${PATH}):reverse()`);
  game.expectNear(POSITION, [0, 100]);
  game.pass(1);
  game.expectNear(POSITION, [100, 100]);
});

test('a one-second action ends sixty frames after its first', async () => {
  const game = await stage();
  game.run('cc.MoveBy:create(1, cc.p(60, 0))');
  game.step(59);
  expect(game.get('action:isDone()')).toBe(false);
  game.step();
  expect(game.get('{ node:getPositionX(), node:getNumberOfRunningActions() }')).toEqual([70, 0]);
});

test('moves stack with each other and with a script that moves the node', async () => {
  const game = await stage();
  game.lua('node:runAction(cc.MoveBy:create(1, cc.p(0, 100)))');
  game.run('cc.MoveTo:create(1, cc.p(110, 20))');
  game.pass(0.5);
  game.lua('node:setPositionX(node:getPositionX() + 1000)');
  game.pass(0.5);
  game.expectNear(POSITION, [1110, 120]);
});

test.each([0, -1])('an action of %d seconds is complete in its first step', async (seconds) => {
  const game = await stage();
  game.run(`cc.MoveTo:create(${seconds}, cc.p(1, 2))`);
  game.expectNear(`node:getNumberOfRunningActions(), ${POSITION}`, [0, 1, 2]);
});

test('the reverse of a fade goes back to the opacity that the fade started from', async () => {
  const game = await stage();
  game.lua('node:setOpacity(100) fade = cc.FadeIn:create(1)');
  game.run('cc.Sequence:create(fade, fade:reverse())');
  game.pass(2);
  expect(game.get('node:getOpacity()')).toBe(100);
});

test('Blink hides for the first half of each blink, and leaves the node as it was', async () => {
  const game = await stage();
  game.run('cc.Blink:create(1, 2)');
  const seen = [0.1, 0.2, 0.3, 0.2, 0.3].map((seconds) => (game.pass(seconds), game.get('node:isVisible()')));
  expect(seen).toEqual([false, true, false, true, true]);
});

test.each([
  ['Hide:create()', 'node:isVisible()', false, true],
  ['Show:create():reverse()', 'node:isVisible()', false, true],
  ['ToggleVisibility:create()', 'node:isVisible()', false, true],
  ['FlipX:create(true)', 'node:isFlippedX()', true, false],
  ['FlipY:create(true)', 'node:isFlippedY()', true, false],
  ['Place:create(cc.p(7, 8))', 'node:getPositionY()', 8, 8],
])('%s acts at once, and so does its reverse', async (action, read, after, reversed) => {
  const game = await stage();
  game.run(`cc.${action}:clone()`);
  expect(game.get(read)).toBe(after);
  game.run(`cc.${action}:reverse()`);
  expect(game.get(read)).toBe(reversed);
});

test('ActionFloat reports its value, also as a reverse that outlives the original', async () => {
  const game = await stage();
  game.run('cc.ActionFloat:create(1, 10, 20, function(value) log[#log + 1] = value end):reverse()');
  game.step(2, 0.5);
  game.expectNear('unpack(log)', [20, 15, 10]);
});

describe('Follow', () => {
  async function following(create) {
    const game = await stage();
    game.lua(`hero = cc.Node:create() node:addChild(hero) hero:setPosition(1000, 100)`);
    game.run(`cc.Follow:${create}`);
    return game;
  }

  test.each([
    ['create(hero)', [-520, 220]],
    ['create(hero, cc.rect(0, 0, 1200, 2000))', [-240, 0]],
    ['create(hero, cc.rect(0, 0, 3000, 240))', [-520, 200]],
    ['createWithOffset(hero, 10, -20)', [-510, 200]],
  ])('%s places the layer', async (create, expected) => {
    (await following(create)).expectNear(POSITION, expected);
  });

  test('ends, and releases the followed node, when that leaves the stage', async () => {
    const game = await following('create(hero)');
    game.lua('hero:removeFromParent()');
    game.step();
    expect(game.get('{ node:getNumberOfRunningActions(), tolua.isnull(hero) }')).toEqual([0, true]);
  });
});

describe('Animate', () => {
  async function animated(setUp = '') {
    const game = await stage({ 'res/strip.png': png(6, 1) });
    game.lua(`animation = cc.Animation:create()
      for width = 1, 3 do animation:addSpriteFrame(cc.SpriteFrame:create("strip.png", cc.rect(0, 0, width, 1))) end
      animation:setDelayPerUnit(0.1) ${setUp}`);
    const widths = (count) =>
      Array.from({ length: count }, () => {
        const width = game.get('node:getContentSize().width');
        game.step(6);
        return width;
      });
    return { ...game, widths };
  }

  test('shows each frame for its delay, loops, and keeps the last', async () => {
    const game = await animated('animation:setLoops(2)');
    game.run('cc.Animate:create(animation)');
    expect(game.widths(8)).toEqual([1, 2, 3, 1, 2, 3, 3, 3]);
  });

  test('plays backwards as a reverse, and can restore the original frame', async () => {
    const game = await animated('animation:setRestoreOriginalFrame(true)');
    game.run('cc.Animate:create(animation):reverse()');
    expect(game.widths(4)).toEqual([3, 2, 1, 10]);
  });

  test('loops for ever with a count of -1', async () => {
    const game = await animated('animation:setLoops(-1)');
    game.run('cc.Animate:create(animation)');
    game.pass(3000.01);
    expect(game.widths(4)).toEqual([1, 2, 3, 1]);
  });

  test('sends an event for a frame that has user info, even if a long step passes over it', async () => {
    const game = await animated('animation:getFrames()[2]:setUserInfo({ hit = true })');
    game.lua(`director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerCustom:create(
      cc.ANIMATION_FRAME_DISPLAYED_NOTIFICATION, function() log[#log + 1] = node:getContentSize().width end), 1)`);
    game.run('cc.Animate:create(animation)');
    game.pass(5);
    expect(game.log()).toBe('2');
  });
});

test.each([
  ['cc.MoveBy:create(0/0, cc.p(1, 1))', /duration must be a number of seconds, not nan/],
  ['cc.MoveBy:create(1)', /bad argument #2 to 'create'/],
  ['cc.BezierBy:create(1, { cc.p(1, 1) })', /2 control points and an end/],
  ['cc.CatmullRomTo:create(1, {})', /at least one point/],
  ['cc.Blink:create(1, -1)', /number of blinks/],
  ['cc.Sequence:create()', /at least one action/],
  ['cc.Sequence:create(cc.Show:create(), node)', /cc.FiniteTimeAction expected, got cc.Sprite/],
  ['cc.Repeat:create(cc.Show:create(), -1)', /at most 100000 times/],
  ['node:runAction(cc.ProgressTo:create(1, 50))', /must run on a ProgressTimer/],
  ['scene:runAction(cc.FlipX:create(true))', /a node that can flip/],
  ['scene:runAction(cc.Animate:create(cc.Animation:create()))', /must run on a Sprite/],
])('%s is refused with its cause', async (call, message) => {
  const game = await stage();
  expect(game.get(`select(2, pcall(function() ${call} end))`)).toMatch(message);
  expect(game.get('director:getActionManager():getNumberOfRunningActions()')).toBe(0);
});
