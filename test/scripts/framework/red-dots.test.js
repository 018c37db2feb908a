import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

test('changing a leaf runs as many instructions in a large tree as in a small one', async () => {
  const main = `function instructionsAmong(leaves)
    local dots, lit, count = require("moonstage.red_dots").new(), {}, 0
    local function pathOf(leaf) return ("root/%d/%d"):format(leaf % math.sqrt(leaves), leaf) end
    for leaf = 1, leaves do
      dots:define(pathOf(leaf), { predicate = function(path) return lit[path] end, events = { pathOf(leaf) } })
      dots:watch(pathOf(leaf), type)
    end
    dots:flush()
    debug.sethook(function() count = count + 1 end, "", 1)
    for leaf = leaves / 16, leaves, leaves / 16 do
      lit[pathOf(leaf)] = true
      director:getEventDispatcher():dispatchCustomEvent(pathOf(leaf))
      dots:flush()
    end
    debug.sethook()
    dots:dispose()
    return { count, dots:getCount("root") }
  end`;
  // Only fengari can count instructions.
  const game = await play(main, {}, { vm: 'fengari' });
  const [count, lit] = game.get('instructionsAmong(16)');
  expect([count > 1000, lit]).toEqual([true, 16]);
  expect(game.get('instructionsAmong(1024)')).toEqual([count, 16]);
});
