import { describe, expect, test } from 'vitest';
import { NodeHeap } from '../../host/node/heap.ts';
import { play } from '../support/game.js';
import { createLua } from './helpers.js';

const HELPERS = `
  function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
  function weak(mode) return setmetatable({}, { __mode = mode }) end
  -- V8 holds what hot code has seen while it optimises that code on another thread, so one try may be too soon.
  function collect() for _ = 1, 10 do collectgarbage() if count(watched) == 0 then return end end end
  watched = weak "k"
  function watch(object) watched[object] = true return object end`;

function open(host = { heap: new NodeHeap(), isRepeatable: true }) {
  const lua = createLua({}, {}, 'compiled', host);
  lua.run(HELPERS);
  return lua;
}

/** A chunk's top level, a function and a coroutine are each compiled in their own way. */
const FORMS = [
  ['at the top level', (source) => source],
  ['in a function', (source) => `(function() ${source} end)()`],
  ['in a coroutine', (source) => `coroutine.wrap(function() ${source} end)()`],
];

describe.each(FORMS)('%s', (_, wrap) => {
  test.each([
    ['a temporary', 'watched[{}], watched[{}], watched[{}] = 1, 2, 3'],
    ['a local out of scope', 'do local a, b = watch {}, watch {} end'],
    ['a loop that was left', 'for k, v in pairs { [watch {}] = watch {} } do local copy = v break end'],
    [
      'a call that has returned',
      'pcall(function() local o = watch {} local function f() return o end pcall(pcall, pcall, f) end)',
    ],
    [
      'a chain of tail calls',
      'local function f(n, o) if n > 0 then return f(n - 1, o) end end pcall(function() f(99, watch {}) end)',
    ],
    ['a suspended coroutine', 'watch(coroutine.wrap(function() coroutine.yield() end))()'],
    [
      'a call that returned in a suspended coroutine',
      `co = coroutine.wrap(function()
        do local o = watch {} pcall(function() coroutine.yield() return o end) end coroutine.yield() end)
      co() coroutine.wrap(function() end)() co()`,
    ],
    ['the cache of a global', 'space = watch { f = function() end } for _ = 1, 999 do space.f() end space = nil'],
    [
      'the cache of a class',
      `do local Class = watch {} function Class.f() return Class end
      local o = setmetatable({}, { __index = setmetatable({}, { __index = Class }) }) for _ = 1, 999 do o:f() end end`,
    ],
    [
      'a key that was cleared',
      'set = {} for i = 1, 30 do set[watch {}] = i end for k in pairs(set) do set[k] = nil end',
    ],
    ['a traversal by next', 'set = { [watch {}] = 1 } set[next(set)] = nil'],
    ['a new metatable', 'getmetatable(setmetatable(watch {}, {}))'],
  ])('an object is not kept by %s', (_, source) => {
    expect(open().run(wrap(`${source} collect() print(count(watched))`))).toBe('0');
  });

  test.each([
    [
      'a variable in scope outlives the clearing of others',
      'local a = watch {} for _, b in ipairs { watch {} } do do local a, b = {}, {} end collect() print(count(watched), watched[a], watched[b]) end',
      '2\ttrue\ttrue',
    ],
    [
      'busy sites read and write a weak table',
      `local t, o, n = weak "v", {}, 0
      for i = 1, 200 do
        for _, each in ipairs { t, {} } do
          local k = "b" each.a, each[k], each[1], each[2] = o, o, o, o
          for _ in ipairs(each) do n = n + #each end
          assert(each.a == o and each[k] == o and each.c == nil) each.a, each[k] = nil, nil
        end
      end
      t.a, o = o, nil collect() print(n, count(t))`,
      '1600\t0',
    ],
    [
      'what is inherited from a weak table goes, however often it was read',
      `local Base = { x = {} } local o = setmetatable({}, { __index = Base })
      local function read() local x for _ = 1, 999 do x = o.x end return x ~= nil end
      local before = read() setmetatable(Base, { __mode = "v" }) read() collect() print(before, read())`,
      'true\tfalse',
    ],
    [
      'a weak table can be a class and an object',
      `local t = {} setmetatable(t, t) t.__mode, t.__index = "k", { inherited = 1 } function t:own() return 2 end
      local n = 0 for _ = 1, 200 do n = n + t.inherited + t:own() end t[{}] = 1 collect() print(n, count(t))`,
      '600\t3',
    ],
    [
      'a late __mode reaches the entries that are there',
      `local m = {} local a, b, c = setmetatable({ {} }, m), setmetatable({ {} }, m), setmetatable({ {} }, { __index = {} })
      rawset(m, "__mode", "v") getmetatable(c).__mode = "v" collect() print(#a, #b, #c)`,
      '0\t0\t0',
    ],
    [
      "a class's late __mode reaches an instance that is given an object",
      'local C = {} C.__index = C local t = setmetatable({}, C) C.__mode = "k" t[{}] = 1 collect() print(count(t))',
      '0',
    ],
    [
      'every table of a metatable is strong once its __mode is taken away',
      `local m, all, o = { __mode = "v" }, {}, {} for i = 1, 50 do all[i] = setmetatable({ x = o }, m) end
      local key = "__mode" m[key], o = nil, nil collect() print(all[1].x ~= nil, all[50].x ~= nil)`,
      'true\ttrue',
    ],
    [
      'a loop goes on when its table becomes weak or strong',
      `for _, at in ipairs { 1, "a" } do for _, t in ipairs { {}, weak "k" } do
        t[1] = 1 t[2] = 2 t.a = 3 t.b = 4
        for k, v in pairs(t) do io.write(v) if k == at then setmetatable(t, not getmetatable(t) and { __mode = "v" } or nil) end end
      end end`,
      '1234'.repeat(4),
    ],
    [
      'next goes on from a cleared object after a collection',
      'local a, b = {}, {} local t = { [a] = 1, [b] = 2 } t[a] = nil collect() print(next(t, a) == b) t[a] = 3 print(next(t) == a)',
      'true\ntrue',
    ],
  ])('%s', (_, source, expected) => {
    expect(open().run(wrap(source))).toBe(expected);
  });
});

test('a cleared key is let go of as frames pass, with no request to collect', () => {
  const { vm, evaluate } = createLua({}, {}, 'compiled');
  const cleared = new WeakRef(evaluate('local key = {} set = { [key] = 1 } set[key] = nil return key')[0]);
  for (let i = 0; i < 60; i++) vm.collector.endFrame((error) => expect.fail(error));
  new NodeHeap().collect();
  expect([cleared.deref(), ...evaluate('return next(set)')]).toEqual([undefined, undefined]);
});

test("an engine object's fields may be weak, and may be ids", async () => {
  const game = await play(
    `node = cc.Node:create() node:retain() node["1001"] = 1 local kept = {}
    for i = 1, 300 do
      node.kept, node.lost, node["1001"] = kept, {}, node["1001"] + 1 node:setTag(i)
      if i == 150 then setmetatable(tolua.getpeer(node), { __mode = "v" }) end
    end
    collectgarbage() result = { node.kept == kept, node.lost == nil, node["1001"], node:getTag() }`,
    {},
    { vm: 'compiled' },
  );
  expect(game.get('result')).toEqual([true, true, 301, 300]);
});
