import { expect, test } from 'vitest';
import { ArgumentError, LuaError } from '../../vm/errors.ts';
import { openInterop } from '../../vm/fengari/interop.ts';
import { createLua } from './helpers.js';

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  return expect.unreachable();
}

test('every type crosses and keeps its identity', () => {
  const { vm, evaluate } = createLua();
  const [lua] = evaluate('return function(...) return ... end');
  const native = vm.newFunction('echo', (...args) => args);
  const values = [undefined, false, 1.5, '\0\xff', vm.newTable(), lua, native, vm.newUserdata({}), vm.newThread(lua)];
  expect(values.map((value) => vm.typeOf(value)).join(' ')).toBe(
    'nil boolean number string table function function userdata thread',
  );
  for (let count = 0; count <= values.length; count++) {
    const results = vm.call(native, ...vm.call(lua, ...values.slice(0, count)));
    expect(results.map((value, i) => value === values[i])).toEqual(Array(count).fill(true));
  }
  expect(vm.call(native, ...Array(5000).fill(1))).toHaveLength(5000);
});

test('get and set use metamethods, and the raw calls do not', () => {
  const { vm, evaluate } = createLua();
  const [table] = evaluate(`return setmetatable({}, { __metatable = 1,
    __index = function(_, k) return k .. "?" end, __newindex = function(t, k, v) rawset(t, k, v * 2) end })`);
  vm.set(table, 'a', 2);
  vm.rawSet(table, 'b', 2);
  expect(['a', 'b', 'c'].map((key) => vm.get(table, key))).toEqual([4, 2, 'c?']);
  expect(vm.rawGet(table, 'c')).toBeUndefined();
  vm.rawSet(vm.getMetatable(table), '__index', undefined);
  expect(vm.get(table, 'c')).toBeUndefined();
  expect(() => vm.get(undefined, 'x')).toThrow('attempt to index a nil value');
  expect(() => vm.rawSet(table, NaN, 1)).toThrow('table index is NaN');
});

test('forEach goes in the order of pairs, and lets fields be cleared', () => {
  const { vm, evaluate } = createLua();
  const [table] = evaluate('return { x = 1, y = 2, "a", "b" }');
  const keys = [];
  vm.forEach(table, (key) => {
    keys.push(key);
    vm.rawSet(table, key, undefined);
    vm.rawSet(table, 'y', undefined);
  });
  expect(keys).toEqual([1, 2, 'x']);
});

test('what a native function throws becomes a Lua error', () => {
  const { vm, evaluate } = createLua();
  const seen = (error, call) => {
    const move = vm.newFunction('move', () => {
      throw error;
    });
    return evaluate(`local o = { f = ... } return pcall(function() ${call} end)`, move)[1];
  };
  const table = vm.newTable();
  expect(seen(new Error('é'), 'o.f()')).toBe('test:1: \xc3\xa9');
  expect(seen(new LuaError('', table), 'o.f()')).toBe(table);
  expect(seen(new ArgumentError(2, 'too far'), 'o.f()')).toBe("test:1: bad argument #2 to 'move' (too far)");
  expect(seen(new ArgumentError(2, 'too far'), 'o:f()')).toBe("test:1: bad argument #1 to 'move' (too far)");
});

test('an error keeps the traceback of the place it was raised, through native functions', () => {
  const { vm, evaluate } = createLua();
  const relay = vm.newFunction('relay', (callee) => vm.call(callee));
  const error = thrownBy(() => evaluate('local relay = ... relay(function()\n  error("坏")\nend)', relay));
  expect(error).toBeInstanceOf(LuaError);
  expect(error.message).toBe('test:2: 坏');
  expect(error.traceback).toContain("test:2: in function <test:1>\n\t[C]: in function 'relay'");
});

test('an error object is described by its __tostring, if that works', () => {
  const { evaluate } = createLua();
  const raise = (handler) => thrownBy(() => evaluate(`error(setmetatable({}, { __tostring = ${handler} }))`)).message;
  expect(raise('function() return "custom" end')).toBe('custom');
  expect(raise('error')).toBe('(error object is a table value)');
});

test("a syntax error in a nested load does not reach the script's handler", () => {
  expect(createLua().run('xpcall(function() print((loadstring("x ="))) end, function() print("handler") end)')).toBe(
    'nil',
  );
});

test('a thread yields, calls out and back, and fails with its own traceback', () => {
  const { vm, evaluate } = createLua();
  const where = vm.newFunction('where', (callee) => [vm.where(), ...vm.call(callee)]);
  const [body] = evaluate('return function(where)\n  local n = coroutine.yield(where(os.clock))\n  error(n)\nend');
  const thread = vm.newThread(body);
  expect(vm.resume(thread, where)).toEqual({ done: false, values: ['test:2', 1.25] });
  expect(thrownBy(() => vm.resume(thread, 'x'))).toMatchObject({
    message: 'test:3: x',
    traceback: expect.stringContaining('test:3: in function'),
  });
  expect(() => vm.resume(thread)).toThrow('cannot resume dead coroutine');
  expect(vm.resume(vm.newThread(evaluate('return type')[0]), 1)).toEqual({ done: true, values: ['number'] });
  expect(vm.where()).toBeUndefined();
});

test('require "js" exists only once it is opened', () => {
  const { vm, run } = createLua({}, {}, 'fengari');
  expect(() => run('require("js")')).toThrow("module 'js' not found");
  openInterop(vm);
  expect(run('js = require("js") print(js.global.Math:max(3e9, 2) * 2, js.global.JSON:stringify("é"))')).toBe(
    '6000000000\t"é"',
  );
  expect(
    run(
      'print(coroutine.wrap(function() return js.global.Array:of(1, 2):map(function(_, n) return tostring(n) .. "!" end):join() end)())',
    ),
  ).toBe('1!,2!');
  const walk = 'print((js.global.Array:from({ a = 1 }))[0][0], _VERSION, rawlen)';
  expect(run(walk)).toBe('a\tLua 5.1\tnil');
  expect(run('print(type(select(2, pcall(function() js.global.JSON:parse("{") end))))')).toBe('string');
});
