import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from './stage.js';

const ROW = 'for i = 3, 1, -1 do box(100 * i, 0):setTag(i) end tags = {} ';

test('a ray meets shapes nearest first, for as long as its handler returns true', async () => {
  const game = await simulate(`${ROW}
    world:rayCast(function(_, hit)
      first = first or hit
      tags[#tags + 1] = hit.shape:getBody():getTag()
      return #tags < 2
    end, O, cc.p(900, 0))
    first.shape = nil`);
  expect(game.get('tags')).toEqual([1, 2]);
  expect(game.get('first')).toEqual({
    start: { x: 0, y: 0 },
    ended: { x: 900, y: 0 },
    contact: { x: 90, y: 0 },
    normal: { x: -1, y: expect.closeTo(0) },
    fraction: 0.1,
  });
});

test('points and rectangles find their shapes, each once', async () => {
  const game = await simulate(`${ROW}
    put(cc.PhysicsBody:createEdgeBox(cc.size(30, 30)), 200, 0):setTag(4)
    ball(100, 0):setTag(5):getFirstShape():setSensor(true)
    function found(query, where)
      local all = {}
      world[query](world, function(_, shape) all[#all + 1] = shape:getBody():getTag() return true end, where)
      table.sort(all)
      return all
    end`);
  expect(game.get('found("queryRect", cc.rect(150, -50, 145, 100))')).toEqual([2, 3, 4]);
  expect(game.get('found("queryPoint", cc.p(101, 1))')).toEqual([1, 5]);
  expect(game.get('world:getShape(cc.p(100, 0)):getBody():getTag()')).toBe(1);
  expect(game.get('world:getShape(cc.p(150, 0))')).toBeUndefined();
});

test("a query's handler may remove shapes that it has not been given yet", async () => {
  const game = await simulate(`${ROW}
    world:rayCast(function(_, hit) tags[#tags + 1] = hit.shape:getBody():getTag() world:removeBody(2) return true end, O, cc.p(900, 0))`);
  expect(game.get('tags')).toEqual([1, 3]);
});

test.each([
  ['by default', '', 10, 10],
  ['at half speed', 'world:setSpeed(0.5)', 10, 5],
  ['in substeps', 'world:setSubsteps(4)', 40, 10],
  ['every fourth frame', 'world:setUpdateRate(4)', 2, 8],
  ['at a fixed rate', 'world:setFixedUpdateRate(180)', 29, 29 / 3],
  ['by hand', 'world:setAutoStep(false):step(0.05)', 1, 3],
  ['while the director is paused', 'director:pause()', 0, 0],
])('ten frames step the world %s', async (_, setUp, steps, distance) => {
  const game = await simulate(`
    steps, body = 0, ball(0, 0):setContactTestBitmask(1)
    put(cc.PhysicsBody:createCircle(100)):setContactTestBitmask(1):getFirstShape():setSensor(true)
    listen({ PRESOLVE = function() steps = steps + 1 return true end })`);
  game.step();
  game.lua(`steps = 0 body:setVelocity(cc.p(60, 0)) ${setUp}`);
  game.step(10);
  expect(game.get('{ steps, at(body).x }')).toEqual([steps, expect.closeTo(distance)]);
});

test('callbacks come before and after each update', async () => {
  const game = await simulate(
    `body, seen = ball(0, 0):setVelocity(cc.p(60, 0)), {}
    local function look() seen[#seen + 1] = at(body).x end
    world:setPreUpdateCallback(look):setPostUpdateCallback(look)`,
    2,
  );
  expect(game.get('seen')).toEqual([0, 1, 1, 2]);
});

test('a covered scene keeps its bodies and joints, and goes on when it is back', async () => {
  const game = await simulate(
    'a, b = ball(0, 0), ball(50, 0) world:addJoint(cc.PhysicsJointDistance:construct(a, b, O, O))',
    1,
  );
  game.lua('a:setVelocity(cc.p(120, 0)) director:pushScene(cc.Scene:create())');
  game.step(10);
  expect(game.get('at(a).x')).toBe(0);
  game.lua('director:popScene()');
  game.step(60);
  expect(game.get('at(b).x')).toBeCloseTo(110);
});

test('a replaced scene takes its world, bodies and handlers with it', async () => {
  const game = await simulate(
    `a, b = ball(0, 0):setContactTestBitmask(1), ball(5, 0):setContactTestBitmask(1)
    world:addJoint(cc.PhysicsJointMotor:construct(a, b, 1)):setPreUpdateCallback(function() end):setDebugDrawMask(7)
    listen({ BEGIN = function() return true end })`,
    2,
  );
  game.lua('director:replaceScene(cc.Scene:create())');
  game.step();
  expect(game.get('tolua.isnull(world) and tolua.isnull(a) and tolua.isnull(b)')).toBe(true);
  expect(game.runtime.stats()).toMatchObject({ nodes: game.runtime.engine.director.scenes.length, handlers: 0 });
});

const CHANGES = [
  'body:getNode():removeFromParent()',
  'body:removeFromWorld()',
  'body:setEnabled(not body:isEnabled())',
  'body:setDynamic(not body:isDynamic())',
  'body:removeAllShapes()',
  'body:addShape(cc.PhysicsShapeCircle:create(8):setContactTestBitmask(1))',
  'if other:getFirstShape() then body:addShape(other:getFirstShape()) end',
  'body:getNode():setPhysicsBody(cc.PhysicsBody:createBox(cc.size(9, 9)):setContactTestBitmask(1))',
  'local node = body:getNode():retain():removeFromParent() scene:addChild(node) node:release()',
  'body:getNode():setScale(math.random(-2, 2), math.random(-2, 2))',
  'if body ~= other then world:addJoint(cc.PhysicsJointFixed:construct(body, other, O)) end',
  'world:removeAllJoints()',
  'world:queryRect(function(_, shape) shape:getBody():setResting(true) return true end, cc.rect(0, 0, 9, 9))',
  'ball(3, 3):setContactTestBitmask(1)',
];

test('handlers can change anything in any phase, and the world stays whole and repeatable', async () => {
  const run = async (changes, phase) => {
    const game = await simulate(
      `for i = 1, 6 do (i % 2 == 0 and box or ball)(4 * i, i):setContactTestBitmask(1) end
      local changes = { ${changes.map((change) => `function(body, other) ${change} end`).join(', ')} }
      local function change()
        local bodies, nextChange = world:getAllBodies(), table.remove(changes)
        if nextChange and #bodies > 0 then nextChange(bodies[math.random(#bodies)], bodies[math.random(#bodies)]) end
        return true
      end
      listen({ ${phase} = change })
      scene:scheduleUpdateWithPriorityLua(change, 0)`,
      25,
    );
    const places = game.lua(`local all = {}
      for i, body in ipairs(world:getAllBodies()) do all[i] = at(body).x + at(body).y end
      kept = world:getAllBodies()
      director:replaceScene(cc.Scene:create())
      return all`);
    game.step(2);
    expect([...game.takeErrors(), ...game.warnings]).toEqual([]);
    expect(places.filter((place) => !Number.isFinite(place))).toEqual([]);
    expect(
      game.lua('for _, body in ipairs(kept) do if not tolua.isnull(body) then return "leaked" end end'),
    ).toBeUndefined();
    return places;
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...CHANGES), { minLength: 10, maxLength: 30 }),
      fc.constantFrom('BEGIN', 'PRESOLVE', 'POSTSOLVE', 'SEPARATE'),
      async (changes, phase) => {
        expect(await run(changes, phase)).toEqual(await run(changes, phase));
      },
    ),
    { seed: 8, numRuns: 20 },
  );
});
