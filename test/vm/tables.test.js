import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'pairs visits an array in index order, before other keys',
    'local t = { x = 0 } t[3] = 3 t[2] = 2 t[1] = 1 for k in pairs({ [0] = 0, 1, 2, x = 3 }) do io.write(k) end print(#t, (next({ [2] = 2, [1] = 1 })))',
    '012x3\t1',
  ],
  [
    'a constructor keeps the places of nils',
    'local x, z = 1 print(#{ x, z, x }, #{ z, z, x }, #{ x, z, x, z }, #{ x, x, z }, select("#", unpack({ x, z, x })))',
    '3\t3\t1\t2\t3',
  ],
  [
    'the length of packed varargs',
    'local function f(...) return #{ ... } end print(f(), f(nil, 2), f(1, 2, 3), f(1, nil, 3), f(1, 2, nil, 4, nil, nil))',
    '0\t2\t3\t1\t2',
  ],
  [
    'fields may be cleared and set again during pairs',
    'local t, n = { a = 1, b = 2, c = 3, 4, 5 }, 0 for k, v in pairs(t) do t[k] = nil t[k] = v n = n + 1 end for k in pairs(t) do t[k] = nil n = n + 1 end print(n, next(t))',
    '10\tnil',
  ],
  [
    'next goes on from a key that has moved into the array part',
    'local t = {} t[2] = "b" assert(next(t)) t[1] = "a" print(next(t, (next(t)))) print(next(t, 2))',
    '2\tb\nnil',
  ],
  [
    'next goes on from a key that was cleared or removed',
    'local t = { 1, 2, x = 3 } table.remove(t) print(next(t, 2)) t.x = nil print(next(t), next(t, "x"), pcall(next, t, "y"))',
    "x\t3\n1\tnil\tfalse\tinvalid key to 'next'",
  ],
  [
    'remove leaves the border that a search finds',
    'local t = { 1, 2, 3, 4 } t[2] = nil table.remove(t) print(#t)',
    '1',
  ],
  [
    'insert and remove have the bounds of 5.1',
    'local t = { 1 } table.insert(t, 5, 2) table.insert(t, 1, 0) print(t[1], t[2], t[5], table.remove(t, 9), table.remove(t, 1), select("#", table.remove({})))',
    '0\t1\t2\tnil\t0\t0',
  ],
  [
    'the table library is raw',
    'local t = setmetatable({}, { __index = function() return 1 end, __newindex = error, __len = function() return 9 end }) table.insert(t, "a") for i in ipairs(t) do print(i, #t, unpack(t, 1, 2)) end',
    '1\t1\ta\tnil',
  ],
  [
    'sort leaves equal elements as 5.1 does',
    'local t = {} for i = 1, 20 do t[i] = { rank = i % 3, id = i } end table.sort(t, function(a, b) return a.rank < b.rank end) for _, v in ipairs(t) do io.write(v.id, " ") end print()',
    '15 9 6 12 18 3 13 1 16 19 10 4 7 17 2 11 8 14 5 20 ',
  ],
  [
    'sort refuses a bad order and mixed types',
    'print(pcall(table.sort, { 3, 1, 2, 4, 5 }, function() return true end)) print(pcall(table.sort, { 1, "a" }))',
    'false\tinvalid order function for sorting\nfalse\tattempt to compare string with number',
  ],
  [
    'concat, maxn, move and foreach',
    'print(table.concat({ 1, 2.5, "c" }, ",", 2), table.maxn({ [7.5] = 1 }), table.getn({ 1 }), unpack(table.move({ 1, 2, 3 }, 1, 3, 2))) table.foreach({ a = 1 }, print) table.foreachi({ "x" }, print) print(pcall(table.concat, { {} }))',
    "2.5,c\t7.5\t1\t1\t1\t2\t3\na\t1\n1\tx\nfalse\tinvalid value (table) at index 1 in table for 'concat'",
  ],
  [
    '__eq and __lt need the same handler on both sides',
    'local yes = function() return true end local a, b, c = setmetatable({}, { __eq = yes, __lt = yes }), setmetatable({}, { __eq = yes, __lt = yes }), {} print(a == b, a == c, a < b, a <= b, pcall(function() return a < 1 end))',
    'true\tfalse\ttrue\tfalse\tfalse\ttest:1: attempt to compare table with number',
  ],
  [
    '__len works on a userdata',
    'local p = newproxy(true) getmetatable(p).__len = function() return 3 end print(type(p), #p, #newproxy(p), getmetatable(newproxy()))',
    'userdata\t3\t3\tnil',
  ],
  [
    'collectgarbage remembers its settings',
    'print(collectgarbage("setpause", 100), collectgarbage("setpause", 200), collectgarbage(), type(collectgarbage("count")), collectgarbage("stop"), collectgarbage("isrunning"))',
    '200\t100\t0\tnumber\t0\tfalse',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test.each([
  ['t = { ["30"] = 1, x = 1, ["10"] = 1, [20] = 1, y = 1 }', '30 x 10 20 y'],
  ['t = { a = 1, b = 1, c = 1 } local k = "a" t[k] = nil t[k] = 1 t.b = nil t.b = 1', 'a b c'],
  ['t = { [100] = 1, [200] = 1 } t[100] = nil t.x = 1 t[100] = 1 t[true] = 1', '100 200 x true'],
])('pairs gives keys in the order they were first set: %s', (source, expected) => {
  const keys = 'local keys = {} for k in pairs(t) do keys[#keys + 1] = tostring(k) end print(table.concat(keys, " "))';
  expect(createLua().run(`${source} ${keys}`)).toBe(expected);
  expect(createLua().run(`for _ = 1, 100 do ${source} end ${keys}`)).toBe(expected);
});

test('a loop may clear its key and add others', () => {
  const source = `local t, seen = { a = 1, b = 1, c = 1 }, 0
    for k, v in pairs(t) do if v == 1 then t[k] = nil t[k .. "2"] = 2 seen = seen + 1 end end print(seen)`;
  expect(createLua().run(source)).toBe('3');
});

test('a queue keeps its contents as it moves far from index 1', () => {
  const source = `local q, sum = {}, 0
    for i = 1, 1000 do q[i] = i q[i - 5] = nil end
    for k, v in pairs(q) do assert(k == v) sum = sum + v end print(sum)`;
  expect(createLua().run(source)).toBe('4990');
});
