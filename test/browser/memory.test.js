import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const { open } = useBrowser();

test("weak entries, finalizers and unreachable nodes follow the browser's collector", async () => {
  const game = await open(`bus, kept, finalized = setmetatable({}, { __mode = "k" }), {}, 0
    bus[kept] = true
    for i = 1, 20 do
      bus[{}] = true
      getmetatable(newproxy(true)).__gc = function() finalized = finalized + 1 end
      local node = cc.Sprite:create()
      node:runAction(cc.CallFunc:create(function() return node end))
    end`);
  expect((await game.step(40)).nodes).toBe(21);
  await game.page.requestGC();
  // The runtime's stack and caches may still hold the last of each.
  expect((await game.step(120)).nodes).toBeLessThanOrEqual(2);
  expect(await game.lua('local n = 0 for _ in pairs(bus) do n = n + 1 end return n')).toBeLessThanOrEqual(2);
  expect(await game.get('{ bus[kept], finalized >= 19 }')).toEqual([true, true]);
});

test('collectgarbage("count") shows a leak, and its end', async () => {
  const game = await open('');
  const measure = () => game.lua('collectgarbage() return collectgarbage("count")');
  const before = await measure();
  await game.lua('leak = {} for i = 1, 20000 do leak[i] = { i } end');
  expect((await measure()) - before).toBeGreaterThan(1000);
  await game.lua('leak = nil');
  expect(Math.abs((await measure()) - before)).toBeLessThan(1);
});
