import { expect, test } from 'vitest';
import { simulate } from './stage.js';

const near = (x, y, digits = 5) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });

test('a body falls at 98 points a second squared and takes its node along', async () => {
  const game = await simulate(
    `default = cc.Scene:createWithPhysics():getPhysicsWorld():getGravity()
    world:setGravity(default) falling = ball(0, 100) floating = ball(50, 100):setGravityEnable(false)`,
    60,
  );
  expect(game.get('falling:getVelocity()')).toEqual(near(0, -98));
  expect(game.get('at(falling)')).toEqual(near(0, 100 - (49 * 59) / 60));
  expect(game.get('at(floating)')).toEqual({ x: 50, y: 100 });
});

test('mass and moment come from the shapes, and follow the scale unless they were set', async () => {
  const game = await simulate('a = box(0, 0) b = box(100, 0):setMass(7) bare = cc.PhysicsBody:create():retain()');
  const inertia = (name) => game.get(`{ ${name}:getMass(), ${name}:getMoment() }`);
  expect(inertia('bare')).toEqual([1, 200]);
  expect(inertia('a')).toEqual([40, expect.closeTo((40 * 800) / 12)]);
  game.lua('a:getNode():setScale(2, -3) b:getNode():setScale(2)');
  game.step();
  expect(game.get('{ a:getMass(), b:getMass(), a:getFirstShape():getSize() }')).toEqual([
    240,
    7,
    { width: 40, height: 60 },
  ]);
  game.lua('a:removeAllShapes()');
  expect(inertia('a')).toEqual([1, 200]);
  expect(game.get('floor():getMass() == PHYSICS_INFINITY')).toBe(true);
});

test('shapes report their geometry, and a polygon is the hull of points in any order', async () => {
  const game = await simulate(`
    points = { cc.p(0, 0), cc.p(0, 30), cc.p(5, 5), cc.p(30, 0) }
    polygon = cc.PhysicsShapePolygon:create(points, nil, cc.p(1, 1))
    chain = cc.PhysicsShapeEdgeChain:create(points)`);
  expect(game.get('polygon:getPoints()')).toEqual([near(1, 1), near(31, 1), near(1, 31)]);
  expect(game.get('{ polygon:getArea(), polygon:getCenter(), polygon:getType() }')).toEqual([450, near(11, 11), 3]);
  expect(game.get('{ polygon:containsPoint(cc.p(5, 5)), polygon:containsPoint(cc.p(25, 25)) }')).toEqual([true, false]);
  expect(game.get('{ chain:getPointsCount(), chain:getArea() }')).toEqual([4, 0]);
  expect(game.get('cc.PhysicsShapeBox:create(cc.size(10, 10), nil, nil, 5):containsPoint(cc.p(9, 0))')).toBe(true);
  expect(() => game.lua('cc.PhysicsBody:createPolygon({ O, O })')).toThrow('needs at least 3 points, not 2');
});

test.each([
  'createEdgeSegment(cc.p(-50, 0), cc.p(50, 0))',
  'createEdgeChain({ cc.p(-50, 50), cc.p(-40, 0), cc.p(40, 0), cc.p(50, 50) })',
  'createEdgePolygon({ cc.p(-50, 0), cc.p(50, 0), cc.p(0, 200) })',
  'createEdgeBox(cc.size(100, 100), nil, 1, cc.p(0, 50))',
])('balls and boxes come to rest on %s', async (edges) => {
  const game = await simulate(
    `world:setGravity(cc.p(0, -300)) put(cc.PhysicsBody:${edges}) a, b = ball(-15, 40), box(15, 40)`,
    180,
  );
  for (const y of game.get('{ at(a).y, at(b).y }')) expect(y).toBeCloseTo(11, 0);
});

test("a contact's restitution and friction are the products of its materials'", async () => {
  const game = await simulate(
    `floor(cc.PhysicsMaterial(1, 0.5, 0.5))
    bouncing = ball(-500, 15, cc.PhysicsMaterial(1, 0.8, 0)):setGravityEnable(false):setVelocity(cc.p(0, -100))
    world:setGravity(cc.p(0, -100))
    sliding = box(0, 10.95, cc.PhysicsMaterial(1, 0, 0.4)):setVelocity(cc.p(100, 0))`,
    60,
  );
  expect(game.get('bouncing:getVelocity()')).toEqual(near(0, 40));
  expect(game.get('sliding:getVelocity().x')).toBeCloseTo(80, 0);
});

test('a force lasts one step, and forces and impulses turn with the body', async () => {
  const game = await simulate(
    `pushed, struck = put(cc.PhysicsBody:create(2, 10)), put(cc.PhysicsBody:create(2, 10))
    pushed:applyForce(cc.p(120, 0)):applyTorque(600)
    struck:getNode():setRotation(90)`,
    10,
  );
  game.lua('struck:applyImpulse(cc.p(10, 0), cc.p(0, 1))');
  expect(game.get('{ pushed:getVelocity(), pushed:getAngularVelocity() }')).toEqual([near(1, 0), expect.closeTo(1)]);
  expect(game.get('{ struck:getVelocity(), struck:getAngularVelocity() }')).toEqual([near(0, -5), expect.closeTo(-1)]);
});

