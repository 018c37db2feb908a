import { expect, test } from 'vitest';
import { play } from '../support/game.js';

test('a class inherits from Lua classes, in order', async () => {
  const game = await play(`local A, B = class("A"), class("B")
    function A:ctor(name) self.name = name end
    function A:greet() return "A " .. self.name end
    function B:greet() return "B" end
    function B:only() return "only B" end
    C = class("C", A, B)
    function C:greet() return "C then " .. C.super.greet(self) end
    c = C:create("x")`);
  expect(game.get('{ c:greet(), c:only(), c.class == C, iskindof(c, "B"), iskindof(c, "D") }')).toEqual([
    'C then A x',
    'only B',
    true,
    true,
    false,
  ]);
});

test('a class and its subclasses are built on an engine class or a function', async () => {
  const game = await play(`local Panel = class("Panel", cc.Layer)
    function Panel:title() return "panel" end
    function Panel:size() return "large" end
    shop = class("Shop", Panel).new()
    local Tagged = class("Tagged", function(tag) return Panel.new():setTag(tag) end)
    function Tagged:title() return "tagged" end
    tagged = Tagged.new(4)`);
  expect(game.get('{ tolua.type(shop), shop:title(), iskindof(shop, "Panel"), iskindof(shop, "cc.Node") }')).toEqual([
    'cc.Layer',
    'panel',
    true,
    true,
  ]);
  expect(game.get('{ tagged:getTag(), tagged:title(), tagged:size(), iskindof(tagged, "Panel") }')).toEqual([
    4,
    'tagged',
    'large',
    true,
  ]);
  expect(() => game.lua('class("Bad", 5)')).toThrow(
    "bad argument #2 to 'class' (table or function expected, got number)",
  );
});

test('node events call the methods that a node has, and then its callbacks', async () => {
  const game = await play(`log = {} local View = class("View", cc.Node)
    function View:onEnter() log[#log + 1] = "method" end
    function View:add(what) log[#log + 1] = what end
    view = View.new():onNodeEvent("enter", function(self) handler(self, self.add)("callback") end)
    scene:addChild(view)`);
  game.step();
  game.lua('view:removeFromParent()');
  expect(game.get('log')).toEqual(['method', 'callback']);
});

test.each([
  ['cc.pAdd(cc.p(1, 2), cc.pMul(cc.p(cc.p(3, 4)), 2))', { x: 7, y: 10 }],
  ['cc.pGetDistance(cc.p(1, 1), cc.p(4, 5))', 5],
  ['cc.pNormalize(cc.p(0, 0))', { x: 1, y: 0 }],
  ['cc.pGetAngle(cc.p(1, 0), cc.p(0, 2))', Math.PI / 2],
  ['cc.pRotateByAngle(cc.p(2, 1), cc.p(1, 1), math.pi / 2)', { x: expect.closeTo(1), y: 2 }],
  ['cc.pProject(cc.p(3, 4), cc.p(2, 0))', { x: 3, y: 0 }],
  ['cc.pGetClampPoint(cc.p(9, -9), cc.p(5, 5), cc.p(0, 0))', { x: 5, y: 0 }],
  ['cc.rectContainsPoint(cc.rect(0, 0, 2, 2), cc.p(2, 2))', true],
  ['cc.rectIntersectsRect(cc.rect(0, 0, 2, 2), cc.rect(3, 0, 2, 2))', false],
  ['cc.rectUnion(cc.rect(0, 0, 2, 2), cc.rect(3, 1, 2, 2))', { x: 0, y: 0, width: 5, height: 3 }],
  ['cc.rectIntersection(cc.rect(0, 0, 2, 2), cc.rect(1, 1, 2, 2))', { x: 1, y: 1, width: 1, height: 1 }],
  ['cc.rectGetMidY(cc.rect(0, 2, 2, 6))', 5],
])('%s', async (expression, value) => {
  expect((await play()).get(expression)).toEqual(value);
});

test('instances that another class has made keep their own fields and their own class', async () => {
  const game = await play(`local lazy = { __index = function(self, key) rawset(self, key, {}) return self[key] end }
    local Bag = class("Bag", function() return setmetatable({}, lazy) end)
    first, second = Bag.new(), Bag.new()
    table.insert(first.items, "gem")
    local Value = { __eq = function() return true end }
    local function kind(name) return setmetatable({ __index = { name = name } }, Value) end
    local Boxed = class("Boxed", function(metatable) return setmetatable({}, metatable) end)
    cat, dog = Boxed.new(kind("cat")), Boxed.new(kind("dog"))`);
  expect(game.get('{ #first.items, #second.items, cat.name, dog.name }')).toEqual([1, 0, 'cat', 'dog']);
});
