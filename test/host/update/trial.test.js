import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { errorSignature } from '../../../host/lua/traceback.ts';
import { CLI } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { studio } from './support.js';

const SHOW = `local director = cc.Director:getInstance()
  director:runWithScene(cc.Scene:create()) director:setNotificationNode(cc.LayerColor:create(cc.c4b(1, 1, 1, 255)))`;
/** It prints its name. `frame` runs in every frame, with the seconds played in `t`. */
const game = (name, { entry = '', frame = '', show = SHOW } = {}) => ({
  'src/main.lua': `print("${name}") ${'\n'.repeat(name.length)} update, saves = require("moonstage.update"), cc.UserDefault:getInstance()
    local function once() local first = not saves:getBoolForKey("seen") saves:setBoolForKey("seen", true) saves:flush() return first end
    ${show} local t = 0
    cc.Director:getInstance():getScheduler():scheduleScriptFunc(function(dt) t = t + dt ${frame} end, 0, false)
    ${entry}`,
});
const [ENTRY, FRAMES] = [{ entry: 'error("boom")' }, { frame: 'assert(t < 5, "boom at " .. t)' }];
const stages = ({ data }) =>
  JSON.parse(readFileSync(join(data, 'updates-1/state.json'), 'utf8')).releases.map(({ stage }) => stage);

/** Plays as a page does, which loads again when the game asks to restart. Gives the versions that were started. */
async function visit(s, seconds = 61, options = {}) {
  const restart = vi.fn();
  const { printed } = await s.play({ ...options, update: { restart } }, seconds);
  return restart.mock.calls.length > 0 ? `${printed.join()} | ${await visit(s, seconds, options)}` : printed.join();
}

/** A player who has proven the release "good". */
async function player(faults) {
  const s = await studio(game('bundled'));
  s.release(game('good', faults));
  await visit(s);
  return s;
}

test.each([
  ['in the entry script', ENTRY],
  ['in every frame', FRAMES],
])('an old error %s, which the running release raises too, counts against no later one', async (_, fault) => {
  const s = await studio(game('bundled', fault));
  expect(await visit(s, 6)).toBe('bundled');
  for (const name of ['one', 'second']) {
    s.release(game(name, fault));
    expect([await visit(s), await visit(s, 6)]).toEqual([name, name]);
  }
  s.release(game('worse', { entry: 'error("another")' }));
  expect(await visit(s, 6)).toBe('worse,worse,second');
});

test("a first release with the bundled build's own files has no trial", async () => {
  const s = await studio(game('same', ENTRY));
  s.release(game('same', ENTRY));
  expect(await visit(s, 1)).toBe('same');
});

test('an error that was mended is a new one when it comes back', async () => {
  const s = await studio(game('bundled', FRAMES));
  await visit(s, 6);
  s.release(game('mended'));
  await visit(s);
  s.release(game('again', FRAMES));
  expect(await visit(s, 7)).toBe('again | mended');
});

test.each([
  ['in the entry script', { entry: 'assert(not once())' }, 'new,new'],
  ['in a frame', { frame: 'if t == 1 then assert(not once()) end' }, 'new'],
])('a release stays after one error %s that does not recur', async (_, fault, first) => {
  const s = await player();
  s.release(game('new', fault));
  expect([await visit(s, 10), await visit(s), stages(s)]).toEqual([first, 'new', ['proven', 'proven']]);
});

test('a new error in every frame from the fifth second rolls the release back', async () => {
  const s = await player();
  s.release(game('bad', FRAMES));
  expect([await visit(s), await visit(s)]).toEqual(['bad | good', 'good']);
  expect((await s.boot()).updater.lastFailure).toEqual({ sequence: 2, message: expect.stringContaining('boom at 6') });
});

test('so do errors whose text is never the same, and one that leaves the screen empty at each start', async () => {
  const s = await player();
  s.release(game('varied', { frame: 'error(("x"):rep(4 * t))' }));
  expect(await visit(s)).toBe('varied | good');
  s.release(game('blank', { show: '', frame: 'assert(t ~= 1)' }));
  expect([await visit(s), await visit(s)]).toEqual(['blank', 'blank | good']);
});

test.each([
  ['lasts 60 seconds', { frame: 'assert(t < 58)' }, 'new | good'],
  ['is over after 60 seconds', { frame: 'assert(t < 61)' }, 'new'],
  ['is over at confirm()', { frame: 'if t == 2 then update.confirm() end assert(t < 5)' }, 'new'],
])('a trial %s', async (_, fault, outcome) => {
  const s = await player();
  s.release(game('new', fault));
  expect([await visit(s, 70), await s.offline()]).toEqual([outcome, outcome.split(' ').at(-1)]);
});

test('closing the game decides nothing, however often and however early', async () => {
  const s = await player();
  s.release(game('bad', FRAMES));
  for (const seconds of [0, 0, 0, 1, 1, 1]) expect(await visit(s, seconds)).toBe('bad');
  // Nor does a game that is never disposed.
  for (let tabs = 0; tabs < 3; tabs++) expect((await s.boot()).printed).toEqual(['bad']);
  expect(await visit(s)).toBe('bad | good');
});

