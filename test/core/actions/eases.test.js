import { expect, test } from 'vitest';
import { stage } from './stage.js';

const eased = (name, extra = '') => `cc.Ease${name}:create(cc.MoveBy:create(1, cc.p(1, 0))${extra})`;

// The way gone at a quarter and at three quarters of the time, by the formulas of Cocos2d-x 3.17.
test.each([
  ['In', 0.015625, 0.421875, ', 3'],
  ['Out', 0.5, 0.866025, ', 2'],
  ['InOut', 0.0625, 0.9375, ', 3'],
  ['SineIn', 0.07612, 0.617317],
  ['SineOut', 0.382683, 0.92388],
  ['SineInOut', 0.146447, 0.853553],
  ['ExponentialIn', 0.004524, 0.175777],
  ['ExponentialOut', 0.823223, 0.994476],
  ['ExponentialInOut', 0.015625, 0.984375],
  ['BounceIn', 0.027344, 0.527344],
  ['BounceOut', 0.472656, 0.972656],
  ['BounceInOut', 0.117188, 0.882813],
  ['BackIn', -0.064137, 0.18259],
  ['BackOut', 0.81741, 1.064137],
  ['BackInOut', -0.099682, 1.099682],
  ['ElasticIn', -0.005524, 0.088388],
  ['ElasticOut', 0.911612, 1.005524],
  ['ElasticOut', 1.176777, 1.005524, ', 0.5'],
  ['ElasticInOut', -0.007813, 1.007813],
  ['QuadraticActionIn', 0.0625, 0.5625],
  ['QuadraticActionOut', 0.4375, 0.9375],
  ['CubicActionInOut', 0.0625, 0.9375],
  ['QuarticActionOut', 0.683594, 0.996094],
  ['QuinticActionIn', 0.000977, 0.237305],
  ['CircleActionIn', 0.031754, 0.338562],
  ['CircleActionInOut', 0.066987, 0.933013],
])('Ease%s follows its curve, and ends exactly', async (name, early, late, extra = '') => {
  const game = await stage();
  game.run(`${eased(name, extra)}:clone()`);
  expect(game.get('tolua.type(action)')).toBe(`cc.Ease${name}`);
  game.pass(0.25);
  game.expectNear('node:getPositionX() - 10', [early], 4);
  game.pass(0.5);
  game.expectNear('node:getPositionX() - 10', [late], 4);
  game.pass(0.5);
  expect(game.get('node:getPositionX()')).toBe(11);
});

test.each([
  ['SineIn', 'SineOut'],
  ['BounceOut', 'BounceIn'],
  ['ElasticInOut', 'ElasticInOut'],
  ['CubicActionIn', 'CubicActionIn'],
])('the reverse of Ease%s is Ease%s', async (name, reverse) => {
  const game = await stage();
  expect(game.get(`tolua.type(${eased(name)}:reverse())`)).toBe(`cc.Ease${reverse}`);
});

test('the reverse of a rate ease has the inverse rate', async () => {
  expect((await stage()).get(`${eased('In', ', 4')}:reverse():getRate()`)).toBe(0.25);
});

test('EaseBezierAction follows its four values', async () => {
  const game = await stage();
  game.run(`${eased('BezierAction')}:setBezierParamer(0, 1, 1, 1)`);
  game.pass(0.5);
  game.expectNear('node:getPositionX()', [10.875]);
});

test.each(['BounceOut', 'ElasticOut', 'ElasticInOut', 'BackInOut'])(
  'Ease%s swings a Sequence back and forth, but calls back once and ends in place',
  async (name) => {
    const game = await stage();
    game.run(`cc.Ease${name}:create(cc.Sequence:create(note "a", cc.MoveBy:create(0.8, cc.p(80, 0)),
      note "b", cc.Spawn:create(cc.MoveBy:create(0.2, cc.p(0, 20)), note "c"), note "d"))`);
    game.step(60);
    game.expectNear('node:getPosition()', [90, 40]);
    expect(game.log()).toBe('a b c d');
  },
);
