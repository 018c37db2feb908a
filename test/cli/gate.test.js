import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../cli/common/project.ts';
import { SiteIndex } from '../../cli/common/site-index.ts';
import { passGate } from '../../cli/gate/gate.ts';
import { studio } from '../host/update/support.js';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';

const SHOW = 'local director = cc.Director:getInstance() director:runWithScene(cc.Scene:create())';
const everyFrame = (body) => `${SHOW} director:getScheduler():scheduleScriptFunc(function() ${body} end, 0, false)`;
const release = (s, files, ...flags) =>
  moonstage(['release', folder(files), '--key', join(s.keys, 'private.pem'), '--out', s.site, ...flags]);
const head = (s) => new SiteIndex(s.site).head();

test('build and release refuse a syntax error in a script that the start never loads, unless forced', async () => {
  const [s, site] = [await studio(), join(folder(), 'site')];
  const files = { 'src/main.lua': '', 'src/shop.lua': '\nreturn {,}' };
  const refusal = { code: 1, stderr: expect.stringMatching(/src\/shop\.lua:2: unexpected symbol[^]*--force/) };
  const results = await Promise.all([moonstage(['build', folder(files), '--out', site]), release(s, files)]);
  expect([...results, existsSync(site), head(s)]).toMatchObject([refusal, refusal, false, undefined]);
  expect(await release(s, files, '--force')).toMatchObject({ code: 0, stderr: expect.stringContaining('shop.lua:2') });
  expect(await release(s, { ...files, 'src/shop.lua': 'return {,}' })).toMatchObject({ code: 0, stderr: '' });
});

test('a new error in the first seconds is refused, and one that the last release had too is not', async () => {
  const s = await studio({ 'src/main.lua': 'print("bundled")' });
  const old = `require("moonstage.update").check(print) xpcall(function() error("old") end, __G__TRACKBACK__)`;
  s.release({ 'src/main.lua': `${SHOW} ${old}` });
  const refused = await release(s, { 'src/main.lua': `${old} ${everyFrame('assert(os.clock() < 5, "new")')}` });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/release 1 did not have:\n.*:1: new\n/) });
  const passed = await release(s, { 'src/main.lua': `print("two") ${SHOW}\n${old}` });
  expect(passed).toMatchObject({ code: 0, stderr: expect.stringMatching(/release 1 had too: .*:2: old\n$/) });
  // A new player, who has never seen that error, does not hold it against the release either.
  expect((await s.play({}, 0)).printed).toEqual(['two']);
});

test('a start that never returns is refused', async () => {
  const project = openProject(folder({ 'src/main.lua': 'while true do end' }));
  const passing = passGate({ project, baselines: [], seconds: 1, onStatus: () => undefined });
  await expect(passing).rejects.toThrow('a script was still running after 1 s');
});

test('release prints what a live update changes, in modules that the start does not load too', async () => {
  const s = await studio();
  const game = (price) => ({
    'src/main.lua': SHOW,
    'src/app/shop.lua': `return { price = ${price} }`,
    'src/app/online.lua': `return Session.user.gold + ${price}`,
  });
  s.release(game(1));
  const { stdout } = await release(s, game(2));
  expect(stdout).toMatch(/is safe[^]*running game:\n +app\.shop: price\n +Not tried.*\n +src\/app\/online\.lua\n$/);
  expect(head(s).lastRestart).toBeUndefined();
  expect((await release(s, game(2), '--restart')).stdout).toContain('restart-only');
  expect(head(s).lastRestart).toBe(3);
});

const hero = (ctor, tick) => ({
  'src/main.lua': `local hero = require("hero").new(2) ${everyFrame('shown = hero:tick()')}`,
  'src/hero.lua': `local Hero = class("Hero") function Hero:ctor(level) ${ctor} end function Hero:tick() return ${tick} end return Hero`,
});
const state = (key) => ({
  'src/main.lua': `local data = require("state").create() ${everyFrame('shown = require("state").use(data)')}`,
  'src/state.lua': `return { create = function() return { [${key}] = "abc" } end, use = function(data) return #data[${key}] end }`,
});

/** Publishes `after` while a player plays `before`, who then applies it now. */
async function patch(before, after) {
  const s = await studio(before);
  s.release(before);
  const { runtime, updater, errors } = await s.boot();
  runtime.step();
  const { stdout } = await release(s, after);
  await updater.check();
  await updater.download();
  const { live } = await updater.apply('now');
  runtime.step();
  expect(errors).toEqual([]);
  return { stdout, live, shown: runtime.evaluate('return shown'), s };
}

test.each([
  [
    'a constructor gains a field from its argument',
    hero('self.hp = 1', 'self.hp'),
    hero('self.hp, self.mana = 1, level', 'self.hp + self.mana'),
    /'mana'/,
    1,
  ],
  ['the swap raises a new error', state(1), state(2), /it raises src\/state\.lua:1/, 3],
])('a release is restart-only when %s', async (_, before, after, reason, old) => {
  const { stdout, live, shown, s } = await patch(before, after);
  expect(stdout).toMatch(/restart-only\n.* not safe/);
  expect([stdout, live, shown]).toEqual([expect.stringMatching(reason), false, old]);
  const next = await s.boot();
  for (let frame = 0; frame < 2; frame++) next.runtime.step();
  expect([next.errors, next.runtime.evaluate('return shown')]).toEqual([[], 3]);
});

test('live objects get the constant field that their constructor gains', async () => {
  const after = hero('self.hp, self.mana = 1, 2', 'self.hp + self.mana');
  expect(await patch(hero('self.hp = 1', 'self.hp'), after)).toMatchObject({ live: true, shown: 3 });
});

test('a row that a player holds stays itself when a live update inserts one above it', async () => {
  const items = (first) => ({
    'src/main.lua': `local items = require("items") local held = items[1] ${everyFrame('shown = held.name .. " of " .. #items')}`,
    'src/items.lua': `return { ${first} { id = 1, name = "Potion" }, { id = 2, name = "Sword" } }`,
  });
  const { live, shown } = await patch(items(''), items('{ id = 3, name = "Dragon egg" },'));
  expect([live, shown]).toEqual([true, 'Potion of 3']);
});

test("during a roll-out, and with a channel's files, build keeps the game's files of the last build", async () => {
  const s = await studio();
  const game = (n) => ({ 'src/main.lua': `print(${n})` });
  const build = (n) =>
    moonstage(['build', folder(game(n)), '--out', s.site, '--public-key', join(s.keys, 'public.pem')]);
  const files = () => readFileSync(join(s.site, 'project.json'), 'utf8');
  await build(1);
  const first = files();
  s.release(game(2), { channel: 'beta' });
  expect([(await build(2)).stderr, files()]).toEqual([expect.stringContaining('the channel beta alone'), first]);
  s.release(1, { rollout: 1 });
  expect([(await build(3)).stderr, files()]).toEqual([expect.stringContaining('rolled out to 1%'), first]);
  s.release(1);
  expect([(await build(2)).stderr, files() === first]).toEqual(['', false]);
});
