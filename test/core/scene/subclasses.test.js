import { expect, test } from 'vitest';
import { Node } from '../../../core/scene/node.ts';
import { play } from '../../support/game.js';

/** A game with an instance of a subclass as `hero`, and a plain node `other`. */
async function stage(Subclass) {
  const game = await play('other = cc.Node:create() scene:addChild(other)');
  game.step();
  const hero = new Subclass(game.runtime.engine);
  game.runtime.engine.director.runningScene.addChild(hero);
  game.lua('hero = scene:getChildren()[2]');
  return { game, hero };
}

/** A subclass whose method or setter calls `before` with its first argument, and then that of `Node`. */
function overriding(name, before) {
  class Subclass extends Node {}
  function override(...values) {
    before(values[0]);
    if (name.startsWith('set')) Node.prototype[name].apply(this, values);
    else Reflect.set(Node.prototype, name, values[0], this);
  }
  function get() {
    return Reflect.get(Node.prototype, name, this);
  }
  Object.defineProperty(
    Subclass.prototype,
    name,
    name.startsWith('set') ? { value: override } : { get, set: override },
  );
  return Subclass;
}

const SETTERS = [
  ['setPosition', 'cc.MoveBy:create(1, cc.p(60, 0))'],
  ['setScale', 'cc.ScaleTo:create(1, 3)'],
  ['rotation', 'cc.RotateBy:create(1, 60)'],
  ['opacity', 'cc.FadeOut:create(1)'],
];

test.each(SETTERS)("an action calls a subclass's %s in every frame", async (name, action) => {
  const values = new Set();
  const { game } = await stage(overriding(name, (value) => values.add(value)));
  game.lua(`hero:runAction(${action})`);
  game.step(10);
  expect(values.size).toBe(10);
});

test.each(SETTERS)("an error in a subclass's %s stops that action, and no other", async (name, action) => {
  let calls = 0;
  const { game } = await stage(overriding(name, () => ++calls > 4 && expect.fail('faulty')));
  game.lua(`hero:runAction(${action}) other:runAction(cc.MoveBy:create(1, cc.p(60, 0)))`);
  game.step(11);
  expect(game.takeErrors()).toEqual([expect.stringContaining('faulty')]);
  expect(game.get('{ hero:getNumberOfRunningActions(), other:getPositionX() }')).toEqual([0, expect.closeTo(10)]);
});

test("the engine's own members leave common names to a subclass", async () => {
  class Hero extends Node {
    components = new Map();
    coordinate = { column: 1, row: 2 };
    setRotation(degrees) {
      this.rotation = -degrees;
    }
  }
  const { game, hero } = await stage(Hero);
  hero.setRotation(30);
  game.lua('ccui.LayoutComponent:bindLayoutComponent(hero:setPositionX(5))');
  expect([hero.rotation, hero.x, hero.components]).toEqual([-30, 5, new Map()]);
});
