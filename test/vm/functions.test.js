import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'setfenv gives a chunk a private environment',
    'local env = setmetatable({}, { __index = _G }) setfenv(loadstring("function dlgMain(who) return type(who) end"), env)() print(env.dlgMain("elder"), dlgMain)',
    'string\tnil',
  ],
  [
    'setfenv changes one closure, not its twin or its parent',
    'local function make() return function() return x end end local a, b = make(), make() setfenv(a, { x = 1 }) print(a(), b(), x, a == b)',
    '1\tnil\tnil\tfalse',
  ],
  [
    'a closure inherits the environment at its birth, even through a function that uses no global',
    'local function outer() return function() end end local early, env = outer(), {} setfenv(outer, env) print(getfenv(early) == _G, getfenv(outer()) == env)',
    'true\ttrue',
  ],
  [
    'setfenv takes a level',
    'local function enter(env) setfenv(2, env) end local function f() enter({ x = 2 }) return x end print(f(), getfenv() == _G, getfenv(0) == _G, getfenv(print) == _G, pcall(setfenv, print, {}))',
    "2\ttrue\ttrue\ttrue\tfalse\t'setfenv' cannot change environment of given object",
  ],
  [
    'level 0 is the environment of new chunks',
    'local G, load = _G, loadstring setfenv(0, { x = 3 }) local f = load("return x") setfenv(0, G) print(f(), x)',
    '3\tnil',
  ],
  [
    'each turn of a loop has its own upvalues, which outlive the stack',
    'local fs = {} for i = 1, 3 do local n = i fs[i] = function() n = n + 10 return n end end pcall(function() local kept = "kept" fs[4] = function() return kept end error() end) string.rep("a", 2, "b", 1, 2, 3) print(fs[1](), fs[1](), fs[3](), fs[4]())',
    '11\t21\t13\tkept',
  ],
  [
    'missing arguments, results and locals are nil whatever ran before',
    'local function f(a, b, c) local d return a, b, c, d end local function v(a, b, ...) return b, ... end f(1, 2, 3) print(f()) v(1, 2, 3) print(v()) local x, y, z = (function() end)() print(x, y, z)',
    'nil\tnil\tnil\tnil\nnil\nnil\tnil\tnil',
  ],
  [
    'select and unpack',
    'print(select("#", nil, nil), select(-1, 1, 2), select(2, "a", "b", "c")) print(unpack({ 1, 2, 3 }, 2, 4)) print(pcall(unpack, {}, 1, 1e8))',
    '2\t2\tb\tc\n2\t3\tnil\nfalse\ttoo many results to unpack',
  ],
  [
    'xpcall passes arguments',
    'print(xpcall(function(a, b) return a + b, nil end, print, 1, 2)) print(xpcall(error, function(e) return e .. "!" end, "x"))',
    'true\t3\tnil\nfalse\tx!',
  ],
  [
    'a coroutine yields across pcall, metamethods and iterators',
    `local f = coroutine.wrap(function()
      print(xpcall(function() error(coroutine.yield(1), 0) end, string.upper))
      print(pcall(function() return setmetatable({}, { __index = function() return coroutine.yield(2) end }).x end))
      for v in function() return coroutine.yield(3) end do print(v) end
      return "end"
    end)
    print(f(), f("a"), f("b"), f("c"), f())`,
    'false\tA\ntrue\tb\nc\n1\t2\t3\t3\tend',
  ],
  [
    'coroutine states',
    `local a, b
    a = coroutine.create(function() b = coroutine.create(function() print(coroutine.status(a), coroutine.status(b), coroutine.resume(a)) end) coroutine.resume(b) coroutine.yield() error({}) end)
    print(coroutine.running(), coroutine.status(a), coroutine.resume(a)) coroutine.resume(a) print(coroutine.status(a), coroutine.resume(a))`,
    'normal\trunning\tfalse\tcannot resume running coroutine\nnil\tsuspended\ttrue\ndead\tfalse\tcannot resume dead coroutine',
  ],
  [
    'a yield cannot cross a sort',
    'print(coroutine.resume(coroutine.create(function() table.sort({ 1, 2 }, coroutine.yield) end)))',
    'false\tattempt to yield across C-call boundary',
  ],
  [
    'module, package.seeall and package.preload',
    'package.preload["a.b"] = function(name) module(name, package.seeall) function f() return type(_M), _NAME, _PACKAGE end end print(require("a.b") == a.b, f, a.b.f())',
    'true\tnil\ttable\ta.b\ta.',
  ],
  [
    'require runs a module once and refuses a loop',
    'package.preload.once = function() print("ran") end package.preload.loop = function() require("loop") end print(require("once"), require("once"), pcall(require, "loop"))',
    "ran\ntrue\ttrue\tfalse\ttest:1: loop or previous error loading module 'loop'",
  ],
  [
    'a loader can be inserted',
    'table.insert(package.loaders, 2, function(name) return function() return name .. "!" end end) print(require("x"), package.loaded.x)',
    'x!\tx!',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});
