import { expect, test } from 'vitest';
import { simulate } from './stage.js';

/** `a` runs into `b`, and `log` records the events. */
const MEETING = `
  a, b, log = ball(0, 0):setVelocity(cc.p(120, 0)), box(40, 0), {}
  function reporting() a:setContactTestBitmask(-1) b:setContactTestBitmask(0xFFFFFFFF) end
  function note(word, result) return function() if log[#log] ~= word then log[#log + 1] = word end return result end end `;
const HIT = 'b:getVelocity().x > 0';

test.each([
  ['by default', '', true, false],
  ['when both ask', 'reporting()', true, true],
  ['when only one asks', 'a:setContactTestBitmask(1)', true, false],
  [
    'when one does not collide with the other',
    'reporting() a:setCategoryBitmask(1) b:setCollisionBitmask(2)',
    false,
    true,
  ],
  ['by the highest bit', 'reporting() a:setCategoryBitmask(0x80000000) b:setCollisionBitmask(0x80000000)', true, true],
  ['in a positive group, despite the masks', 'a:setGroup(1):setCollisionBitmask(0) b:setGroup(1)', true, false],
  ['in a negative group', 'reporting() a:setGroup(-1) b:setGroup(-1)', false, false],
  ['in different groups', 'a:setGroup(-1) b:setGroup(-2)', true, false],
  ['with a sensor', 'reporting() b:getFirstShape():setSensor(true)', false, true],
])("shapes collide and report by Cocos's rules %s", async (_, setUp, collides, reports) => {
  const game = await simulate(`${MEETING} ${setUp} listen({ BEGIN = note("begin", true) })`, 30);
  expect(game.get(`{ ${HIT}, #log > 0 }`)).toEqual([collides, reports]);
});

test('a contact goes through its phases in order, with a point and a normal from A to B', async () => {
  const game = await simulate(
    `${MEETING} reporting()
    listen({
      BEGIN = function(contact)
        data, first = contact:getContactData(), contact:getShapeA():getBody()
        return note("begin", true)()
      end,
      PRESOLVE = note("solve", true), POSTSOLVE = note("solve"), SEPARATE = note("separate"),
    })`,
    60,
  );
  expect(game.get('log')).toEqual(['begin', 'solve', 'separate']);
  expect(game.get('first == a')).toBe(true);
  expect(game.get('data')).toMatchObject({
    points: [{ x: expect.closeTo(30.5, -0.5), y: 0 }],
    normal: { x: 1, y: expect.closeTo(0) },
  });
});

test.each([
  ['begin returns false', 'BEGIN = note("", false)'],
  ['begin returns nothing', 'BEGIN = note("")'],
  ['presolve returns false', 'PRESOLVE = note("", false)'],
  [
    'presolve ignores it once',
    'PRESOLVE = function(_, solve) if not done then done = solve:ignore() end return true end',
  ],
])('shapes pass through each other when %s', async (_, handler) => {
  const game = await simulate(`${MEETING} reporting() listen({ ${handler}, SEPARATE = note("apart") })`, 60);
  expect(game.get(`{ ${HIT}, log[#log] }`)).toEqual([false, 'apart']);
});

test('presolve changes the bounce, and drives a conveyor', async () => {
  const game = await simulate(
    `world:setGravity(cc.p(0, -300))
    floor():setContactTestBitmask(1)
    crate = box(0, 30):setContactTestBitmask(1)
    listen({ PRESOLVE = function(_, solve) solve:setRestitution(0):setFriction(1):setSurfaceVelocity(cc.p(50, 0)) return true end })`,
    90,
  );
  expect(game.get('crate:getVelocity()')).toEqual({ x: expect.closeTo(50, 1), y: expect.closeTo(0, 1) });
});

test.each([
  ['boxes', 'createBox(cc.size(20, 20))'],
  ['edges', 'createEdgeBox(cc.size(20, 20))'],
])('%s that are not dynamic report contacts as their nodes move', async (_, shape) => {
  const game = await simulate(
    `met = false
    function make(x, y) return put(cc.PhysicsBody:${shape}, x, y):setDynamic(false):setContactTestBitmask(1) end
    still, moving = make(0, 0), make(100, 5)
    listen({ BEGIN = function() met = true return true end })`,
    2,
  );
  expect(game.get('met')).toBe(false);
  game.lua('moving:getNode():setPositionX(15)');
  game.step(5);
  expect(game.get('{ met, at(still), at(moving) }')).toEqual([true, { x: 0, y: 0 }, { x: 15, y: 5 }]);
});

test('listeners for bodies, shapes and a group get only their own contacts, and so do their clones', async () => {
  const game = await simulate(
    `${MEETING} reporting() a:setGroup(3)
    local far, L = ball(500, 0), "EventListenerPhysicsContactWith"
    listen({ BEGIN = note("bodies", true) }, cc[L .. "Bodies"]:create(b, a))
    listen({ BEGIN = note("shapes", true) }, cc[L .. "Shapes"]:create(a:getFirstShape(), b:getFirstShape()))
    local group = cc[L .. "Group"]:create(3):registerScriptHandler(note("group", true), cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN)
    listen({}, group:clone())
    listen({ BEGIN = note("wrong") }, cc[L .. "Bodies"]:create(a, far):clone())
    listen({ BEGIN = note("wrong") }, cc[L .. "Group"]:create(4))`,
    30,
  );
  expect(game.get('log').sort()).toEqual(['bodies', 'group', 'shapes']);
});

test('a node that a handler removes meets nothing more, and its contacts separate', async () => {
  const game = await simulate(
    `hits, parts = 0, 0
    bullet = ball(0, 0):setContactTestBitmask(1)
    for y = -15, 15, 30 do box(0, y):setContactTestBitmask(1):setDynamic(false) end
    listen({
      BEGIN = function() hits = hits + 1 bullet:getNode():removeFromParent() return true end,
      SEPARATE = function(contact) parts = parts + #contact:getShapeA():getBody():getShapes() end,
    })`,
    3,
  );
  expect(game.get('{ hits, parts, tolua.isnull(bullet), #world:getAllBodies() }')).toEqual([1, 1, true, 2]);
});

test('a contact lasts while its node is being scaled', async () => {
  const game = await simulate(
    `count = 0
    box(0, 0):setContactTestBitmask(1)
    box(5, 0):setContactTestBitmask(1):getNode():runAction(cc.ScaleTo:create(0.5, 2))
    listen({ BEGIN = function() count = count + 1 end })`,
    30,
  );
  expect(game.get('count')).toBe(1);
});

test("a handler's error is reported, and the step goes on", async () => {
  const game = await simulate(
    `${MEETING} reporting() listen({ BEGIN = function() world:setAutoStep(false):step(1) end })`,
    30,
  );
  expect(game.takeErrors()).toEqual([expect.stringContaining('cannot be stepped from inside its own step')]);
  expect(game.get(HIT)).toBe(true);
});

test('a handler can make a body stick where it hits', async () => {
  const game = await simulate(
    `floor():setContactTestBitmask(1)
    dart = box(0, 20):setContactTestBitmask(1):setVelocity(cc.p(60, -120))
    listen({ PRESOLVE = function() hit = hit or dart:getPosition() return dart:setDynamic(false) end })`,
    30,
  );
  expect(game.get('dart:getVelocity()')).toEqual({ x: 0, y: 0 });
  expect(game.get('cc.pGetDistance(at(dart), hit)')).toBeLessThan(0.5);
  expect(game.warnings).toEqual([]);
});
