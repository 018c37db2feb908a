// The compiled runtime caches what an `__index` function gives, if the function only reads.

import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { reflectOnCompiled } from '../../vm/compiled/index.ts';
import { play } from '../support/game.js';
import { createLua } from './helpers.js';

/** Enough lookups to fill a cache, even after a change. */
const BUSY = 2500;

/** `look` logs what a table, an heir of a class and a node find through `handler`, before and after that is cached. */
const HARNESS = `log = {}
  local function call(o) return (o:act()) end
  local function see(o)
    local ok, result = pcall(call, o)
    return (ok and tostring(result) or "-") .. select(2, pcall(function() return type(o.act) end)):sub(1, 3)
  end
  function subjects(handler)
    local Class, node = setmetatable({}, { __index = handler }), cc.Node:create():retain()
    tolua.setpeer(node, setmetatable({}, { __index = Class }))
    return { setmetatable({}, { __index = handler }), setmetatable({}, { __index = Class }), node }
  end
  function look(list)
    for _, o in ipairs(list) do log[#log + 1] = see(o) end
    for _, o in ipairs(list) do
      pcall(function() for _ = 1, ${BUSY} do local _ = o.act end end)
      log[#log + 1] = see(o)
    end
  end
  function put(t, key, value) t[key] = value end
  for i = 1, 99 do put({}, i, i) end
  function method(n) return function() return n end end`;

async function agreedLog(source) {
  const logs = [];
  for (const vm of ['fengari', 'compiled']) logs.push((await play(`${HARNESS} ${source}`, {}, { vm })).get('log'));
  expect(logs[1]).toEqual(logs[0]);
  return logs[1];
}

const SEARCHES = {
  'a counted loop':
    'local bases = holder.bases for i = 1, #bases do if bases[i][key] then return bases[i][key] end end',
  ipairs: 'for _, base in ipairs(holder.bases) do local v = base[key] if v ~= nil then return v end end',
  pairs:
    'for _, base in pairs(holder.bases) do local v = rawget(base, key) if type(v) == "function" then return v end end',
  'a helper': 'return rawget(self, key) or search(holder.bases, 1, key)',
  'globals and metatables': 'return getmetatable(B).__index[key] or Global["get_" .. key] or A[key]',
};

const CHANGES = [
  'A.act = method(N)',
  'A.act = nil',
  'A.act = false',
  'B.act = method(N)',
  'rawset(B, "act", nil)',
  'Root.act = method(N)',
  'Root.act = nil',
  'getmetatable(B).__index = { act = method(N) }',
  'setmetatable(A, { __index = function(_, key) return C[key] end })',
  'setmetatable(B, { __index = C })',
  'setmetatable(A, { __mode = "k" })',
  'holder.bases = { C, A }',
  'holder = { bases = { B, C } }',
  'holder.bases[1] = C',
  'put(holder.bases, 1, C)',
  'put(holder.bases, 2, nil) look(list) put(holder.bases, 2, C)',
  'holder.bases.more = A look(list) put(holder.bases, -1, C)',
  'put(A, "act", method(N))',
  'holder.bases[#holder.bases + 1] = C',
  'table.insert(holder.bases, 1, C)',
  'table.insert(holder.bases, C)',
  'table.remove(holder.bases)',
  'table.sort(holder.bases, function(a, b) return a.rank > b.rank end)',
  'search = method(method(N))',
  'debug.setupvalue(handler, 1, { bases = { C } })',
  'Global = { get_act = method(N) }',
  'Global.get_act = method(N)',
  'setfenv(handler, setmetatable({ Global = { get_act = method(N) }, ipairs = function() return ipairs({ C }) end }, { __index = _G }))',
];

test.each(Object.keys(SEARCHES))('a cached lookup follows each change to what was read by %s', async (name) => {
  const mixed = fc.sample(fc.shuffledSubarray(CHANGES, { minLength: 4, maxLength: 4 }), { seed: 1, numRuns: 6 });
  let number = 10;
  const rounds = [...CHANGES.map((change) => [change]), ...mixed].map(
    (changes) => `(function()
      local Root, C = { act = method(1) }, { rank = 3, act = method(3) }
      local A, B = { rank = 1 }, setmetatable({ rank = 2 }, { __index = Root })
      local holder = { bases = { A, B } }
      local function search(bases, i, key) return bases[i] and (bases[i][key] or search(bases, i + 1, key)) end
      local function handler(self, key) ${SEARCHES[name]} end
      Global = {}
      local list = subjects(handler)
      look(list)
      ${changes.map((each) => `pcall(function() ${each.replaceAll('N', number++)} end) look(list)`).join('\n')}
    end)();`,
  );
  expect(new Set(await agreedLog(`;${rounds.join('\n')}`)).size).toBeGreaterThan(3);
});

