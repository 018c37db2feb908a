import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const SANDBOX = 'sandbox = require "moonstage.sandbox" ';

test("a chunk uses the methods and globals that it is given, and nothing else of the game's", async () => {
  const game = await play(`${SANDBOX}
    local source = "function main(node) node:setTag(base + 1) return cc == nil, node.getParent == nil, 'end' end"
    results = { sandbox.open(source, { globals = { base = 6 } }):call("main", sandbox.expose(scene, { "setTag" })) }`);
  expect(game.get('{ results, scene:getTag() }')).toEqual([[true, true, true, 'end'], 7]);
});

test('a callback answers as pcall does, and dies with its chunk', async () => {
  const game = await play(`${SANDBOX}
    chunk = sandbox.open("function get() return function(n) return n * 2 end end")
    double = select(2, chunk:call("get"))`);
  expect(game.get('{ double(4) }')).toEqual([true, 8]);
  game.lua('chunk:close()');
  expect(game.get('{ double(4) }')).toMatchObject([false, { kind: 'closed' }]);
});

test('a chunk that fails as it loads comes back closed, and is no error of the game', async () => {
  const game = await play(`${SANDBOX}
    chunk = sandbox.open("print('hi')\\nwhile true do end", { name = "npc", limits = { steps = 99 }, print = print })`);
  expect(game.get('{ chunk:isClosed(), chunk:getFailure() }')).toMatchObject([
    true,
    { kind: 'limit', limit: 'steps', chunk: 'npc', line: 2 },
  ]);
  expect(game.printed).toEqual(['hi']);
});

test("the game's own mistakes are errors", async () => {
  const game = await play(SANDBOX);
  expect(() => game.lua('sandbox.open("", { limits = { stpes = 1 } })')).toThrow('there is no limit "stpes"');
  expect(() => game.lua('sandbox.open("", { globals = 1 })')).toThrow("field 'globals'");
  expect(() => game.lua('sandbox.expose(scene, { "absent" })')).toThrow("cannot expose 'absent'");
});

test('the classic loadstring and setfenv idiom works for trusted code', async () => {
  const game = await play(`
    local chunk = loadstring("function dlgMain(self) self:setTag(math.max(3, #cc.KeyCode)) end")
    local env = setmetatable({}, { __index = _G })
    setfenv(chunk, env)()
    env.dlgMain(scene)`);
  expect(game.get('{ scene:getTag(), dlgMain == nil }')).toEqual([3, true]);
});
