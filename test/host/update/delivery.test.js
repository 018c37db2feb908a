import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folder, png } from '../../support/files.js';
import { studio, version } from './support.js';

const blobOf = (release, path) => `blobs/${release.files[path].sha256}`;
const stored = ({ data }) => readdirSync(join(data, 'updates-1/blobs'));
const broken = (n, main) => version(n, { 'src/main.lua': main });

test('after an update and a restart with no network, the very first require gets the new release', async () => {
  const s = await studio();
  s.release(version(2), { label: 'Spring' });
  expect((await s.play()).printed).toEqual(['2 2 2']);
  s.host.stop();
  const { printed, warnings, updater } = await s.play();
  expect([printed, updater.current]).toEqual([['2 2 2'], { sequence: 1, label: 'Spring' }]);
  expect(warnings).toEqual([expect.stringMatching(/not updated: cannot download release.json: the network failed/)]);
});

test('only files that neither the bundled build nor the store has are downloaded, each once', async () => {
  const s = await studio(version(1, { 'res/old.png': png(2, 2) }));
  const files = version(1, { 'res/moved.png': png(2, 2), 'res/x.txt': 'twin', 'res/y.txt': 'twin', 'res/empty': '' });
  const first = s.release(files);
  await s.play();
  const fetched = s.blobRequests();
  expect(fetched).toHaveLength(2);
  expect(new Set(fetched)).toEqual(new Set([blobOf(first, 'res/x.txt'), blobOf(first, 'res/empty')]));
  const second = s.release({ ...files, 'src/a.lua': 'return 2' });
  const { runtime, printed } = await s.boot();
  expect([s.blobRequests(), printed]).toEqual([[blobOf(second, 'src/a.lua')], ['2 1 1']]);
  expect(runtime.evaluate('return cc.Sprite:create("moved.png"):getContentSize().width')).toBe(2);
  expect(runtime.evaluate('return cc.FileUtils:getInstance():isFileExist("old.png")')).toBe(false);
});

test('files come several at a time, and progress counts bytes up to the total', async () => {
  const s = await studio();
  s.release(version(2, { 'res/big.bin': new Uint8Array(300_000).fill(7) }));
  const waiting = [];
  s.host.intercept = (path, response, bytes) => {
    if (path.startsWith('blobs/') && waiting.push(() => response.end(bytes)) === 4) waiting.forEach((send) => send());
    return path.startsWith('blobs/');
  };
  const steps = [];
  await s.play({ update: { onProgress: (...step) => steps.push(step) } });
  expect([steps[0], steps.at(-1)]).toEqual([
    [0, 300_031],
    [300_031, 300_031],
  ]);
  expect(steps.length).toBeGreaterThan(5);
  expect(steps).toEqual(steps.toSorted(([a], [b]) => a - b));
});

test('stop release 2 halfway, publish 3 and resume: every file is release 3, and none comes twice', async () => {
  const s = await studio();
  const second = s.release(version(2, { 'res/shared.txt': 'shared' }));
  s.host.intercept = (path, response) =>
    path === blobOf(second, 'src/b.lua') && setTimeout(() => response.writeHead(404).end(), 300);
  expect((await s.play()).printed).toEqual(['1 1 1']);
  expect(stored(s)).toContain(second.files['res/shared.txt'].sha256);
  s.blobRequests();
  s.release(version(3, { 'res/shared.txt': 'shared' }));
  expect((await s.play()).printed).toEqual(['3 3 3']);
  expect(s.blobRequests()).toHaveLength(3);
  expect(stored(s)).not.toContain(second.files['src/a.lua'].sha256);
});

test('old blobs are collected, and the last good release is kept', async () => {
  const s = await studio();
  const releases = [];
  for (const n of [2, 3, 4]) {
    releases.push(s.release(version(n)));
    await s.play();
  }
  expect(releases.map(({ files }) => stored(s).includes(files['src/a.lua'].sha256))).toEqual([false, true, true]);
  expect(stored(s)).toHaveLength(2 * 4);
});

test.each([
  ['raises an error', 'error("boom")'],
  ['catches its own error', 'function __G__TRACKBACK__() end xpcall(function() error("boom") end, __G__TRACKBACK__)'],
  ['does not compile', 'boom boom'],
])('a release whose main.lua %s is rolled back, is not tried again, and leaves its error', async (_, main) => {
  const s = await studio();
  s.release(version(2));
  (await s.boot()).runtime.evaluate('cc.UserDefault:getInstance():setIntegerForKey("gold", 7):flush()');
  s.release(broken(3, main));
  const first = await s.play();
  expect([first.printed, first.errors.length]).toEqual([['2 2 2'], 2]);
  s.blobRequests();

  const { runtime, printed, errors, warnings } = await s.boot();
  expect([printed, errors, s.blobRequests()]).toEqual([['2 2 2'], [], []]);
  expect(warnings).toEqual(['not updated: release 2 failed its trial, and is not tried again']);
  const failure = runtime.evaluate('return require("moonstage.update").lastFailure()');
  expect(failure).toEqual({ sequence: 2, message: first.errors[0] });
  expect(failure.message).toMatch(main === 'boom boom' ? /main\.lua:1:/ : /main\.lua:1: boom\nstack traceback/);
  expect(runtime.evaluate('return cc.UserDefault:getInstance():getIntegerForKey("gold")')).toBe(7);

  runtime.evaluate('require("moonstage.update").clearFailure()');
  await runtime.engine.background.settled();
  s.release(version(4));
  const mended = await s.play();
  expect([mended.printed, mended.updater.lastFailure]).toEqual([['4 4 4'], undefined]);
});

