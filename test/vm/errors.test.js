import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'errors name the variable as 5.1 does',
    `local up
    for _, f in ipairs({
      function() local x return x.y end,
      function() return up + 1 end,
      function() absent() end,
      function() return math.absent.y end,
      function() ("a"):absent() end,
      function() local t = {} return "a" .. t end,
      function() return #up end,
      function() return "x" + 1 end,
      function() return setmetatable({}, { __name = "Named" }) < 1 end,
      function() rawset({}, 1, 1)[nil] = 1 end,
    }) do print(pcall(f)) end`,
    "false\ttest:3: attempt to index local 'x' (a nil value)\nfalse\ttest:4: attempt to perform arithmetic on upvalue 'up' (a nil value)\nfalse\ttest:5: attempt to call global 'absent' (a nil value)\nfalse\ttest:6: attempt to index field 'absent' (a nil value)\nfalse\ttest:7: attempt to call method 'absent' (a nil value)\nfalse\ttest:8: attempt to concatenate local 't' (a table value)\nfalse\ttest:9: attempt to get length of upvalue 'up' (a nil value)\nfalse\ttest:10: attempt to perform arithmetic on a string value\nfalse\ttest:11: attempt to compare table with number\nfalse\ttest:12: table index is nil",
  ],
  [
    'bad arguments are counted as the caller sees them',
    'print(pcall(function() string.rep() end)) print(pcall(function() ("a"):rep({}) end)) print(pcall(function() local t = { rep = string.rep } t:rep(1) end)) print(pcall(function() for _ in pairs(nil) do end end))',
    "false\ttest:1: bad argument #1 to 'rep' (string expected, got no value)\nfalse\ttest:1: bad argument #1 to 'rep' (number expected, got table)\nfalse\ttest:1: calling 'rep' on bad self (string expected, got table)\nfalse\ttest:1: bad argument #1 to 'pairs' (table expected, got nil)",
  ],
  [
    'a call in a chain is placed on its own line',
    `print(pcall(function() local o = { ok = function(self) return self end }
      o:ok()
        :absent()
    end))`,
    "false\ttest:3: attempt to call method 'absent' (a nil value)",
  ],
  [
    'error takes a level and any value',
    `local function blame() error("bad", 2) end
    print(pcall(function() blame() end)) print(pcall(error, "plain", 0)) print(pcall(function() error(12) end)) print(type(select(2, pcall(error, {}))), pcall(error))`,
    'false\ttest:2: bad\nfalse\tplain\nfalse\ttest:2: 12\ntable\tfalse\tnil',
  ],
  [
    'assert',
    'print(assert(1, 2, 3)) print(pcall(function() assert(false) end)) print(pcall(assert, nil, "why"))',
    '1\t2\t3\nfalse\ttest:1: assertion failed!\nfalse\twhy',
  ],
  [
    'a failing handler and a looping metatable are errors',
    'print(xpcall(error, function() error("again") end)) local t = {} setmetatable(t, { __index = t, __newindex = t }) print(pcall(function() return t.x end)) print(pcall(function() t.x = 1 end))',
    'false\terror in error handling\nfalse\ttest:1: loop in gettable\nfalse\ttest:1: loop in settable',
  ],
  [
    'wrap passes an error on',
    'local f = coroutine.wrap(function() error("x") end) print(pcall(function() f() end)) print(pcall(f))',
    'false\ttest:1: test:1: x\nfalse\tcannot resume dead coroutine',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test.each([
  ['calls', 'local function f() return 1 + f() end f()'],
  ['varargs', 'local function f(...) return 1 + f(1, ...) end f()'],
  ['__index', 'return setmetatable({}, { __index = function(t, k) return (t[k]) end }).x'],
  ['__tostring', 'tostring(setmetatable({}, { __tostring = function(t) return (tostring(t)) end }))'],
  ['gsub', 'local function f() ("a"):gsub("a", f) end f()'],
  ['sort', 'local function f() table.sort({ 1, 2 }, f) end f()'],
  ['coroutines', 'local function f() coroutine.wrap(f)() end f()'],
  ['vm.call', 'local function f() callBack(f) end f()'],
  ['JavaScript', 'descend()'],
])('runaway recursion through %s is a catchable error with a short traceback', (_, body) => {
  const { vm, evaluate, run } = createLua();
  const descend = () => descend() + 1;
  vm.rawSet(vm.globals, 'descend', vm.newFunction('descend', descend));
  vm.rawSet(
    vm.globals,
    'callBack',
    vm.newFunction('callBack', (callee) => vm.call(callee)),
  );
  for (let i = 0; i < 2; i++) {
    const [succeeded, report] = evaluate(`return xpcall(function() ${body} end, debug.traceback)`);
    expect(succeeded).toBe(false);
    expect(report).toContain('stack overflow');
    expect(report.split('\n').length).toBeLessThan(30);
  }
  expect(() => evaluate(body)).toThrow('stack overflow');
  expect(run('print(1 + 1)')).toBe('2');
});

test.each([
  [10_000, 'fengari'],
  [4000, 'compiled'],
])('honest recursion goes %i deep on the %s runtime', (depth, vm) => {
  const source = `local function sum(n) return n == 0 and 0 or n + sum(n - 1) end print(sum(${depth}))`;
  expect(createLua({}, {}, vm).run(source)).toBe(String((depth * (depth + 1)) / 2));
});

test('recursion with ever more arguments overflows early, and one long list does not', () => {
  const { run } = createLua({}, {}, 'compiled');
  const runaway = 'local most local function f(...) most = select("#", ...) return 1 + f(1, ...) end pcall(f)';
  expect(run(`${runaway} print(most < 5000)`)).toBe('true');
  const deep = `local function count(...) return select("#", ...) end
    local function f(n) return n == 0 and count(unpack({}, 1, 7000)) or 0 + f(n - 1) end`;
  expect(run(`${deep} print(f(15000))`)).toBe('7000');
});

test('a pattern that nests too deeply and a string that is too long are errors', () => {
  const { run } = createLua();
  expect(run('print(pcall(string.find, ("a"):rep(300), ("a?"):rep(300)))')).toBe('false\tpattern too complex');
  expect(run('print(pcall(string.rep, "a", 1e10))')).toBe('false\tnot enough memory');
  expect(run('print(pcall(function() local s = "a" while true do s = s .. s end end))')).toBe(
    'false\ttest:1: not enough memory',
  );
});
