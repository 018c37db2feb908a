import { expect, test } from 'vitest';
import { DEFAULT_LIMITS, openChunk } from '../../sandbox/index.ts';
import { limitOf, results } from './helpers.js';

test('the default limits are the documented ones', () => {
  expect(DEFAULT_LIMITS).toEqual({
    source: 262_144,
    steps: 200_000,
    memory: 8_388_608,
    depth: 150,
    hostCalls: 1000,
    data: 262_144,
  });
});

test.each([
  'pcall(spin)',
  'xpcall(spin, escaped)',
  'xpcall(error, spin)',
  'xpcall(string.find, escaped, ("a"):rep(40), ("a*"):rep(40) .. "b")',
  'coroutine.resume(coroutine.create(spin))',
  'pcall(coroutine.wrap(function() pcall(spin) escaped() end))',
  'pcall(table.sort, { 1, 2 }, spin)',
  'pcall(string.gsub, "a", "a", spin)',
  'pcall(tostring, setmetatable({}, { __tostring = spin }))',
  'pcall(string.rep, "x", 1e9)',
  'local function down() pcall(down) end down()',
  'pcall(again, spin)',
])('an over-budget chunk ends whatever error handling it uses, and the next works: %s', (body) => {
  let escapes = 0;
  const globals = { escaped: () => escapes++, again: (callback) => void callback.call() };
  const limit = limitOf(`local function spin() while true do end end ${body} escaped()`, { globals });
  expect(['steps', 'memory', 'depth']).toContain(limit);
  expect(escapes).toBe(0);
  expect(results('return 1 + 1')).toEqual([2]);
});

test('coroutines share the budget, however short each is', () => {
  const body = 'for i = 1, 100 do coroutine.wrap(function() for j = 1, 10000 do end end)() end';
  expect(limitOf(body)).toBe('steps');
});

test('making a coroutine is charged as work, beside its memory', () => {
  const making = (count) => limitOf(`for i = 1, ${count} do coroutine.create(print) end`, { limits: { memory: 1e9 } });
  expect([making(1000), making(2500)]).toEqual(['finished', 'steps']);
});

const LONG = 'local s, r = ("a"):rep(10000), ("a"):rep(9999) .. "a"';
const LIST = 'local t = {} for i = 1, 2000 do t[i] = i end';

// Each runs too few instructions to pass the limit by their count alone.
test.each([
  ['backtracking', 'string.find(("a"):rep(30), ("a*"):rep(30) .. "b")'],
  ['a quadratic match', `${LONG} s:match(".-b")`],
  ['a quadratic gmatch', `${LONG} for _ in s:gmatch("a*b") do end`],
  ['a balanced match', `${LONG} s:find("%bab")`],
  ['a long set', `${LONG} s:find("[^" .. r .. "]")`],
  ['a plain find', `${LONG} s:find(s:sub(5000) .. "b", 1, true)`],
  ['gsub', `${LONG} s:gsub("", s)`],
  ['concatenation', 'local s = "x" for i = 1, 40 do s = s .. s end'],
  [
    'concatenation through __concat',
    `${LONG} local o = setmetatable({}, { __concat = function() return s end }) for i = 1, 1000 do local _ = "a" .. o .. o end`,
  ],
  ['rep', 'string.rep("x", 1e7)'],
  ['rep with a separator', 'string.rep("", 1e7, "x")'],
  ['format', `${LONG} for i = 1, 1000 do ("%s"):format(s) end`],
  ['quoting', `${LONG} for i = 1, 100 do ("%q"):format(s) end`],
  ['upper', `${LONG} for i = 1, 100 do s:upper() end`],
  ['byte', `${LONG} for i = 1, 100 do s:byte(1, 7000) end`],
  ['tonumber', `${LONG} for i = 1, 100 do tonumber(s) end`],
  ['coercion', 'local s = (" "):rep(10000) .. "1" for i = 1, 100 do local _ = s + 1 end'],
  ['string equality', `${LONG} for i = 1, 1000 do local _ = s == r end`],
  ['string order', `${LONG} for i = 1, 1000 do local _ = s < r end`],
  ['rawequal', `${LONG} for i = 1, 1000 do rawequal(s, r) end`],
  ['reading a long key', `${LONG} local t = { [s] = 1 } for i = 1, 1000 do local _ = t[r] end`],
  ['writing a long key', `${LONG} local t = {} for i = 1, 1000 do t[r] = i end`],
  ['rawget of a long key', `${LONG} for i = 1, 1000 do rawget(_G, r) end`],
  ['next from a long key', `${LONG} local t = { [s] = 1 } for i = 1, 1000 do next(t, r) end`],
  [
    'an __index chain',
    'local t = {} for i = 1, 90 do t = setmetatable({}, { __index = t }) end for i = 1, 5000 do local _ = t.x end',
  ],
  ['sort', `${LIST} for i = 1, 20 do table.sort(t) end`],
  ['concat', `${LIST} for i = 1, 100 do table.concat(t) end`],
  ['unpack', `${LIST} for i = 1, 200 do unpack(t) end`],
  ['insert at the front', `${LIST} for i = 1, 200 do table.insert(t, 1, i) end`],
  ['insert far below 1', 'table.insert({}, -1e9, 1)'],
  ['move', 'table.move({}, 1, 1e8, 2)'],
  ['maxn', `${LIST} for i = 1, 200 do table.maxn(t) end`],
  ['next over cleared items', `${LIST} for i = 1, 2000 do t[i] = nil end for i = 1, 1000 do next(t) end`],
  ['varargs', `${LIST} local function f(...) for i = 1, 1000 do select("#", ...) end end f(unpack(t))`],
  ['errors', 'for i = 1, 1000 do pcall(error) end'],
])('hidden work is charged: %s', (_, body) => {
  expect(['steps', 'memory']).toContain(limitOf(body));
});

