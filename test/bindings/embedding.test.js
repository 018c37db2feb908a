import { expect, test } from 'vitest';
import { defineClass, defineNamespace, Node, t } from '../../host/node/index.ts';
import { play } from '../support/game.js';

class Wallet {
  gold = 0;
}

class Gauge extends Node {
  level = 0;
}

const bindings = [
  defineNamespace('seal.Util', 'Helpers.')
    .static('someFunc', 'Adds.', [t.number, t.optional(t.number, 10)], t.number, (_, a, b) => a + b)
    .func('total', 'Sums a list.', [t.list(t.number)], t.number, (_, items) => items.reduce((a, b) => a + b, 0))
    .func('swap', 'Inverts a map.', [t.map(t.string)], t.map(t.string), (_, map) =>
      Object.fromEntries(Object.entries(map).map((pair) => pair.toReversed())),
    )
    .func('fail', 'Throws.', [], t.none, () => {
      throw new Error('no stock');
    })
    .constants({ LIMIT: 3 }),
  defineClass('seal.Wallet', Wallet, undefined, 'Holds gold.')
    .constructs('create', 'An empty one.', [], () => new Wallet())
    .property('Gold', 'How much.', t.integer, 'gold'),
  defineClass('seal.Gauge', Gauge, 'cc.Node', 'A node.')
    .constructs('create', 'A new one.', [], (lua) => new Gauge(lua.engine))
    .property('Level', 'How full.', t.number, 'level'),
];

test('an embedder binds a namespace under a nested name', async () => {
  const game = await play('', {}, { bindings });
  expect(game.get('{ seal.Util:someFunc(1), seal.Util.total({ 1, 2, 3 }), seal.Util.LIMIT }')).toEqual([11, 6, 3]);
  expect(game.get('seal.Util.swap({ a = "b", [1] = "__proto__" })')).toEqual(
    JSON.parse('{"b": "a", "__proto__": "1"}'),
  );
  expect(() => game.lua('seal.Util.total({ 1, {} })')).toThrow("#1 to 'total' (item 2: number expected, got table)");
  expect(game.get('select(2, pcall(function() seal.Util.fail() end))')).toBe('evaluate:1: no stock');
});

test('an embedder binds its own classes, which Lua can extend', async () => {
  const game = await play(
    'gauge = class("Full", seal.Gauge).new():setLevel(0.5) scene:addChild(gauge)',
    {},
    { bindings },
  );
  expect(game.get('seal.Wallet:create():setGold(7)')).toEqual(Object.assign(new Wallet(), { gold: 7 }));
  expect(game.get('scene:getChildren()[1]')).toBeInstanceOf(Gauge);
  expect(game.get('{ gauge:getLevel(), iskindof(gauge, "cc.Node") }')).toEqual([0.5, true]);
});

test('a class whose base is not bound is refused', async () => {
  const orphan = defineClass('seal.Orphan', Wallet, 'seal.Absent', '');
  await expect(play('', {}, { bindings: [orphan] })).rejects.toThrow('seal.Orphan cannot extend seal.Absent');
});

test('TypeScript calls Lua by name, with data copied each way', async () => {
  const game = await play(
    `Shop = { tax = 2 } function Shop:price(item) return { name = item.name, cost = item.costs[2] * self.tax } end
    function Shop.goldOf(wallet) return wallet:getGold() end
    function loop() local t = {} t.t = t return t end`,
    {},
    { bindings },
  );
  expect(game.runtime.call('Shop:price', { name: '剑', costs: [1, 21] })).toEqual({ name: '剑', cost: 42 });
  expect(game.runtime.call('Shop.goldOf', Object.assign(new Wallet(), { gold: 3 }))).toBe(3);
  expect(() => game.runtime.call('Shop.absent.deeper')).toThrow(
    "cannot call 'Shop.absent.deeper', which is a nil value",
  );
  expect(() => game.runtime.call('Shop:price', 5)).toThrow('src/main.lua:1: attempt to index');
  expect(() => game.runtime.call('loop')).toThrow('contains itself');
});

test('require "js" works only when the embedder switches it on, which chooses fengari', async () => {
  const closed = await play();
  expect(() => closed.lua('require "js"')).toThrow("module 'js' not found");
  const open = await play('', {}, { js: true, vm: undefined });
  expect(open.get('require("js").global.Math:max(3, 4)')).toBe(4);
});
