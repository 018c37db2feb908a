import { expect, onTestFinished, test, vi } from 'vitest';
import { Dirty } from '../../../core/scene/dirty.ts';
import { Node } from '../../../core/scene/node.ts';
import { Transform } from '../../../core/scene/transform.ts';
import { play } from '../../support/game.js';

/** Records the flags of every call, until the test ends. */
function watchInvalidation() {
  const spy = vi.spyOn(Transform.prototype, 'invalidate');
  onTestFinished(() => spy.mockRestore());
  return {
    clear: () => spy.mockClear(),
    flags: () => spy.mock.calls.reduce((all, [flags]) => all | flags, 0),
  };
}

test.each([
  ['setPosition(1, 2)', Dirty.Position],
  ['setRotation(5)', Dirty.Transform],
  ['setContentSize(5, 5)', Dirty.Transform | Dirty.Appearance],
  ['setGlobalZOrder(1)', Dirty.Appearance],
  ['addChild(cc.Node:create())', Dirty.Structure],
])('%s says what kind of change it is', async (call, flags) => {
  const game = await play('node = cc.Node:create() scene:addChild(node)');
  const watch = watchInvalidation();
  game.lua(`node:${call}`);
  expect(watch.flags()).toBe(flags);
});

test('a deferred layout runs once, before the next draw', async () => {
  const game = await play();
  game.step();
  const { engine } = game.runtime;
  const calls = [];
  const node = Object.assign(new Node(engine), {
    updateLayout: () => calls.push('layout'),
    draw: () => calls.push('draw'),
  });
  engine.director.runningScene.addChild(node);
  node.invalidate(Dirty.Layout);
  node.invalidate(Dirty.Layout | Dirty.Appearance);
  game.step(2);
  expect(calls).toEqual(['layout', 'draw', 'draw']);
});