test.each([
  ['array growth', 'local t = {} for i = 1, 1e6 do t[i] = i end'],
  ['field growth', 'local t = {} for i = 1, 1e6 do t[-i] = i end'],
  ['rawset', 'local t = {} for i = 1, 1e6 do rawset(t, i, i) end'],
  ['tables', 'local t for i = 1, 1e6 do t = { t } end'],
  ['closures', 'local f for i = 1, 1e6 do local g = f f = function() return g end end'],
  ['coroutines', 'for i = 1, 1e5 do coroutine.create(print) end'],
])('memory is charged: %s', (_, body) => {
  expect(limitOf(body, { limits: { steps: Infinity, memory: 500_000 } })).toBe('memory');
});

test('steps and host calls start afresh at each entry, and memory that is let go of is given back', () => {
  const source = 'function main() for i = 1, 1e5 do end for i = 1, 600 do ping() end local s = ("x"):rep(2e6) end';
  const chunk = openChunk(source, { globals: { ping() {} } });
  expect(Array.from({ length: 20 }, () => chunk.call('main').ok)).not.toContain(false);
});

test.each([
  ['a field', 'kept[n] = s'],
  ['a key', 'kept[s] = true'],
  ['a metatable', 'kept[n] = setmetatable({}, { s })'],
  ['a weak table', 'kept[n] = setmetatable({ { s } }, { __mode = "v" })'],
  ['an upvalue', 'kept[n] = function() return s end'],
  ['a paused coroutine', 'kept[n] = coroutine.create(function(x) coroutine.yield() end) coroutine.resume(kept[n], s)'],
  ['a wrapped coroutine', 'kept[n] = coroutine.wrap(function(x) coroutine.yield() end) kept[n](s)'],
  [
    'what a call left in a coroutine',
    'kept[n] = coroutine.wrap(function() (function() local a, b, c, d, e = 1, 2, 3, 4, s end)() s = nil coroutine.yield() end) kept[n]()',
  ],
  ['the subject of gmatch', 'kept[n] = s:gmatch("x")'],
  ['the pattern of gmatch', 'kept[n] = ("x"):gmatch(s)'],
  ["a callback that is the host's", 'take(function() return s end)'],
  ['the globals that it was given', 'args[n] = s'],
])('what a chunk holds from one entry to the next is limited: %s', (_, keep) => {
  const source = `kept, n = {}, 0 function main() n = n + 1 local s = ("x"):rep(9000 + n) ${keep} end`;
  const chunk = openChunk(source, { globals: { take() {}, args: {} }, limits: { memory: 200_000 } });
  let entries = 0;
  while (entries < 100 && chunk.call('main').ok) entries++;
  expect(chunk.failure?.limit).toBe('memory');
  expect(entries).toBeGreaterThan(9);
  expect(entries).toBeLessThan(23);
});

test('the handles of the callbacks that the host has not released count as memory', () => {
  const source = 'function main() for i = 1, 50 do take(function() end) end end';
  let handles = 0;
  const chunk = openChunk(source, { globals: { take: () => ++handles }, limits: { memory: 200_000 } });
  while (handles < 5000 && chunk.call('main').ok);
  expect(chunk.failure?.limit).toBe('memory');
  expect(handles).toBeLessThan(200_000 / 256);
});

test('a callback lives until it has been released as often as it was handed over, and then costs nothing', () => {
  const source = 'function main() local s = ("x"):rep(9000) local f = function() return #s end return f, f end';
  const chunk = openChunk(source, { limits: { memory: 200_000 } });
  for (let i = 0; i < 100; i++) {
    const [callback, same] = chunk.call('main').values;
    same.release();
    expect(callback.call().values).toEqual([9000]);
    callback.release();
    expect(callback.call().failure).toMatchObject({ kind: 'closed', message: 'chunk: the callback was released' });
  }
  expect(chunk.closed).toBe(false);
});

