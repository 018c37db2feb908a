import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'getinfo describes a level',
    `local function where()
      local i = debug.getinfo(1)
      print(i.source, i.short_src, i.currentline, i.linedefined, i.lastlinedefined, i.what, i.name, i.namewhat, i.nups, debug.getinfo(2, "S").what)
    end
    where() print(debug.getinfo(print).what, debug.getinfo(where, "f").func == where, debug.getinfo(99))`,
    '=test\ttest\t2\t1\t4\tLua\twhere\tlocal\t0\tmain\nC\ttrue\tnil',
  ],
  [
    'upvalues are counted without the environment',
    `local a, b = 1, 2 local function f() return a, type(a) end local function g() return b end
    print(debug.getupvalue(f, 1)) print(debug.getupvalue(f, 2)) print(debug.setupvalue(f, 1, 5), a)
    debug.upvaluejoin(f, 1, g, 1) print(f(), debug.upvalueid(f, 1) == debug.upvalueid(g, 1))`,
    'a\t1\n\na\t5\n2\ttrue',
  ],
  [
    'an upvalue is one variable for every closure that shares it, and for the function that declares it',
    `local function make(a)
      local n = 1 local function f() return a, n end local function g() return n, a end
      debug.setupvalue(f, 1, "set") debug.setupvalue(f, 2, "2") print(a, n + 1, g())
      return f, g, function() return function() return a end end
    end
    local f, g, later = make(1) local other = make(2)
    print(debug.upvalueid(f, 1) == debug.upvalueid(g, 2), debug.upvalueid(f, 1) == debug.upvalueid(other, 1))
    debug.upvaluejoin(other, 1, f, 1) debug.setupvalue(g, 2, "joined") print(other(), later()())`,
    'set\t3\t2\tset\nset\t3\t2\tset\ntrue\tfalse\njoined\tjoined',
  ],
  [
    'getinfo lists the lines that have code',
    `local function f(a)
      if a then
        -- nothing here
        a = a + 1
      end
    end
    local lines = {} for line in pairs(debug.getinfo(f, "L").activelines) do lines[#lines + 1] = line end
    table.sort(lines) print(table.concat(lines, " "), debug.getinfo(print, "L").activelines)`,
    '2 4 6\tnil',
  ],
  [
    'a suspended coroutine can be inspected',
    `local co = coroutine.create(function(x)
      coroutine.yield()
    end)
    coroutine.resume(co, 7) print(debug.traceback(co, "at")) print(debug.getinfo(co, 0).func == coroutine.yield, coroutine.resume(co))`,
    "at\nstack traceback:\n\t[C]: in function 'yield'\n\ttest:2: in function <test:1>\ntrue\ttrue",
  ],
  [
    'a type can be given a metatable',
    'debug.setmetatable(1, { __index = math }) print((2.5):floor(), debug.getmetatable(0).__index == math)',
    '2\ttrue',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test("xpcall's handler sees the frames inside a required module", () => {
  const { run } = createLua({ 'shop.lua': 'local function open()\n  error("shut")\nend\nopen()' });
  expect(run('print(select(2, xpcall(function() require("shop") end, debug.traceback)))').split('\n')).toEqual([
    './shop.lua:2: shut',
    'stack traceback:',
    "\t[C]: in function 'error'",
    "\t./shop.lua:2: in function 'open'",
    '\t./shop.lua:4: in main chunk',
    "\t[C]: in function 'require'",
    '\ttest:1: in function <test:1>',
    "\t[C]: in function 'xpcall'",
    '\ttest:1: in main chunk',
  ]);
});

test.each([
  [
    'locals can be read and set',
    'local function f(a) local b = 2 debug.setlocal(1, 1, 10) print(a, debug.getlocal(1, 2)) end f(1) print(debug.getlocal(f, 1))',
    '10\tb\t2\na',
  ],
  [
    'a line hook sees each line',
    `local lines = {}
    debug.sethook(function(_, line) lines[#lines + 1] = line end, "l")
    local a = 1
    a = a + 1
    debug.sethook() print(table.concat(lines, " "), (debug.gethook()))`,
    '3 4 5\tnil',
  ],
  [
    'a count hook can stop a loop',
    'print(pcall(function() debug.sethook(function() error("stop", 0) end, "", 1000) while true do end end)) debug.sethook()',
    'false\tstop',
  ],
  [
    "a suspended coroutine's locals can be read",
    'local co = coroutine.create(function(x) coroutine.yield() end) coroutine.resume(co, 7) print(debug.getlocal(co, 1, 1))',
    'x\t7',
  ],
])('on fengari, %s', (_, source, expected) => {
  expect(createLua({}, {}, 'fengari').run(source)).toBe(expected);
});
