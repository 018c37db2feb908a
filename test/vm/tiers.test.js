// The compiled runtime interprets a function at first, and compiles each of its forms when that is worth it.

import { expect, onTestFinished, test, vi } from 'vitest';
import { sourceMapComment } from '../../vm/compiled/codegen/source-map.ts';
import { createCompiledVm } from '../../vm/compiled/index.ts';
import { createLua } from './helpers.js';

/** A state, and the Lua scripts that it has generated since they were last asked for. */
function watched(options) {
  const evaluate = vi.spyOn(globalThis, 'eval');
  onTestFinished(() => evaluate.mockRestore());
  const vm = createCompiledVm({}, options);
  const run = (source, name = '=test') => vm.call(vm.load(source, name));
  const scripts = () =>
    evaluate.mock.calls.splice(0).flatMap(([code]) => (code.includes('sourceURL=lua:') ? [code] : []));
  return { run, scripts };
}

const MODULE = `local rows = { ${'{ id = 1, name = "row" }, '.repeat(500)} }
  function get(i) return rows[i].id + 1111 end
  function unused() return 2222 end`;

test('a function is compiled alone, in each form, once it has been called often', () => {
  const { run, scripts } = watched();
  const marks = () => scripts().flatMap((code) => code.match(/1111|2222/)?.[0] ?? []);
  run(MODULE);
  expect(run('return get(1), coroutine.wrap(get)(2)')).toEqual([1112, 1112]);
  expect(scripts()).toEqual([]);
  run('for i = 1, 100 do get(i) end');
  expect(marks()).toEqual(['1111']);
  run('for i = 1, 100 do get(i) coroutine.wrap(get)(i) end');
  expect(marks()).toEqual(['1111']);
});

test('with source maps a file is compiled as it loads, but a coroutine does not compile its top level again', () => {
  const { run, scripts } = watched({ sourceMap: sourceMapComment });
  run(MODULE, '@rows.lua');
  expect(scripts()).toEqual([expect.stringMatching(/2222[^]*sourceMappingURL/)]);
  const call = 'return coroutine.wrap(get)(1)';
  expect(run(call, call)).toEqual([1112]);
  const [script, ...others] = scripts();
  expect([script.includes('function*get'), script.includes('function*chunk'), others]).toEqual([true, false, []]);
});

test.each([{ sourceMap: sourceMapComment }, { interprets: false }, {}])(
  'a table of constants is built anew at each run (%o)',
  (options) => {
    const source = `local f = loadstring([[local a = 1\nreturn { 1, { a = "x" }, [3] = -4 }]], "@data.lua")
    for _ = 1, 60 do local t = f() assert(t[1] == 1 and t[2].a == "x") t[1], t[2].a = 9, 9 end return f()[3]`;
    expect(watched(options).run(source)).toEqual([-4]);
  },
);

/** Each runs as a chunk, plainly and in a coroutine, and must print what it does on fengari. */
test.each([
  [
    'locals that a loop changes, captures or shadows',
    `local sum, kept, fs = 0, 0, {} local function get() return kept end
    for i = 1, 400 do local sum2 = sum sum, kept = sum2 + i, i do local sum = 0 sum = sum + 1 end fs[i] = function() return i end pause() end
    print(sum, get(), fs[1](), fs[150](), fs[151](), fs[400]())`,
  ],
  [
    'every kind of loop',
    `local n, t, step = 0, {}, -0.5 for i = 200, 1, step do n = n + 2 * i end for i = 900, 1, -3 do n = n + i t[#t + 1] = i end print(n)
    for i, v in ipairs(t) do n = n + i * v t["k" .. i] = i end print(n) for k, v in pairs(t) do n = n + v t[k] = nil end print(n, next(t))
    for a, b in ("ab "):rep(300):gmatch("(a)(b)") do n = n + #(a .. b) pause() end while n % 500 ~= 0 do n = n + 1 end print(n)
    repeat local done = n % 777 == 0 n = n + 1 until done print(n)`,
  ],
  [
    'loops inside loops, with breaks',
    'local n = 0 for i = 1, 200 do for j = 1, 300 do if j > i then break end n = n + j end if i == 190 then break end end print(n)',
  ],
  [
    'returns, tail calls and varargs',
    `for _, last in ipairs({ "return", "return nil", "return i, ...", "return select(2, ...)" }) do
      print(loadstring("for i = 1, 300 do if i == 299 then " .. last .. " end end return 'past'")(1, nil, 3)) end`,
  ],
  ['errors', 'print(pcall(loadstring("local t = {}\\nfor i = 1, 300 do\\nif i == 250 then t.x.y = i end end", "=c")))'],
  [
    'a function that becomes hot while it is running',
    `local function depth(n) if n == 0 then pause() return 0 end return depth(n - 1) + 1 end
    for n = 1, 20 do io.write(depth(n), " ") end`,
  ],
])('compiled code takes over from the interpreter: %s', (_, body) => {
  const program = `function pause() if coroutine.running() then coroutine.yield() end end
    local source = [==[${body}]==] loadstring(source)()
    local co = coroutine.create(loadstring(source)) repeat assert(coroutine.resume(co)) until coroutine.status(co) == "dead"`;
  const expected = createLua({}, {}, 'fengari').run(program);
  expect(expected).toMatch(/\d/);
  expect(createLua({}, {}, 'compiled').run(program)).toBe(expected);
});

test('a hook or setlocal warns once, and the script goes on', () => {
  const warnings = [];
  const vm = createCompiledVm({}, { warn: (message) => warnings.push(message) });
  const source = `debug.sethook() local function hook() error("called") end
    for _ = 1, 3 do debug.sethook(hook, "lcr", 5) debug.sethook(coroutine.create(hook), hook, "l") end
    local i = 1 while debug.getlocal(1, i) do i = i + 1 end
    debug.setlocal(1, 1, 0) local set, mask, count = debug.gethook() debug.sethook()
    return debug.setlocal(1, 1, 0), set == hook, mask, count, debug.gethook()`;
  expect(vm.call(vm.load(source, '=stub'))).toEqual([undefined, true, 'crl', 5, undefined, '', 0]);
  expect(warnings).toEqual([
    expect.stringMatching(/^stub:2: the hook given to debug.sethook will not be called/),
    expect.stringMatching(/^stub:4: debug.setlocal changes nothing/),
  ]);
});
