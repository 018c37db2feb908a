import { expect, test } from 'vitest';
import { defineClass, defineNamespace, extendClass, Node, t } from '../../../host/node/index.ts';
import { playModules } from './support.js';

/** A game whose module `m` has `code` at its top level, and whose bindings log each call. */
async function playWithShop(code) {
  const calls = [];
  const logs = (name, result) => () => (calls.push(name), result);
  class Shop {
    gold = 0;
  }
  const shop = new Shop();
  const bindings = [
    defineNamespace('seal', '')
      .func('issueReward', '', [], t.integer, logs('issueReward', 7))
      .static('hashAndUpload', '', [], t.none, logs('hashAndUpload'))
      .func('isVip', '', [], t.boolean, logs('isVip', false))
      .func('level', '', [], t.integer, logs('level', 3))
      .pure(),
    defineClass('seal.Shop', Shop, undefined, '')
      .constructs('getInstance', '', [], () => shop)
      .constructs('create', '', [], () => new Shop())
      .creates()
      .property('Gold', '', t.integer, 'gold')
      .query('issueReward', '', [], t.integer, logs('issueReward', 7))
      .method('getPaid', '', [], logs('getPaid'))
      .method('earn', '', [t.integer], (self, gold) => (self.gold += gold))
      .mutates(),
    extendClass('cc.Node', Node).method('issueReward', '', [], logs('issueReward')),
  ];
  const m = `\ufefflocal M = { n = 1 } ${code} return M`;
  const game = await playModules({ m }, 'live = seal.Shop:create() M = require("m")', { bindings });
  return { ...game, calls };
}

test.each([
  'seal.issueReward()',
  'M.reward = seal.issueReward()',
  'seal:hashAndUpload()',
  'live:issueReward()',
  'seal.Shop:getInstance():issueReward()',
  'seal.Shop:create():issueReward()',
  'seal.Shop:create():getPaid()',
  'cc.Node:create():issueReward()',
])('%s, which declares no effect, runs once however often its module is reloaded', async (code) => {
  const running = await playWithShop(code);
  for (const n of [1, 2, 3]) running.edit('m', `n = ${n}`, `n = ${n + 1}`);
  expect([running.calls.length, running.get('M.n')]).toEqual([1, 4]);

  const added = await playWithShop('');
  added.tryEdit('m', 'return M', `${code} error("halfway") return M`);
  expect(added.calls).toEqual([]);
  added.edit('m', 'return M', `${code} return M`);
  expect(added.calls).toEqual(running.calls);
});

test('the result of a held-back call is stored once the reload has succeeded', async () => {
  const game = await playWithShop('');
  game.edit('m', 'return M', 'M.reward = seal.issueReward() return M');
  expect(game.get('M.reward')).toBe(7);
});

test.each([
  'if seal.isVip() then seal.issueReward() end',
  'local vip = seal.isVip() if vip == false then M.rate = 2 end',
  'local function ask() return seal.isVip() end M.rate = ask() and 2 or 1',
  'local ask = seal.isVip M.rate = ask() and 2 or 1',
])('%s needs a restart, because the function declares no effect', async (code) => {
  const game = await playWithShop('');
  expect(game.tryEdit('m', 'return M', `${code} return M`)).toEqual({
    ok: false,
    restart: true,
    message: expect.stringContaining('uses the result of isVip, whose binding declares no effect'),
  });
  expect(game.calls).toEqual([]);
});

test('a pure function answers in a dry run, and one that mutates changes only a new object', async () => {
  const game = await playWithShop('live:earn(5) M.total = seal.level() + seal.Shop:create():earn(10):getGold()');
  game.edit('m', 'seal.level() +', 'seal.level() *');
  expect(game.get('{ M.total, live:getGold() }')).toEqual([30, 5]);
});

test('a failed reload assigns no field of a running object', async () => {
  const game = await playModules({ m: 'return {}' }, 'request = cc.XMLHttpRequest:new() require("m")');
  game.tryEdit('m', 'return', 'request.timeout = 9 error("halfway") return');
  expect(game.get('request.timeout')).toBe(0);
  game.edit('m', 'return', 'request.timeout = 9 return');
  expect(game.get('request.timeout')).toBe(9);
});

test('a reload does not repeat the callback of a preload', async () => {
  const m = 'director:getTextureCache():preload({}, function() print("ready") end) return { n = 1 }';
  const game = await playModules({ m }, 'require("m")');
  game.edit('m', 'n = 1', 'n = 2');
  game.step(2);
  expect(game.printed).toEqual(['ready']);
});

test('a failed reload does not change the view, which cc.GLViewImpl:create only returns', async () => {
  const game = await playModules({ m: 'return {}' }, 'require("m")');
  const before = game.get('director:getWinSize()');
  game.tryEdit('m', 'return', 'cc.GLViewImpl:create("game"):setDesignResolutionSize(10, 10, 0) error("no") return');
  expect(game.get('director:getWinSize()')).toEqual(before);
});

test('a method of a held-back result is held back in turn, and its getter needs a restart', async () => {
  const game = await playModules({ m: 'return {}' }, 'require("m")');
  const run = 'scene:runAction(cc.DelayTime:create(9))';
  expect(game.tryEdit('m', 'return', `${run}:getTag() return`).message).toContain('uses the result of runAction');
  game.edit('m', 'return', `${run}:setTag(4) return`);
  expect(game.get('scene:getNumberOfRunningActionsByTag(4)')).toBe(1);
});
