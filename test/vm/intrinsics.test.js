// Compiled code does the usual case of some library functions and operators in place.

import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

const VALUES = `nil, false, 0, 0 * -1, 1, 2.5, -7, 4, 2^32 + 5, 1 / 0, 0 / 0, "", "3", "abc", { 5, 6 }, print, io.stdout`;

/** Prints the results or the error of `body` for each pair of values, which is enough calls to have it compiled. */
function expectSameAsFengari(body, between = '') {
  const program = `local values = { ${VALUES} }
    local function same(...) return ... end
    local function show(...)
      local parts = {}
      for i = 1, select("#", ...) do
        local v = select(i, ...)
        parts[i] = tostring(v):gsub("0x%x+", "")
      end
      return table.concat(parts, " ")
    end
    local function f(a, b) ${body} end
    local function all() for i = 1, 17 do for j = 1, 17 do print(show(pcall(f, values[i], values[j]))) end end end
    all() coroutine.wrap(all)() ${between} all()`;
  expect(createLua({}, {}, 'compiled').run(program)).toBe(createLua({}, {}, 'fengari').run(program));
}

test.each([
  ...['abs', 'ceil', 'floor', 'sqrt'].map((name) => `return math.${name}(a), math.${name}(same(a, b))`),
  'return math.min(a, b), math.max(a, b), math.max(a, same(b, 99))',
  'return type(a), type(same(b)), type(same(a, b)), type(5), pcall(function() return type(same()) end)',
  'local n = 0 for _, v in ipairs(a) do n = n + v end for _, v in pairs(same(b)) do n = n + v end return n',
  'return string.len(a), a:len(), #a',
  'return string.byte(a, b)',
  'return a:byte(b), a:sub(b)',
  'return (function(...) return select(a, ...), (select(a, ...)), select("#", ...), select(a, ...) end)(b, 2, 3)',
  'return a % 3, a % 1, 7 % 4',
  'return tostring(a) == tostring(a), table.concat({ 1, "x", type(a) == "number" and a or "y" }, b)',
  'return table.concat({ "x", a, "y" })',
  'local t = {} for i = 1, 6 do t[#t + 1] = i end t[#t + 1] = a t[#t + 1] = b t[#a + 0.5] = 1 return #t, t[7], t[8]',
])('a busy function gives what the library does: %s', (body) => expectSameAsFengari(body));

test.each([
  ['return math.floor(a)', 'math.floor = function() return "mine" end'],
  ['return (type(a))', 'type = math.abs'],
  ['return ("abc"):len()', 'string.len = function() return "mine" end'],
  ['return ("abc"):sub(2)', 'getmetatable("").__index = function(_, key) return function() return key end end'],
  ['return tostring(1), tostring("a")', 'debug.setmetatable(0, { __tostring = function() return "n" end })'],
])('%s follows a change to the library', (body, change) => expectSameAsFengari(body, change));

test('to add at the end of a list heeds its metatable, and the keys that follow', () => {
  const source = `local function add(t, v) t[#t + 1] = v end
    for i = 1, 99 do add({ 1, 2 }, i) end
    local told, gap = setmetatable({ 1, 2 }, { __newindex = function(_, k) print("told", k) end }), { 1, 2, [4] = 4 }
    add(told, 3) add(gap, 3) print(#told, #gap)`;
  expect(createLua({}, {}, 'compiled').run(source)).toBe('told\t3\n2\t4');
});
