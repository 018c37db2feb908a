// The compiled runtime generates glue for a busy binding, and remembers what engine objects inherit.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../support/game.js';

/** The list `log` that a script leaves, which must be the same on both runtimes. */
async function agreedLog(source) {
  const logs = [];
  for (const vm of ['fengari', 'compiled']) logs.push((await play(`log = {} ${source}`, {}, { vm })).get('log'));
  expect(logs[1]).toEqual(logs[0]);
  return logs[1];
}

test('a busy binding takes, gives and refuses what it did when cold', async () => {
  const log = await agreedLog(`
    local function show(...)
      local parts = {}
      for i = 1, select("#", ...) do
        local value = select(i, ...)
        parts[i] = type(value) == "userdata" and tolua.type(value)
          or type(value) == "table" and show(value.x, value.y, value.width, value.r, #value) or tostring(value)
      end
      return table.concat(parts, " ")
    end
    local pool = { nil, false, true, -2.5, 7, "8", "name", {}, { x = 1.5, y = "2" }, { x = true }, cc.size(3, 4), cc.c3b(1, 2, 3),
      setmetatable({}, { __index = { x = 9 } }), cc.Director:getInstance(), print }
    local function try(name, self)
      local call = loadstring("return function(self, ...) local results = { self:" .. name .. "(...) } return unpack(results) end", "=call")()
      for _ = 1, 110 do pcall(call, self) end
      log[#log + 1] = show(pcall(call, self))
      for a = 1, 15 do
        log[#log + 1] = show(pcall(call, self, pool[a]))
        for b = 1, 15, 2 do log[#log + 1] = show(pcall(call, self, pool[a], pool[b])) end
        log[#log + 1] = show(pcall(call, self, 1, 2, pool[a]))
        if type(self) == "userdata" then log[#log + 1] = show(self:getPositionX(), self:getContentSize(), self:getColor(), self:getTag()) end
      end
      log[#log + 1] = show(pcall(call, setmetatable({}, { __index = cc.Sprite }), 1, 2))
    end
    for name in ("setPosition getPosition setPositionX setContentSize setScale setVisible isVisible setTag setColor setName getName"
      .. " convertToWorldSpace getChildByTag addChild setTexture setBlendFunc getBoundingBox setOpacityModifyRGB"):gmatch("%w+") do
      try(name, cc.Sprite:create())
    end
    try("create", cc.MoveBy) try("create", cc.Sequence) try("create", cc.DelayTime)`);
  expect(log).toContain("false call:1: bad argument #2 to 'setPosition' (number expected, got boolean)");
});

test('a busy binding refuses an object that has died', async () => {
  const game = await play(
    `local parent, node = cc.Node:create():retain()
    function move() node:setPosition(1, 2) end
    function add() parent:addChild(node) end
    for _ = 1, 200 do node = cc.Node:create() move() add() node:removeFromParent() end`,
    {},
    { vm: 'compiled' },
  );
  game.step();
  expect(game.get('select(2, pcall(move))')).toContain("cannot call 'setPosition' on a dead cc.Node");
  expect(game.get('select(2, pcall(add))')).toContain("#1 to 'addChild' (cc.Node expected, got a dead cc.Node");
});

test('a hot lookup follows every change to an instance, its classes and their metatables', async () => {
  const holder = fc.constantFrom(
    'a',
    'b',
    'plain',
    'tolua.getpeer(a)',
    'Hero',
    'Actor',
    'Other',
    'cc.Sprite',
    'cc.Node',
  );
  const key = fc.constantFrom('act', 'getTag');
  const value = fc.oneof(
    fc.constantFrom('nil', 'false'),
    fc.nat(99).map((n) => `function() return ${n} end`),
  );
  const base = fc.constantFrom('Actor', 'Other', 'nil', 'function() return tostring end');
  const change = fc.oneof(
    fc.tuple(holder, key, value).map(([h, k, v]) => `${h}.${k} = ${v}`),
    fc.tuple(holder, key, value).map(([h, k, v]) => `for _ = 1, 70 do ${h}.${k} = ${v} end`),
    fc.tuple(holder, key, value).map(([h, k, v]) => `pcall(rawset, ${h}, "${k}", ${v})`),
    fc
      .tuple(fc.constantFrom('Hero', 'tolua.getpeer(a)'), base)
      .map(([h, b]) => `setmetatable(${h}, { __index = ${b} })`),
    fc.tuple(fc.constantFrom('Hero', 'tolua.getpeer(b)'), base).map(([h, b]) => `getmetatable(${h}).__index = ${b}`),
    fc.constantFrom(
      'tolua.setpeer(a, {})',
      'tolua.setpeer(plain, nil)',
      'tolua.setpeer(b, tolua.getpeer(a))',
      'setmetatable(tolua.getpeer(b), Other)',
      'getmetatable(Hero).__index = tolua.getpeer(plain)',
      'debug.getmetatable(b).__index = cc.Node',
    ),
  );
  const rounds = fc.sample(fc.array(change, { minLength: 6, maxLength: 6 }), { seed: 1, numRuns: 40 });
  const log = await agreedLog(`
    local function act(node) return (node:act()) end
    local function tag(node) return (node:getTag()) end
    local function look(...)
      for _, node in ipairs({ ... }) do
        local seen
        for _ = 1, 6 do
          local acted, tagged = { pcall(act, node) }, { pcall(tag, node) }
          seen = (acted[1] and tonumber(acted[2]) or "-") .. " " .. (tagged[1] and tonumber(tagged[2]) or "-") .. type(node.act) .. type(node.getTag)
        end
        log[#log + 1] = seen
      end
    end
    local getTag = cc.Node.getTag
    ${rounds
      .map(
        (changes) => `do
          cc.Node.act, cc.Sprite.act, cc.Sprite.getTag, cc.Node.getTag = nil, nil, nil, getTag
          local Actor, Other = class("Actor"), class("Other")
          local Hero = class("Hero", cc.Sprite, Actor)
          local a, b, plain = Hero.new(), Hero.new(), cc.Sprite:create()
          ${changes.map((each) => `look(a, b, plain) pcall(function() ${each} end)`).join('\n')}
          look(a, b, plain)
        end`,
      )
      .join('\n')}`);
  expect(new Set(log).size).toBeGreaterThan(30);
});

test("pairs lists a class's and a peer's own keys alone, once their lookups are hot", async () => {
  const log = await agreedLog(`
    local Base = { size = 1 }
    local node = cc.Node:create()
    tolua.setpeer(node, setmetatable({ own = 1 }, { __index = Base }))
    for _ = 1, 200 do node.own = node.size + node:getTag() end
    for _, table in ipairs({ Base, tolua.getpeer(node) }) do for key in pairs(table) do log[#log + 1] = key end end`);
  expect(log).toEqual(['size', 'own']);
});