test('damping, limits, rest and a ban on rotation hold a body back', async () => {
  const game = await simulate(
    `damped = ball(0, 0):setVelocity(cc.p(100, 0)):setLinearDamping(1):setGravityEnable(false)
    world:setGravity(cc.p(0, -100))
    limited, resting = ball(200, 0):setVelocityLimit(30), ball(300, 0):setResting(true)
    upright = box(400, 0):setRotationEnable(false):applyImpulse(cc.p(0, 100), cc.p(10, 0))`,
    60,
  );
  expect(game.get('damped:getVelocity().x')).toBeCloseTo(100 * (59 / 60) ** 120);
  expect(game.get('limited:getVelocity()')).toEqual(near(0, -30));
  expect(game.get('upright:getNode():getRotation()')).toBeCloseTo(0);
  expect(game.get('{ at(resting), resting:isResting() }')).toEqual([{ x: 300, y: 0 }, true]);
  game.lua('resting:setVelocity(cc.p(1, 0))');
  game.step();
  expect(game.get('resting:isResting()')).toBe(false);
});

test('a body that is not dynamic keeps its velocity and pushes the others', async () => {
  const game = await simulate('ram = box(0, 0):setDynamic(false):setVelocity(cc.p(60, 0)) other = ball(30, 0)', 60);
  expect(game.get('at(ram)')).toEqual(near(60, 0));
  expect(game.get('at(other).x')).toBeGreaterThan(79);
});

test("a body is at its node's centre, whatever the anchor and the parents, and the node turns about its anchor", async () => {
  const game = await simulate(
    `parent = cc.Node:create():setPosition(100, 50):setScale(2):setRotation(90)
    scene:addChild(parent)
    node = cc.Node:create():setContentSize(20, 10):setPosition(10, 0)
    body = cc.PhysicsBody:createBox(cc.size(20, 10)):setAngularVelocity(math.pi / 2):setVelocity(cc.p(30, 0))
    parent:addChild(node:setPhysicsBody(body))`,
    60,
  );
  expect(game.get('node:convertToWorldSpace(O)')).toEqual(near(130, 30));
  expect(game.get('node:getRotation()')).toBeCloseTo(-90);
  game.lua('body:setVelocity(O):setAngularVelocity(0)');
  game.step();
  expect(game.get('body:getPosition()')).toEqual(near(150, 40));
});

test('an action moves a body through its node', async () => {
  const game = await simulate('body = ball(0, 0) body:getNode():runAction(cc.MoveTo:create(0.5, cc.p(80, 20)))', 40);
  expect(game.get('world:getShape(cc.p(80, 20)):getBody() == body')).toBe(true);
});

test('a body is in the world while its node is in the scene, and dies with the node', async () => {
  const game = await simulate(
    'body = ball(0, 0):setTag(5) node = body:getNode():retain() shape = body:getFirstShape()',
    1,
  );
  expect(game.get('world:getBody(5) == body and body:getWorld() == world')).toBe(true);
  game.lua('node:removeFromParent()');
  expect(game.get('{ #world:getAllBodies(), #world:getShapes(O) }')).toEqual([0, 0]);
  game.lua('scene:addChild(node)');
  expect(game.get('#world:getShapes(O)')).toBe(1);
  game.lua('node:removeFromParent():release()');
  expect(game.get('tolua.isnull(body) and tolua.isnull(shape)')).toBe(true);
});

test('a body is added, replaced and removed, also as a component, and has one node', async () => {
  const game = await simulate('old = ball(0, 0) node = old:getNode()', 1);
  expect(() => game.lua('cc.Node:create():setPhysicsBody(old)')).toThrow('already belongs to another node');
  game.lua('new = cc.PhysicsBody:create():retain() node:setPhysicsBody(new)');
  expect(game.get('tolua.isnull(old) and node:getPhysicsBody() == new')).toBe(true);
  expect(game.get('{ node:removeComponent("PhysicsBody"), #world:getAllBodies() }')).toEqual([true, 0]);
  expect(game.get('node:addComponent(new) and node:getComponent("PhysicsBody"):getWorld() == world')).toBe(true);
});

test('a disabled body neither moves nor is found, until it is enabled', async () => {
  const game = await simulate('body = ball(0, 0):setVelocity(cc.p(60, 0))', 1);
  game.lua('body:setEnabled(false)');
  game.step(10);
  expect(game.get('{ at(body).x, #world:getShapes(O) }')).toEqual([1, 0]);
  game.lua('body:setEnabled(true)');
  game.step();
  expect(game.get('{ at(body).x, #world:getShapes(O) }')).toEqual([2, 1]);
});

test('numbers that would poison the world are refused, and nodes of no size or place do no harm', async () => {
  const game = await simulate(`
    floor() world:setGravity(cc.p(0, -300))
    shrunk, lost, sound = box(0, 20), box(50, 20), box(100, 20)
    put(cc.PhysicsBody:createBox(cc.size(0, 0)), 0, 5)
    shrunk:getNode():setScale(0) lost:getNode():setPosition(0 / 0, 0)`);
  expect(() => game.lua('sound:setVelocity(cc.p(0 / 0, 0))')).toThrow("field 'x': finite number expected, got nan");
  expect(() => game.lua('cc.PhysicsBody:createCircle(-1)')).toThrow('finite number of 0 or more expected, got -1');
  game.step(120);
  expect(game.get('at(sound)')).toEqual(near(100, 11, 0));
});

test('a body in a scene with no world gives a warning', async () => {
  const game = await simulate(
    'plain = cc.Scene:create() director:replaceScene(plain) put(cc.PhysicsBody:create(), 0, 0, plain)',
    1,
  );
  expect(game.warnings).toEqual([expect.stringContaining('use cc.Scene:createWithPhysics')]);
});

test('a body leaves the other components of its node alone', async () => {
  const game = await simulate(`
    node, other = ball(0, 0):getNode(), cc.Component:create():setName("other")
    node:addComponent(other)
    node:setPhysicsBody(nil)`);
  expect(game.get('{ node:getComponent("other") == other, #world:getAllBodies() }')).toEqual([true, 0]);
});
