import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../../support/cli.js';
import { folder } from '../../../support/files.js';
import { KINDS, largeGame, largeStudio, playUntil, versionsIn } from './support.js';

/** It is too large to be held in memory as it arrives. */
const MOVIE = { 'res/movie.bin': new Uint8Array(4 * 2 ** 20 + 1).fill(7) };
const QUICK = { update: { timeout: 0.5 } };
const isComplete = (game) => () => game.runtime.evaluate('return downloads.status().complete');

test('a blocking fetch and the background download get past each passing fault', async () => {
  const s = await largeStudio('release');
  const { files } = await s.publish(largeGame(2, MOVIE));
  for (const fault of [503, 'reset', 'cut', 'garble', 'excess']) {
    const data = folder();
    const game = await s.start({ data });
    s.host.fail(...['res/map.tmx', 'res/movie.bin'].map((path) => ({ match: files[path].sha256, fault, times: 1 })));
    expect([fault, versionsIn(game)]).toEqual([fault, '22222']);
    await playUntil(game);
    expect([fault, isComplete(game)(), game.warnings]).toEqual([fault, true, []]);
  }
});

test.each(KINDS)("a %s's files come one by one where their archive is lost or wrong", async (kind) => {
  const s = await largeStudio(kind);
  const { archives } = await s.publish(largeGame(2));
  s.host.fail(...archives.map((match, i) => ({ match, fault: i ? 404 : 'garble' })));
  const game = await s.start();
  expect(game.runtime.evaluate('return require("late1")')).toBe('late1 2');
  await playUntil(game);
  expect([isComplete(game)(), versionsIn(game), game.warnings]).toEqual([true, '22222', []]);
});

test('a file that keeps failing holds up no other, is never stored, and comes when the site is mended', async () => {
  const s = await largeStudio('site');
  const { files } = await s.publish(largeGame(2, MOVIE));
  const game = await s.start();
  s.host.fail(
    { match: files['res/movie.bin'].sha256, fault: 'garble' },
    { match: files['res/map.tmx'].sha256, fault: 404 },
  );
  await playUntil(game);
  s.host.fail();
  expect(Object.keys(files).filter((path) => !s.stored().includes(files[path].sha256))).toEqual([
    'res/map.tmx',
    'res/movie.bin',
  ]);
  expect(readdirSync(join(s.data, 'updates-1/partial'))).toEqual([]);
  await playUntil(game, isComplete(game));
  expect(game.warnings).toEqual([
    "the rest of the game's files will be downloaded later: cannot download res/map.tmx: the server answered 404",
  ]);
});

test.each([
  [404, 'the server answered 404'],
  ['garble', 'it has the wrong hash'],
  ['silence', 'the network failed (it timed out)'],
  ['reset', 'the network failed'],
])(
  'a file that cannot be had (%s) stops the game, saves nothing wrong, and is no fault of the release',
  async (fault, why) => {
    const s = await largeStudio('release');
    await s.publish(largeGame(2));
    const game = await s.start(QUICK);
    s.host.fail({ match: 'blobs', fault });
    game.runtime.evaluate(`cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
    local saves = cc.UserDefault:getInstance()
    saves:setStringForKey("bag", "sword")
    if read("map.tmx") == "" then
      saves:setStringForKey("bag", "empty")
      files:writeStringToFile("lost", files:getWritablePath() .. "slot")
      error("no map")
    end
  end, 0, false)`);
    for (let frame = 0; frame < 2; frame++) game.runtime.step();
    const { ended, exitCode, errorCount, failure } = game.runtime;
    expect([ended, exitCode, errorCount, game.errors]).toEqual([true, 1, 0, [`the game is stopped: ${failure}`]]);
    expect(failure).toContain(`cannot download res/map.tmx: ${why}`);
    game.runtime.dispose();

    s.host.fail();
    const next = await s.start();
    const saved =
      'return { cc.UserDefault:getInstance():getStringForKey("bag"), files:isFileExist(files:getWritablePath() .. "slot") }';
    expect([versionsIn(next), next.runtime.evaluate(saved), next.updater.lastFailure]).toEqual([
      '22222',
      ['sword', false],
      undefined,
    ]);
  },
);