test('a rollback is published as a new release, and downloads nothing that was kept', async () => {
  const s = await studio();
  for (const n of [2, 3]) {
    s.release(version(n));
    await s.play();
  }
  s.blobRequests();
  expect(s.release(1).sequence).toBe(3);
  expect([(await s.play()).printed, s.blobRequests()]).toEqual([['2 2 2'], []]);
});

test('a newer bundled build beats an older cached patch, until a newer release comes', async () => {
  const s = await studio();
  s.release(version(2));
  await s.play();
  const project = version(3);
  expect([await s.offline({ project }), (await s.play({ project })).printed]).toEqual(['3 3 3', ['3 3 3']]);
  s.release(version(4));
  expect((await s.play({ project })).printed).toEqual(['4 4 4']);
});

test('a changed bundled build that is an earlier release, or says that it is, does not beat a newer patch', async () => {
  const s = await studio();
  for (const n of [2, 3]) s.release(version(n));
  await s.play();
  expect(await s.offline({ project: version(2) })).toBe('3 3 3');
  expect(await s.offline({ project: version(9, { 'config.json': '{"release": 1}' }) })).toBe('3 3 3');
  const declared = { project: version(9, { 'config.json': '{"release": 2}' }), data: folder() };
  expect((await s.play(declared)).printed).toEqual(['9 9 9']);
});

test('a release that borrowed a file from a bundled build that is gone downloads it', async () => {
  const s = await studio(version(1, { 'config.json': '{"release": 0}' }));
  s.release(version(1, { 'src/a.lua': 'return 2' }));
  await s.play();
  const project = version(5, { 'config.json': '{"release": 0}' });
  expect([await s.offline({ project }), (await s.play({ project })).printed]).toEqual(['5 5 5', ['2 1 1']]);
});

test('a staged roll-out reaches the same installs each time, and the others get the last full release', async () => {
  const s = await studio();
  s.release(version(2));
  s.release(version(3), { rollout: 30 });
  const installs = [0.1, 0.29, 0.31, 0.9].map((draw) => ({ draw, data: folder() }));
  async function versions(draws) {
    const printed = [];
    for (const { draw, data } of installs) {
      const random = vi.spyOn(Math, 'random').mockReturnValue(draws ? draw : 0);
      printed.push((await s.play({ data })).printed[0][0]);
      random.mockRestore();
    }
    return printed.join('');
  }
  expect([await versions(true), await versions(false)]).toEqual(['3322', '3322']);
  s.release(2, { rollout: 50 });
  expect(await versions(false)).toBe('3332');
});

test.each([
  ['a damaged script', (s, file) => writeFileSync(file, 'return "evil"')],
  ['a lost script', (s, file) => rmSync(file)],
  ['a damaged state', (s) => writeFileSync(join(s.data, 'updates-1/state.json'), '{"format":1,"rel')],
])('%s in the store is never run, and the next check mends it', async (_, damage) => {
  const s = await studio();
  const release = s.release(version(2));
  await s.play();
  damage(s, join(s.data, 'updates-1', blobOf(release, 'src/a.lua')));
  expect([await s.offline(), (await s.play()).printed]).toEqual(['1 1 1', ['2 2 2']]);
});

test('an image that has gone from the store while the game runs is fetched again', async () => {
  const s = await studio();
  const release = s.release(version(2, { 'res/a.png': png(3, 3) }));
  const { runtime } = await s.boot();
  rmSync(join(s.data, 'updates-1', blobOf(release, 'res/a.png')));
  expect(await runtime.engine.files.load('/res/a.png')).toEqual(png(3, 3));
});

test('several games update one store at once', async () => {
  const s = await studio();
  s.release(version(2));
  const games = await Promise.all([s.play(), s.play(), s.play()]);
  expect(games.flatMap(({ printed, warnings }) => [...printed, ...warnings])).toEqual(['2 2 2', '2 2 2', '2 2 2']);
});

test("a store that was filled under another key is not believed, and does not block the new key's site", async () => {
  const [s, other] = [await studio(), await studio()];
  s.release(version(2), { sequence: 50 });
  await s.play();
  other.release(version(3));
  expect([await other.offline({ data: s.data }), (await other.play({ data: s.data })).printed]).toEqual([
    '1 1 1',
    ['3 3 3'],
  ]);
});

test('a store and a site of format 1 open whole', async () => {
  const fixture = JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
  const s = await studio();
  const update = { publicKey: fixture.publicKey };
  const fromStore = await s.play({ data: folder(fixture.data), update: { ...update, atStart: false } });
  s.host.intercept = (path, response) => response.end(fixture.site[path]);
  expect([fromStore.printed, (await s.play({ update })).printed]).toEqual([['2 2 2'], ['2 2 2']]);
});
