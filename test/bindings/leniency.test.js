import { expect, test } from 'vitest';
import { play } from '../support/game.js';

test("Cocos's classes read a nil string as empty, and say so once", async () => {
  const game = await play(`label = cc.Label:createWithSystemFont("gold", "", 20)
    label:setString(nil):setString(nil)
    found = scene:getChildByName(nil)`);
  expect(game.get('{ label:getString(), found == nil }')).toEqual(['', true]);
  expect(game.warnings).toEqual([
    expect.stringContaining('main.lua:2: cc.Label:setString() got nil for a string, and reads it as ""'),
    expect.stringContaining('cc.Node:getChildByName() got nil'),
  ]);
});

test.each([
  ['scene:setName()', "bad argument #1 to 'setName' (string expected, got no value)"],
  ['scene:setName(false)', "bad argument #1 to 'setName' (string expected, got boolean)"],
  ['scene:setTag(nil)', "bad argument #1 to 'setTag' (number expected, got nil)"],
  ['scene:enumerateChildren(nil, 1)', "bad argument #2 to 'enumerateChildren' (function expected, got number)"],
])('%s is still an error', async (source, message) => {
  const game = await play();
  expect(() => game.lua(source)).toThrow(message);
});