test.each(KINDS)("a %s's file that is damaged in the store is never given to the game", async (kind) => {
  const s = await largeStudio(kind);
  const { files } = await s.publish(largeGame(2));
  await playUntil(await s.start());
  for (const { sha256 } of Object.values(files))
    writeFileSync(join(s.data, 'updates-1/blobs', sha256), 'return "evil"');
  const game = await s.start();
  expect([versionsIn(game), game.errors]).toEqual(['22222', []]);
});

test.each(KINDS)('a %s plays on a full disk', async (kind) => {
  const s = await largeStudio(kind);
  await s.publish(largeGame(2, MOVIE));
  if (kind === 'release') (await s.start()).runtime.dispose();
  const full = () => Promise.reject(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' }));
  const game = await s.start({ wrapStore: (store) => Object.assign(store, { writeBlobs: full, writeStream: full }) });
  await playUntil(game);
  expect([versionsIn(game), game.warnings]).toEqual([
    '22222',
    [expect.stringMatching(/not kept, because the disk is full/)],
  ]);
});

test('a download that fills the disk gives room back for the saves', async () => {
  const s = await largeStudio('site');
  await s.publish(largeGame(2, MOVIE));
  const writeStream = async () => {
    await expect.poll(() => s.stored()).toHaveLength(7);
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  };
  const game = await s.start({ wrapStore: (store) => Object.assign(store, { writeStream }) });
  await playUntil(game);
  expect([versionsIn(game), s.stored().length, game.runtime.evaluate('return downloads.status().downloading')]).toEqual(
    ['22222', 2, false],
  );
});

/** A studio at version 3, and a maker of players who have the whole of version 2. */
async function midUpdate(more) {
  const s = await largeStudio('release');
  await s.publish(largeGame(2));
  const game = await s.start();
  await playUntil(game);
  game.runtime.dispose();
  await s.publish(largeGame(3, more));
  const player = () => {
    const data = folder();
    cpSync(s.data, data, { recursive: true });
    return data;
  };
  async function offline(data) {
    s.host.fail({ match: '', fault: 404 });
    const next = await s.start({ data, update: { atStart: false } });
    const versions = versionsIn(next);
    next.runtime.dispose();
    s.host.fail();
    return versions;
  }
  return { s, player, offline };
}

test('whichever write is the last to reach the disk, a start with the site down is wholly old or wholly new', async () => {
  const { s, player, offline } = await midUpdate();
  const seen = new Set();
  for (let nth = 1, calls = Infinity; calls >= nth - 1; nth++) {
    const data = player();
    calls = 0;
    const wrapStore = (store) => {
      for (const name of ['writeBlob', 'writeBlobs', 'commit']) {
        const real = store[name].bind(store);
        store[name] = (...args) => (++calls < nth ? real(...args) : Promise.reject(new Error('input/output error')));
      }
      return store;
    };
    const game = await s.start({ data, wrapStore });
    await playUntil(game);
    game.runtime.dispose();
    seen.add(await offline(data));
  }
  expect(seen).toEqual(new Set(['22222', '33333']));
});

test('a process that is killed inside a large file leaves a whole release, and the download goes on', async () => {
  const { s, player, offline } = await midUpdate(MOVIE);
  const [data, movie] = [player(), s.release(2).files['res/movie.bin'].sha256];
  s.host.fail({ match: movie, fault: 'stall' });
  const flags = ['--data', data, '--update-url', s.host.url, '--public-key', join(s.keys, 'public.pem')];
  const child = spawn(process.execPath, [
    CLI,
    'run',
    folder({ 'src/main.lua': 'print("bundled")' }),
    '--frames',
    '100000',
    ...flags,
  ]);
  const exited = once(child, 'exit');
  const asked = [];
  try {
    await expect.poll(() => (asked.push(...s.host.requests()), asked)).toContain(`blobs/${movie}`);
    await expect.poll(() => readdirSync(join(data, 'updates-1/partial'))).not.toEqual([]);
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
  expect(await offline(data)).toBe('22222');
  await playUntil(await s.start({ data }));
  expect([await offline(data), readdirSync(join(data, 'updates-1/partial'))]).toEqual(['33333', []]);
});
