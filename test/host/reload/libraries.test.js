import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { playModules } from './support.js';

const SCHEMA = [...readFileSync('test/bindings/sproto/fixtures/game.spb')].map((byte) => `\\${byte}`).join('');

const open = () =>
  playModules(
    {
      m: `local lpeg, core, buffer, slice = require "lpeg", require "sproto.core", require "pb.buffer", require "pb.slice"
      local first, second = lpeg.P "a", lpeg.S "bc"
      local word = lpeg.P(first) * second / function(text) return text .. "!" end
      local schema = core.newproto(("${SCHEMA}"):gsub("Item", "Gear") .. "")
      local M = { size = slice(buffer():pack("v", 300)):unpack("v") }
      function M.show() return { word:match("ab"), core.querytype(schema, "Gear") ~= nil, M.size, "old" } end
      return M`,
    },
    'M = require "m"',
  );

test("functions and values are edited beside the C libraries' objects", async () => {
  const game = await open();
  expect(game.edit('m', '"old"', '"new"', '"!"', '"?"').needsRestart).toEqual([]);
  expect(game.get('M.show()')).toEqual(['ab?', true, 300, 'new']);
});

test.each([
  ['a part of a pattern', 'S "bc"', 'S "cd"'],
  ["the order of a pattern's parts", 'lpeg.P(first) * second', 'second * lpeg.P(first)'],
  ['an sproto schema', '"Item", "Gear"', '"Item", "Loot"'],
])('an edit of %s asks for a restart', async (_, from, to) => {
  const game = await open();
  expect(game.edit('m', from, to).needsRestart).not.toEqual([]);
});