test('a release that hangs, in its entry script or in a frame, is rolled back at the third start', async () => {
  const s = await player();
  const hang = 'print("hangs") while true do end';
  s.release(game('bad', { entry: `if once() then ${hang} end`, frame: `if t > 1 then ${hang} end` }));
  const flags = ['--data', s.data, '--update-url', s.host.url, '--public-key', join(s.keys, 'public.pem')];
  for (let starts = 0; starts < 2; starts++) {
    const child = spawn(process.execPath, [CLI, 'run', folder(game('bundled')), ...flags]);
    child.stdout.on('data', (text) => text.includes('hangs') && child.kill('SIGKILL'));
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL');
  }
  const { printed, updater } = await s.play();
  expect([printed, updater.lastFailure.message]).toEqual([['good'], 'the game hung at 2 starts in a row']);
});

test.each([
  ['in the entry script', { entry: 'assert(not saves:getBoolForKey("odd"))' }, 'new,new,good,new'],
  ['in every frame', { frame: 'assert(not saves:getBoolForKey("odd"))' }, 'new | good | new'],
])('when the release before it fails in the same way %s, the newest runs', async (_, fault, outcome) => {
  const s = await player(fault);
  (await s.boot()).runtime.evaluate('saves:setBoolForKey("odd", true) saves:flush()');
  s.release(game('new', fault));
  expect([await visit(s, 3), await s.offline(), await visit(s)]).toEqual([outcome, 'new', 'new']);
  expect((await s.boot()).updater.lastFailure).toBeUndefined();
});

test.each([
  ['its entry script fails', ENTRY, 'bad,bad,good'],
  ['its frames fail', FRAMES, 'bad | good'],
])('a new player gets the last good release while the newest is broken: %s', async (_, fault, outcome) => {
  const s = await studio(game('bundled'));
  s.release(game('old'));
  s.release(game('good'));
  s.release(game('staged'), { rollout: 0 });
  s.release(game('bad', fault));
  expect([await visit(s, 7), await s.offline(), await visit(s, 7)]).toEqual([outcome, 'good', 'good']);
  // The same holds when the site was built from the broken files.
  expect(await visit(s, 7, { project: game('bad', fault), data: folder() })).toBe(outcome);
});

test('a new player goes back past two releases that show nothing, and not to one that was withdrawn', async () => {
  const s = await studio(game('bundled'));
  s.release(game('good'));
  s.release(game('withdrawn'));
  s.release(1);
  for (const name of ['bad', 'worse']) s.release(game(name, { ...ENTRY, show: '' }));
  expect(await visit(s, 1)).toBe('worse,worse,bad,bad,good');
});

test('a returning player whose site was built from a broken release keeps the good one', async () => {
  const s = await player();
  const project = game('bad', ENTRY);
  s.release(project);
  expect([await visit(s, 1, { project }), await s.offline({ project })]).toEqual(['bad,bad,good', 'good']);
});

test.each([
  ["the staged release's files", game('staged')],
  ['files that have been edited since', game('edited')],
])('a roll-out holds when the site is built again from %s', async (_, project) => {
  const s = await player();
  s.release(game('staged'), { rollout: 0 });
  expect([await visit(s, 1, { project }), await s.offline({ project })]).toEqual(['good', 'good']);
  expect(await visit(s, 1, { project, data: folder() })).toBe('good');
  s.release(2);
  expect(await visit(s, 1, { project })).toBe('staged');
});

test.each(['release.json', 'blobs/'])(
  'a player who has a good release does not wait for a site that hangs at %s, and updates behind the game',
  async (start) => {
    const s = await player();
    s.release(game('new'));
    const waiting = [];
    s.host.intercept = (path, response, bytes) => path.startsWith(start) && waiting.push(() => response.end(bytes));
    const { printed, warnings } = await s.boot({ update: { startTimeout: undefined, timeout: 3600 } });
    expect([printed, warnings]).toEqual([['good'], ['not updated yet: the site has been silent for 2 s']]);
    s.host.intercept = undefined;
    for (const answer of waiting) answer();
    await expect.poll(() => stages(s)).toEqual(['new', 'proven']);
    expect(await s.offline()).toBe('new');
  },
);

test("an error's signature leaves out what differs from one time to the next, and nothing else", () => {
  const raisedIn = (file) => `table: 0x00a1\nstack traceback:\n\t[C]: in function 'error'\n\t${file}:5: in main chunk`;
  const alike = [
    ['a.lua:1: no item 17 at 0.5', 'a.lua:92: no item 4 at 12'],
    [raisedIn('a.lua'), raisedIn('a.lua').replace('a1', 'ff')],
  ];
  const different = [
    ['map1.lua:1: boom', 'map2.lua:1: boom'],
    ['maps/1.lua:1: boom', 'maps/2.lua:1: boom'],
    ["a.lua:1: field 'x1'", "a.lua:1: field 'x2'"],
    [raisedIn('a.lua'), raisedIn('b.lua')],
  ];
  const isSame = ([a, b]) => errorSignature(a) === errorSignature(b);
  expect([alike.filter(isSame), different.filter(isSame)]).toEqual([alike, []]);
});