test.each([
  ['counts in an upvalue', 'count = count + 1 return A[key]'],
  ['counts in a table', 'A.count = (A.count or 0) + 1 count = nil return A[key]'],
  ['calls a function that counts', 'note() return A[key]'],
  ['inserts in a list', 'table.insert(A, key) return A[key]'],
  ['makes a function each time', 'local made = function() return 1 end seen[made] = true return made'],
  ['reads a clock', 'return methods[tick() % 2 + 1]'],
  ['fails', 'return A.absent[key]'],
])('a function that %s runs at every lookup', async (_, body) => {
  await agreedLog(`local count, seen, A, methods = 0, {}, { act = method(1) }, { method(1), method(2) }
    local function note() count = count + 1 end
    local tick = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)
    look(subjects(function(self, key) ${body} end))
    log[#log + 1] = tostring(count) .. tostring(A.count) .. #A .. tick()
    for _ in pairs(seen) do log[#log + 1] = 1 end`);
});

test.each([
  'return rawget(self, "own")',
  'return private[self]',
  'return self == first and private[first] or nil',
  'return first == self and private[first] or nil',
  'return getmetatable(self).own',
])('instances that share a function get their own answers: %s', (body) => {
  const source = `local private, first = {}
    local function handler(self, key) ${body} end
    local function new(own) return setmetatable({ own = own }, { __index = handler, own = own }) end
    local other = new(nil)
    first = new(1) private[first] = 1
    local function read(o) return o.x end
    for _ = 1, ${BUSY} do read(other) end
    for _ = 1, ${BUSY} do assert(read(first) == 1 and read(other) == nil) end print("done")`;
  expect(createLua({}, {}, 'compiled').run(source)).toBe('done');
});

test('a string gets its own answer from a function that tables have too', () => {
  const source = `local function handler(self) return self == "text" end
    local function read(o) return o.x end
    local o = setmetatable({}, { __index = handler })
    for _ = 1, ${BUSY} do read(o) end
    getmetatable("").__index = handler
    print(read(o), read("text"))`;
  expect(createLua({}, {}, 'compiled').run(source)).toBe('false\ttrue');
});

test('a name that a function works out is followed, and is not kept afterwards', () => {
  const lua = createLua({}, {}, 'compiled');
  lua.run(`local values, current = {}
    local o = setmetatable({}, { __index = function() return values[current] end })
    function visit(name)
      current = name
      for _ = 1, ${BUSY} do assert(o.x == nil) end
      values[name] = 1 assert(o.x == 1) values[name] = nil
    end
    visit("first")`);
  const { keys } = lua.vm.support.caches;
  lua.run('for i = 1, 20 do visit("guest" .. i) end');
  expect([...keys.keys()].filter((name) => name.startsWith('guest'))).toEqual([]);
});

test.each(['function(_, key) return data[key] end', 'data'])('thousands of proxies fill no caches: %s', (index) => {
  const lua = createLua({}, {}, 'compiled');
  const store = vi.spyOn(lua.vm.support.caches, 'store');
  const source = `local rows, sum = {}, 0
    for i = 1, 10000 do local data = { a = 1, b = 2 } rows[i] = setmetatable({}, { __index = ${index} }) end
    for _ = 1, 3 do for _, row in ipairs(rows) do sum = sum + row.a + row.b end end return sum`;
  expect(lua.evaluate(source)).toEqual([90_000]);
  expect(store).not.toHaveBeenCalled();
});

describe('a function that only reads', () => {
  const SOURCE = `local A, B = { x = 1 }, { x = 2 }
    function handler(_, key) return A[key] end
    function other(_, key) return B[key] end
    local o = setmetatable({}, { __index = handler })
    function read() local x for _ = 1, ${BUSY} do x = o.x end return x end`;

  function open() {
    const lua = createLua({}, {}, 'compiled');
    lua.run(SOURCE);
    expect(lua.evaluate('return read()')).toEqual([1]);
    const [handler, other] = lua.evaluate('return handler, other');
    return { lua, handler, other, reflection: reflectOnCompiled(lua.vm) };
  }

  test('is not called once its answer is cached', () => {
    const { lua } = open();
    const run = vi.spyOn(lua.vm.operations, 'run');
    lua.evaluate('read()');
    expect(run).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['replaced', ({ reflection, handler, other }) => reflection.replace(handler, other)],
    [
      'superseded',
      ({ reflection, handler, other }) => {
        const shared = new Map([['B', reflection.capturesOf(other)[1].variable]]);
        reflection.supersede(reflection.bodyOf(handler), { body: reflection.bodyOf(other), shared });
      },
    ],
    ['joined to another upvalue', ({ lua }) => lua.run('debug.upvaluejoin(handler, 1, other, 1)')],
  ])('gives a new answer when it is %s', (_, change) => {
    const opened = open();
    change(opened);
    expect(opened.lua.evaluate('return read()')).toEqual([2]);
  });
});
