import { expect } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

/** A game with a 10 by 10 sprite `node` at (10, 20) on stage, and `note(x)`, a CallFunc that adds x to `log`. */
export async function stage(files = {}) {
  const game = await play(
    `node = cc.Sprite:create("dot.png") node:setPosition(10, 20) scene:addChild(node)
    log = {}
    function note(x) return cc.CallFunc:create(function() log[#log + 1] = x end) end`,
    { 'res/dot.png': png(10, 10), ...files },
  );
  game.step();
  return {
    ...game,
    /** Runs an action, and takes its first step, in which no time passes. */
    run(action) {
      game.lua(`action = node:runAction(${action})`);
      game.step();
    },
    pass: (seconds) => game.step(1, seconds),
    log: () => game.get('table.concat(log, " ")'),
    /** As in Cocos, an action's first step counts as a microsecond. */
    expectNear(expressions, expected, digits = 3) {
      expect(game.get(`{ ${expressions} }`)).toEqual(expected.map((value) => expect.closeTo(value, digits)));
    },
  };
}
