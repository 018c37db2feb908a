import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

test.each([
  ['print(require "jit" == jit, require "jit.opt" == jit.opt, jit.version_num)', 'true\ttrue\t20100'],
  ['print(jit.version:match "^LuaJIT 2%.1", type(jit.os), type(jit.arch))', 'LuaJIT 2.1\tstring\tstring'],
  ['jit.off() jit.off(true, true) jit.flush() jit.flush(1) jit.opt.start(3) print((jit.status()))', 'false'],
  [
    'print(select("#", jit.on()), pcall(jit.off, 1))',
    "0\tfalse\tbad argument #1 to 'off' (function expected, got number)",
  ],
  ['print(table.new, #require "table.new"(4, 0), table.new == require "table.new")', 'nil\t0\ttrue'],
  [
    'local t = setmetatable({ 1, x = 2 }, {}) require "table.clear"(t) print(next(t), #t, not getmetatable(t))',
    'nil\t0\tfalse',
  ],
  ['print(pcall(string.dump, print))', 'false\tunable to dump given function'],
  ['print((pcall(require, "ffi")), package.preload.ffi)', 'false\tnil'],
])('%s', (source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});
