import { expect, test } from 'vitest';
import { NodeHeap } from '../../host/node/heap.ts';
import { openChunk } from '../../sandbox/index.ts';
import { createLua } from '../vm/helpers.js';
import { attempt, results } from './helpers.js';

const ALLOWED = `_G _VERSION assert bit coroutine error getfenv getmetatable ipairs math next pairs pcall print rawequal
  rawget rawset select setfenv setmetatable string table tonumber tostring type unpack xpcall`.split(/\s+/);

test('of all the trusted globals, a chunk sees only the allow-list', () => {
  const { vm } = createLua();
  const names = ['js', 'cc', 'jit', 'ffi', 'process', 'window'];
  vm.forEach(vm.globals, (name) => names.push(name));
  const body = 'local seen = {} for _, name in ipairs(...) do seen[#seen + 1] = _G[name] and name end return seen';
  expect(results(body, {}, names)[0].sort()).toEqual(ALLOWED);
  expect(results('return string.dump')).toEqual([undefined]);
});

test.each([
  'string.format = nil',
  'string.evil = 1',
  'math.pi = 3',
  'rawset(table, "insert", 1)',
  'table.insert(bit, 1)',
  'table.move({ 1 }, 1, 1, 1, coroutine)',
  'setfenv(function() format = 1 end, string)()',
  'setmetatable({}, { __newindex = string }).rep = 1',
])('the libraries are read-only: %s', (body) => {
  expect(attempt(body).failure).toMatchObject({
    kind: 'runtime',
    message: 'npc.lua:1: attempt to modify a read-only table',
  });
});

test('the metatables of strings, libraries and the environment are out of reach', () => {
  expect(results('return getmetatable(""), getmetatable(_G), getmetatable(math)')).toEqual([false, false, false]);
  expect(results('return (pcall(setmetatable, _G, nil)), (pcall(setmetatable, string, {}))')).toEqual([false, false]);
});

test("one chunk's globals, shadowed names and random seed do not reach the next", () => {
  const draw = () => results('return math.random(1e6)', { seed: 7 });
  const before = draw();
  results('secret = 1; string = {}; tostring = nil; math.randomseed(1); setfenv(0, {})');
  expect(results('return secret, ("a"):upper(), tostring(1)')).toEqual([undefined, 'A', '1']);
  expect(draw()).toEqual(before);
});

test("setfenv and getfenv work on the chunk's own functions", () => {
  const body = `
    local function read() return gold end
    local private = setmetatable({ gold = 5 }, { __index = _G })
    setfenv(read, private)
    return read(), getfenv(read) == private, getfenv(1) == _G, gold`;
  expect(results(body)).toEqual([5, true, true, undefined]);
});

test('getfenv reveals nothing but the environment, for any level or native function', () => {
  const body = `
    local host = ...
    return getfenv(0) == _G, getfenv(print) == _G, getfenv(host) == _G, (pcall(getfenv, 3)), (pcall(setfenv, host, {}))`;
  expect(results(body, {}, () => 1)).toEqual([true, true, true, false, false]);
});

test('precompiled chunks are refused', () => {
  for (const source of ['\x1bLuaQ\0\x01', '\x1bLJ\x02']) {
    expect(openChunk(source, { name: 'npc.lua' }).failure).toMatchObject({
      kind: 'syntax',
      message: 'npc.lua: cannot load precompiled bytecode; use the source text',
    });
  }
});

test('a source saved with a BOM and CRLF line ends reads like a clean one', () => {
  const chunk = openChunk(new TextEncoder().encode('\ufefffunction main()\r\n  return [[é\r\n]]\r\nend\r\n'));
  expect(chunk.call('main').values).toEqual(['é\n']);
});

test('print goes to the host, a line at a time', () => {
  const lines = [];
  results('print("金", 1, nil)', { print: (line) => lines.push(line) });
  expect(lines).toEqual(['金\t1\tnil']);
});

test("a chunk's weak tables hold strongly, so that no run depends on the collector", () => {
  const chunk = openChunk(
    `local cache = setmetatable({}, { __mode = "kv" })
    function fill() for i = 1, 50 do cache[i] = {} end end
    function size() return #cache end`,
    { name: 'npc.lua' },
  );
  chunk.call('fill');
  new NodeHeap().collect();
  expect(chunk.call('size').values).toEqual([50]);
});