test.each([
  ['items', (i) => ({ id: i % 10, name: 'Potion', price: 5 })],
  ['digits', (i) => i % 10],
  ['empty lists', () => []],
])('globals of as much JSON as a server may send cost the chunk nothing: %s', (_, make) => {
  const count = Math.floor((DEFAULT_LIMITS.data - 1) / (JSON.stringify(make(0)).length + 1));
  const args = Array.from({ length: count }, (_, i) => make(i));
  const chunk = openChunk('function main() return #args, #("x"):rep(3e6) end', { globals: { args } });
  for (let i = 0; i < 4; i++) expect(chunk.call('main').values).toEqual([count, 3e6]);
});

test('a callback that the host runs at once spends the budget of the entry it is in', () => {
  const body = 'for i = 1, 10 do again(function() for j = 1, 50000 do end end) end';
  expect(limitOf(body, { globals: { again: (callback) => void callback.call() } })).toBe('steps');
});

test('exactly the allowed number of host calls is made', () => {
  let calls = 0;
  expect(limitOf('while true do ping() end', { globals: { ping: () => calls++ } })).toBe('hostCalls');
  expect(calls).toBe(1000);
  expect(limitOf('while true do print() end')).toBe('hostCalls');
});

test('call depth counts across coroutines, metamethods and the host', () => {
  const down = (n) => `local function f(n) if n > 1 then f(n - 1) end end f(${n})`;
  expect([limitOf(down(149)), limitOf(down(150))]).toEqual(['finished', 'depth']);
  expect(limitOf(down(500), { limits: { depth: 600 } })).toBe('finished');
  expect(limitOf('local function f() coroutine.wrap(f)() end f()')).toBe('depth');
  expect(limitOf('return setmetatable({}, { __index = function(t, k) return (t[k]) end }).x')).toBe('depth');
  const globals = { again: (callback) => void callback.call() };
  expect(limitOf('local function f() again(f) end f()', { globals })).toBe('depth');
});

test('source is measured in bytes, before it is compiled', () => {
  expect(openChunk(' '.repeat(262_144)).failure).toBeUndefined();
  expect(openChunk('('.repeat(262_145)).failure.message).toBe('chunk: source size limit exceeded (262144 bytes)');
  expect(openChunk('--' + '金'.repeat(90_000)).failure.limit).toBe('source');
});

test('a large honest source compiles, and one built to be slow to compile is stopped', () => {
  const lines = Array.from({ length: 5000 }, (_, i) => `function step${i}(ui) ui:setText("line ${i}") end`);
  expect(openChunk(lines.join('\n')).failure).toBeUndefined();
  expect(openChunk('local a x = ' + 'a or '.repeat(50_000) + 'a').failure.limit).toBe('steps');
  expect(openChunk('goto a '.repeat(30_000) + '::a::').failure.limit).toBe('steps');
  expect(openChunk('x = ' + '('.repeat(10_000)).failure.kind).toBe('syntax');
});

test('long chains of or and of elseif take the right branch', () => {
  const branches = Array.from({ length: 1000 }, (_, i) => `elseif n == ${i} or n == ${-i} then found = ${i}`).join(' ');
  const body = `local n, found = ... if not n then ${branches} end return found, ${'n == 0 or '.repeat(500)} n`;
  expect([0, -9, 999].map((n) => results(body, {}, n))).toEqual([
    [0, true],
    [9, -9],
    [999, 999],
  ]);
});

test('number keys, which are scattered against collisions, keep their values and their order', () => {
  const body = `local t, keys, seen = {}, { 1 / 0, -1 / 0, 5e-324, -5e-324, 0.5, 2 ^ 53, -1, "a", true }, {}
    for i = 1, 60 do keys[#keys + 1] = 1000 - 7 * i end
    for i, key in ipairs(keys) do t[key] = i end
    for i = 11, 68 do t[keys[i]] = nil end
    t[-2], t[-1 * 0] = 70, 71
    for key, i in pairs(t) do seen[#seen + 1] = t[key] == i and i end
    return seen, t[0], t[993 - 7]`;
  expect(results(body)).toEqual([[71, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 69, 70], 71, undefined]);
});

test('ordinary dialog work fits the budget with room to spare', () => {
  const body = `
    local items = {}
    for i = 1, 200 do items[i] = { name = "item " .. i, price = (i * 37) % 101 } end
    table.sort(items, function(a, b) return a.price < b.price end)
    local lines = {}
    for i, item in ipairs(items) do lines[i] = ("%-10s %5.1f"):format(item.name, item.price) end
    return select(2, table.concat(lines, "\\n"):gsub("item", "thing"))`;
  expect(results(body)).toEqual([200]);
});
