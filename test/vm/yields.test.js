// In a coroutine, the compiled runtime runs a function as an ordinary one until a yield passes through it.

import { expect, test, vi } from 'vitest';
import { Proto } from '../../vm/compiled/proto.ts';
import { createLua } from './helpers.js';

/**
 * Calls a function until it is compiled, and then has the nth `pause` of a call yield, for each n with a new copy of it.
 * Another coroutine runs meanwhile. It must print what it does on fengari.
 */
function expectSameAtEveryYield(body) {
  const program = `local left = -1
    function pause(...) left = left - 1 if left == 0 then coroutine.yield() end return ... end
    local meta = { __newindex = function(t, k, v) rawset(t, k, pause(v)) end, __call = function(_, ...) return pause(...) end }
    function meta.__index(t, k) rawset(t, k, "stored") return pause(k) end
    for name in ("add concat unm"):gmatch("%a+") do meta["__" .. name] = function() return pause(#name), "extra" end end
    for name in ("eq lt"):gmatch("%a+") do meta["__" .. name] = function() return pause(nil) end end
    function object() return setmetatable({}, meta) end
    local function show(...) local t = { ... } for i = 1, select("#", ...) do t[i] = tostring(t[i]) end return table.concat(t, " ") end
    for n = 1, 99 do
      local f = assert(loadstring([==[return function(a, ...) ${body} end]==], "=body"))()
      local co = coroutine.create(function()
        left = -1 for _ = 1, 30 do pcall(f, 1, 2, 3) end
        left = n print(show(pcall(f, 1, 2, 3)))
        left = n print(show(pcall(f, 4)))
      end)
      local yields = -1
      repeat
        assert(coroutine.resume(co))
        yields = yields + 1
        if yields == 1 then print((debug.traceback(co):match("body:%d+"))) end
        coroutine.wrap(pcall)(f, 5, 6)
      until coroutine.status(co) == "dead"
      if yields == 0 then break end
    end`;
  const expected = createLua({}, {}, 'fengari').run(program);
  expect(expected.split('\n').length).toBeGreaterThan(4);
  expect(createLua({}, {}, 'compiled').run(program)).toBe(expected);
}

test.each([
  ['operands and arguments', 'local b = a + pause(2) * pause(a) return b, pause(b, ...), select("#", pause(...)), ...'],
  [
    'conditions that have changed since',
    `local s = "" if a > 0 then a = -a s = s .. pause("then") elseif pause(a) then s = "no" end
    if not pause(false) and (pause(nil) or pause(a)) then a = nil s = s .. pause("both") else s = "no" end
    return s, a or pause(nil) or pause(7), not pause(a), pause(8)`,
  ],
  [
    'loops, and those that are over',
    `local n = 0 for i = 1, 2 do for j = 3, 1, -a do if j == 1 then break end n = n * 2 + pause(j) end n = n + pause(i) end
    while pause(n % 3 ~= 0) do n = n + pause(1) end repeat local m = pause(n) n = n + 1 until pause(m % 2 == 0) return n`,
  ],
  [
    'iterators',
    `local s = "" for i, v in ipairs({ a, ... }) do s = s .. pause(i) .. v end for k, v, w in pairs({ 7, 8, x = 9 }) do s = s .. pause(k) .. v .. tostring(w) end
    for i, v in function(_, i) if i < 2 then return pause(i + 1, "v") end end, nil, 0 do s = s .. i .. pause(v) end return s`,
  ],
  [
    'metamethods',
    `local o, p = object(), object() o.x, o[1] = a, 2
    return o.y, o.y, o[a + 1], o + 1, -o, "a" .. o, o == p, o ~= p, o < p, o >= p, o ~= p and o(3) or 0, o.x`,
  ],
  [
    'captured locals and constructors',
    `local function add(n) a = a + pause(n) return a end
    local t = { add(1), x = add(2), [add(3)] = add(4), pause(a, ...) } t.x, a = add(5), add(6) return a, t[1], t.x, t[2], t[3]`,
  ],
  ['an error after it', 'local t = pause({})\nt.x = pause(a)\nreturn t.y.z'],
  ['an error that is caught', 'local ok, why = pcall(function() pause() error("no") end) return ok, why, pause(a)'],
  [
    'recursion',
    'local function down(n) if n == 0 then return pause(a) + 0 end return n % 2 == 0 and down(n - 1) + 1 or 2 * down(n - 1) end return down(6), down(260)',
  ],
  [
    'tail calls',
    'local function down(n) if n % 40 == 0 then pause() end if n == 0 then return a end return down(n - 1) end return down(100) + 1',
  ],
  ['many arguments', 'return select("#", pause(unpack({}, 1, 3000))) + pause(a)'],
])('a call that had never yielded goes on from a yield: %s', (_, body) => expectSameAtEveryYield(body));

test('a yield in a function that has no call of its own to come back to ends the coroutine at the next resume', () => {
  const source = `local function body(...) return coroutine.yield(...) end
    for i = 1, 40 do
      local co = coroutine.create(body)
      local _, a, b = coroutine.resume(co, i, 2) local _, c = coroutine.resume(co, 3)
      assert(a + b + c == i + 5 and coroutine.status(co) == "dead")
    end print("done")`;
  expect(createLua().run(source)).toBe('done');
});

test('a yield across a native call fails where it is made, and the coroutine can yield afterwards', () => {
  const source = `local function maybe(yields) if yields then coroutine.yield() end return "x" end
    local function deep(n, yields) if n == 0 then return (select(2, pcall(maybe, yields))) end return (deep(n - 1, yields)) end
    local co = coroutine.wrap(function()
      for i = 1, 40 do local text = ("a"):gsub(".", function() return deep(2500, i == 40) end) coroutine.yield(text) end
    end)
    for _ = 1, 39 do assert(co() == "x") end print(co())`;
  expect(createLua({}, {}, 'compiled').run(source)).toMatch(/attempt to yield across C-call boundary/);
});

test.each([
  ['a yield, under pcall', 'print(pcall(outer, coroutine.yield))'],
  ['a yield, in a coroutine that it ends', 'print(coroutine.resume(coroutine.create(outer), coroutine.yield))'],
  ['a deep call, under pcall', 'print(pcall(outer, down))'],
  ['a deep call, in a coroutine that it ends', 'print(coroutine.resume(coroutine.create(outer), down))'],
])('when JavaScript runs out of stack as it suspends %s, nothing of that call goes on', (_, failing) => {
  const lua = createLua({}, {}, 'compiled');
  lua.run(`local function inner(wait) ::again:: wait("lost") print("went on") end
    function down(_, n) ::again:: return n == 0 or not down(_, (n or 300) - 1) end
    function outer(wait) if wait then inner(wait) end end
    coroutine.wrap(function() for _ = 1, 30 do outer() end end)()`);
  const suspend = vi.spyOn(Proto.prototype, 'suspend').mockImplementationOnce(function overflow() {
    return overflow() + 1;
  });
  const printed = lua.run(`local co = coroutine.wrap(function() ${failing} print(coroutine.yield()) return "end" end)
    print(select("#", co())) print(co("sent"))`);
  suspend.mockRestore();
  expect(printed).toMatch(/^false\t.*stack overflow\n0\nsent\nend$/);
});

test('a coroutine that has returned has no calls in progress', () => {
  const source = `local co = coroutine.create(function() coroutine.yield() tostring(1) end)
    coroutine.resume(co) coroutine.resume(co)
    print(debug.traceback(co), debug.getinfo(co, 0), coroutine.resume(co))`;
  expect(createLua().run(source)).toBe('stack traceback:\tnil\tfalse\tcannot resume dead coroutine');
});
