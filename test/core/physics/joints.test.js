import { expect, test } from 'vitest';
import { simulate } from './stage.js';

/** A fixed body at the origin, and a free one 100 to its right. */
const PAIR = `
  a, b = box(0, 0):setDynamic(false), box(100, 0)
  function join(kind, ...) joint = cc["PhysicsJoint" .. kind]:construct(a, b, ...) world:addJoint(joint) return joint end
  function fall() world:setGravity(cc.p(0, -300)) b:setLinearDamping(1) end
  function turn() return -math.rad(b:getNode():getRotation()) end `;

test.each([
  // The body that is not dynamic goes to the joint's point, and takes the other along.
  ['Fixed', 'join("Fixed", cc.p(50, 0)) fall()', 150, 0],
  ['Pin at a point', 'join("Pin", cc.p(50, 0)) fall()', 50, -50],
  ['Pin between anchors', 'join("Pin", cc.p(0, -30), O) fall()', 0, -30],
  ['Distance', 'join("Distance", O, O) fall()', 0, -100],
  ['Distance, shortened', 'join("Distance", O, O):setDistance(60) fall()', 0, -60],
  ['Limit', 'join("Limit", O, O, 0, 150) fall()', 0, -150],
  ['Limit, as it stands', 'join("Limit", O, O) fall()', 0, -100],
  ['Spring', 'join("Spring", O, O, 600, 50) fall()', 0, -120],
  ['Groove', 'join("Groove", cc.p(100, 0), cc.p(140, -40), O) fall()', 140, -40],
])('a %s joint holds a falling body', async (_, lua, x, y) => {
  const game = await simulate(PAIR + lua, 600);
  expect(game.get('at(b)')).toEqual({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
});

test.each([
  ['Motor', 'join("Motor", 1):setRate(2)', -2],
  ['Gear', 'join("Gear", 0, 2) a:setAngularVelocity(1)', 0.5],
  ['RotaryLimit', 'join("RotaryLimit", -0.1, 0.3) b:setAngularVelocity(1)', 0.3],
  ['RotarySpring', 'join("RotarySpring", 1e6, 1e5):setRestAngle(0.5)', -0.5],
  ['Ratchet, forwards', 'join("Ratchet", 0, 0.5) b:setAngularVelocity(1)', 1],
  ['Ratchet, backwards', 'join("Ratchet", 0, 0.5) b:setAngularVelocity(-0.5)', 0],
])('a %s joint governs the turning of a second', async (name, lua, radians) => {
  const game = await simulate(PAIR + lua, name === 'RotaryLimit' || name.endsWith('backwards') ? 21 : 60);
  expect(game.get('turn()')).toBeCloseTo(radians, 1);
});

test('a joint measures its bodies where they are at its first step', async () => {
  const game = await simulate(`${PAIR} join("Distance", O, O) b:getNode():setPositionX(70)`, 5);
  expect(game.get('{ joint:getDistance(), at(b).x }')).toEqual([70, 70]);
});

test('a joint stretches past its maximum force', async () => {
  const game = await simulate(
    `${PAIR} join("Pin", cc.p(100, 0)):setMaxForce(b:getMass() * 60) world:setGravity(cc.p(0, -100))`,
    60,
  );
  expect(game.get('b:getVelocity().y')).toBeCloseTo(-40);
});

test('joined bodies collide unless the joint says not', async () => {
  const pushed = async (collides) =>
    (
      await simulate(
        `${PAIR} b:getNode():setPositionX(10) join("Limit", O, O, 0, 99):setCollisionEnable(${collides})`,
        60,
      )
    ).get('at(b).x');
  expect(await pushed(true)).toBeCloseTo(20, 0);
  expect(await pushed(false)).toBe(10);
});

test.each([
  ['joint:setEnable(false)', 'joint:setEnable(true)'],
  ['world:removeJoint(joint, false)', 'world:addJoint(joint)'],
  ['joint:removeFormWorld()', 'world:addJoint(joint)'],
])('after %s a joint stops holding, until %s', async (release, restore) => {
  const game = await simulate(`${PAIR} join("Pin", cc.p(100, 0)) fall()`, 5);
  game.lua(release);
  game.step(30);
  expect(game.get('at(b).y')).toBeLessThan(-20);
  game.lua(restore);
  game.step(90);
  expect(game.get('at(b).y')).toBeCloseTo(0, 1);
});

test('a joint ends with either of its bodies', async () => {
  const game = await simulate(`${PAIR} join("Pin", cc.p(100, 0)) fall()`, 5);
  game.lua('a:getNode():removeFromParent()');
  game.step(30);
  expect(game.get('{ #b:getJoints(), joint:getWorld() == nil, tolua.isnull(a), at(b).y < -20 }')).toEqual([
    0,
    true,
    true,
    true,
  ]);
  expect(() => game.lua('world:addJoint(joint)')).toThrow('this joint has ended');
  expect(() => game.lua('cc.PhysicsJointMotor:construct(b, b, 1)')).toThrow('two different bodies');
});

test('a joint between bodies that cannot move is skipped until one can', async () => {
  const game = await simulate(`${PAIR} b:setDynamic(false) join("Pin", cc.p(50, 0), O)`, 5);
  expect(game.get('at(b)')).toEqual({ x: 100, y: 0 });
  game.lua('b:setDynamic(true)');
  game.step(90);
  expect(game.get('at(b).x')).toBeCloseTo(50, 1);
});

test('a spring that blows up is stopped with a warning, and the other bodies go on', async () => {
  const game = await simulate(
    `${PAIR} join("Spring", O, O, 1e30, 0):setRestLength(5) other = ball(0, 500):setVelocity(cc.p(60, 0))`,
    60,
  );
  expect(game.warnings).toEqual([expect.stringContaining('is a spring too stiff?')]);
  expect(game.get('at(other).x')).toBeCloseTo(60);
});
