import { describe, expect, test } from 'vitest';
import { folder } from '../../../support/files.js';
import { studio } from '../support.js';
import { KINDS, largeGame, largeStudio, playUntil } from './support.js';

const withGroups = (voice = 'v') =>
  largeGame(2, {
    'moonstage.json': JSON.stringify({
      groups: { ice: ['res/ice', 'res/both.txt'], 语音: ['res/voice.mp3', 'res/both.txt'] },
    }),
    'res/ice/cave.tmx': 'c'.repeat(100_000),
    'res/ice/twin.lua': 'return "late1 2"',
    'res/iceberg.txt': 'of no group',
    'res/both.txt': 'both',
    'res/voice.mp3': voice.repeat(70_000),
  });
const ICE = 100_020;
const status = (game, name) => game.runtime.evaluate('return downloads.status(...)', name);

/** Calls a function of the module, and gives what it calls back with. */
async function ask(game, call, whileWaiting = '') {
  game.runtime.evaluate(`answer = nil local function done(...) answer = { ... } answer[1] = answer[1] or false end
    downloads.${call} ${whileWaiting}`);
  await playUntil(game, () => game.runtime.evaluate('return answer'));
  return game.runtime.evaluate('return answer');
}

describe.each(KINDS)('a group of a %s', (kind) => {
  test('is downloaded only on request, with its size and progress, and can be removed', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(withGroups());
    const game = await s.start();
    await playUntil(game);
    expect(s.fetched(manifest).filter((path) => /ice|both|voice/.test(path))).toEqual(['res/iceberg.txt']);
    expect([game.runtime.evaluate('return downloads.groups()'), status(game).complete]).toEqual([
      ['ice', '语音'],
      true,
    ]);
    expect(status(game, 'ice')).toEqual({ size: ICE, missing: 100_004, complete: false, downloading: false });

    const download = 'download("ice", done, function(...) progress = { ... } end)';
    expect(await ask(game, download, 'assert(downloads.status("ice").downloading)')).toEqual([true]);
    expect([game.runtime.evaluate('return progress'), status(game, 'ice')]).toEqual([
      [100_004, 100_004],
      { size: ICE, missing: 0, complete: true, downloading: false },
    ]);

    await ask(game, 'download("语音", done)');
    expect(await ask(game, 'remove("ice", done)')).toEqual([true]);
    expect([status(game, 'ice').missing, status(game, '语音').complete, status(game).complete]).toEqual([
      100_000,
      true,
      true,
    ]);
    expect(s.stored()).not.toContain(manifest.files['res/ice/cave.tmx'].sha256);
    expect(game.runtime.evaluate('return #read("ice/cave.tmx")')).toBe(100_000);
  });

  test('is kept up to date once it has been downloaded, until it is removed', async () => {
    const s = await largeStudio(kind);
    const isComplete = [];
    for (const [voice, call] of [['a', 'download'], ['b', 'remove'], ['c']]) {
      await s.publish(withGroups(voice));
      const game = await s.start();
      await playUntil(game);
      isComplete.push(status(game, '语音').complete);
      if (call) await ask(game, `${call}("语音", done)`);
      game.runtime.dispose();
    }
    expect(isComplete).toEqual([false, true, false]);
  });
});

test("a group's download can be cancelled or fail, and goes on from what it has", async () => {
  const s = await largeStudio('site');
  const manifest = await s.publish(withGroups());
  const game = await s.start();
  await playUntil(game);
  const match = manifest.files['res/ice/cave.tmx'].sha256;
  s.host.fail({ match, fault: 'stall' });
  game.runtime.evaluate('downloads.download("ice", function(...) first = select(3, ...) end)');
  await playUntil(game, () => status(game, 'ice').missing === 100_000);
  expect(await ask(game, 'download("ice", done)')).toEqual([
    false,
    "the group 'ice' is being downloaded already",
    'usage',
  ]);
  game.runtime.evaluate('downloads.cancel("ice")');
  s.host.fail({ match, fault: 404 });
  expect(await ask(game, 'download("ice", done)')).toEqual([
    false,
    'cannot download res/ice/cave.tmx: the server answered 404',
    'network',
  ]);
  expect(game.runtime.evaluate('return first')).toBe('cancelled');
  s.host.fail();
  s.host.requests();
  expect([await ask(game, 'download("ice", done)'), s.fetched(manifest)]).toEqual([[true], ['res/ice/cave.tmx']]);
});

test('a project in a folder has every group, and a wrong name is refused', async () => {
  const s = await studio(folder(withGroups()));
  const game = await s.boot({ update: false });
  expect(status(game, 'ice')).toEqual({ size: ICE, missing: 0, complete: true, downloading: false });
  expect([await ask(game, 'download("ice", done)'), await ask(game, 'remove("ice", done)')]).toEqual([[true], [true]]);
  for (const call of ['status("fire")', 'download("fire", print)', 'cancel("fire")', 'remove("fire")']) {
    expect(() => game.runtime.evaluate(`downloads.${call}`)).toThrow(
      "there is no group named 'fire'; use one of ice, 语音",
    );
  }
  const project = folder({
    'src/main.lua': '',
    'moonstage.json': '{"groups": {"ice": ["res/ice"]}}',
    'res/iceberg': '',
  });
  await expect(s.boot({ project, update: false })).rejects.toThrow(
    "groups.ice names res/ice, which has none of the game's files",
  );
});
