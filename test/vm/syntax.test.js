import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'goto is a statement and a name',
    'local t = { goto = 1 } local goto = 2 for i = 1, 3 do if i == 2 then goto continue end t.goto = t.goto + goto ::continue:: end print(t.goto)',
    '5',
  ],
  ['names may hold UTF-8', 'local 金币, é = 5, { 名 = 1 } print(金币 + é.名)', '6'],
  ['_ENV is a name like any other', 'local _ENV = 1 print(_ENV, type(print))', '1\tfunction'],
  [
    'the operators of 5.3 are syntax errors',
    'for _, e in ipairs({ "1 // 2", "1 & 2", "1 | 2", "1 ~ 2", "~1", "1 << 2", "1 >> 2" }) do print(loadstring("return " .. e, "=c")) end',
    "nil\tc:1: unexpected symbol near '/'\nnil\tc:1: '<eof>' expected near '&'\nnil\tc:1: '<eof>' expected near '|'\nnil\tc:1: '<eof>' expected near '~'\nnil\tc:1: unexpected symbol near '~'\nnil\tc:1: unexpected symbol near '<'\nnil\tc:1: unexpected symbol near '>'",
  ],
  [
    'syntax errors have the words of 5.1',
    'for _, s in ipairs({ "x y", "local 1", "return 1 end", "if x then", "x = 1x", "x = \'a", "f\\n(1)" }) do print(loadstring(s, "=c")) end',
    "nil\tc:1: '=' expected near 'y'\nnil\tc:1: '<name>' expected near '1'\nnil\tc:1: '<eof>' expected near 'end'\nnil\tc:1: 'end' expected near '<eof>'\nnil\tc:1: malformed number near '1x'\nnil\tc:1: unfinished string near '<eof>'\nnil\tc:2: ambiguous syntax (function call x new statement) near '('",
  ],
  ['escapes', 'print("\\65\\x42\\u{43}\\z   D", #"\\0\\255")', 'ABCD\t2'],
  [
    'a first line that starts with # is skipped and counted',
    'print(pcall(loadstring("#!/usr/bin/lua\\nerror(\'x\')", "=c")))',
    'false\tc:2: x',
  ],
  [
    'too many locals is an error',
    'print(loadstring("local " .. ("a, "):rep(200) .. "b", "=c"))',
    'nil\tc:1: main function has more than 200 local variables',
  ],
  [
    'a function may have thousands of constants',
    'local t = {} for i = 1, 3000 do t[i] = ("g%d = %d.5"):format(i, i) end print(pcall(loadstring(table.concat(t, " ") .. " print(g3000) absent()", "=c")))',
    "3000.5\nfalse\tc:1: attempt to call global 'absent' (a nil value)",
  ],
  [
    'load takes pieces, a mode and an environment',
    'local parts = { "return ", "x" } print(load(function() return table.remove(parts, 1) end, "=c", "t", { x = 4 })(), load("return", "c", "b"))',
    '4\tnil\tattempt to load chunk with wrong mode',
  ],
  [
    'a string chunk is named by its first line',
    'print(pcall(loadstring("error(\'x\')"))) print(pcall(loadstring("local a\\nerror(\'x\')")))',
    'false\t[string "error(\'x\')"]:1: x\nfalse\t[string "local a..."]:2: x',
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test('source that is not text is refused by name', () => {
  const { vm } = createLua();
  expect(() => vm.load('\x1bLJ\x02', '@a.luac')).toThrow('a.luac: cannot load precompiled bytecode');
  expect(() => vm.load('\xff\xfep\0', '@a.lua')).toThrow('a.lua: the source is UTF-16; save it as UTF-8');
});

test('a BOM is dropped, and bytes that are not UTF-8 are kept', () => {
  const { vm } = createLua();
  expect(vm.call(vm.load('\xef\xbb\xbf-- \xb9\xfe\r\nreturn "\xb9\xfe"', '@gbk.lua'))).toEqual(['\xb9\xfe']);
});

test.each([
  ['return ' + '('.repeat(5000) + '1', 'syntax levels'],
  ['x = ' + '{'.repeat(5000), 'syntax levels'],
  ['do '.repeat(5000), 'syntax levels'],
  ['f(' + '1,'.repeat(300) + '1)', 'too many registers'],
])('source past a limit of the compiler is a syntax error (%#)', (source, message) => {
  expect(() => createLua().vm.load(source, '=c')).toThrow(message);
});
