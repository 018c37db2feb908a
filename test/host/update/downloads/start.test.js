import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, png, writeFiles } from '../../../support/files.js';
import { serveFromThread } from '../../../support/thread-host.js';
import { studio } from '../support.js';
import { BOOT, KINDS, largeGame, largeStudio, MAP_SIZE, playUntil, versionsIn, writeSite } from './support.js';

const START = ['src/first.lua', 'src/main.lua'];
const LATE = ['src/late1.lua', 'src/late2.lua', 'src/late3.lua'];

describe.each(KINDS)('a large %s', (kind) => {
  test('starts with what its start reads, and later needs no network for any file', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(largeGame(2));
    const game = await s.start();
    game.runtime.step();
    expect([game.printed, s.fetched(manifest)]).toEqual([['first 2'], START]);
    expect(game.runtime.evaluate('return downloads.status()')).toMatchObject({ complete: false, downloading: true });
    await playUntil(game);
    expect(s.fetched(manifest)).toEqual(['res/hero.png', 'res/map.tmx', ...LATE]);
    expect(game.runtime.evaluate('return downloads.status()')).toMatchObject({ complete: true, missing: 0 });
    game.runtime.dispose();

    s.host.fail({ match: kind === 'site' ? 'blobs' : '', fault: 'reset' });
    const next = await s.start();
    await playUntil(next);
    expect([versionsIn(next), s.fetched(manifest), next.errors]).toEqual(['22222', [], []]);
  });

  test('gives a script every file that is late, in each way that it can ask, and fetches none twice', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(largeGame(2));
    const game = await s.start();
    s.fetched(manifest);
    const answers = `return { files:isFileExist("map.tmx"), files:getFileSize("map.tmx"), #files:listFiles("src"),
      cc.Sprite:create("hero.png"):getContentSize().width }`;
    expect([game.runtime.evaluate(answers), s.fetched(manifest)]).toEqual([[true, MAP_SIZE, 7, 3], []]);
    expect(game.runtime.evaluate('return { require("late1"), dofile("src/late2.lua") }')).toEqual([
      'late1 2',
      'late2 2',
    ]);
    expect(s.host.requests()).toHaveLength(1);
    expect(game.runtime.evaluate('return #io.open("res/hero.png", "rb"):read("*a")')).toBe(png(3, 2).length);
    expect(versionsIn(game)).toBe('22222');
    s.fetched(manifest);
    await playUntil(game);
    expect([s.fetched(manifest), game.warnings, s.stored().length >= 7]).toEqual([[], [], true]);
  });

  test('keeps on disk, and not in memory, what it has downloaded', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(largeGame(2, { 'res/movie.bin': new Uint8Array(5 * 2 ** 20).fill(1) }));
    const sizes = [];
    const wrapStore = (store) => {
      const { writeBlobs } = store;
      store.writeBlobs = (blobs) => (
        sizes.push(...[...blobs.values()].map(({ length }) => length)),
        writeBlobs.call(store, blobs)
      );
      return store;
    };
    const game = await s.start({ wrapStore });
    await playUntil(game);
    expect([Math.max(...sizes), s.stored()]).toEqual([
      MAP_SIZE,
      expect.arrayContaining([manifest.files['res/movie.bin'].sha256]),
    ]);
    s.fetched(manifest);
    rmSync(join(s.data, 'updates-1/blobs', manifest.files['res/map.tmx'].sha256));
    expect([versionsIn(game), s.fetched(manifest)]).toEqual(['22222', ['res/map.tmx']]);
  });

  test('takes only what has changed of its next version, and frees what no version needs', async () => {
    const s = await largeStudio(kind);
    const manifests = [];
    for (const n of [2, 3, 4, 5]) {
      manifests.push(await s.publish(largeGame(2, { 'src/late2.lua': `return ${n}` })));
      s.host.requests();
      const game = await s.start();
      game.updater?.confirm();
      await playUntil(game);
      expect(game.runtime.evaluate('return require("late2")')).toBe(n);
      game.runtime.dispose();
    }
    const hashes = manifests.map(({ files }) => files['src/late2.lua'].sha256);
    expect(s.host.requests().filter((path) => path.startsWith('blobs/'))).toEqual([`blobs/${hashes[3]}`]);
    expect(hashes.map((hash) => s.stored().includes(hash))).toEqual([false, false, kind === 'release', true]);
  });

  test('with no disk, downloads only its scripts ahead', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(largeGame(2));
    const game = await s.start({ data: null });
    await playUntil(game);
    expect([s.fetched(manifest), versionsIn(game)]).toEqual([[START[0], ...LATE, START[1]], '22222']);
  });

  test('keeps its scripts and data in memory where the store cannot be read synchronously', async () => {
    const s = await largeStudio(kind);
    const manifest = await s.publish(largeGame(2));
    const wrapStore = (store) => Object.assign(store, { canReadSync: () => false });
    for (const fetched of [7, 0]) {
      const game = await s.start({ wrapStore });
      await playUntil(game);
      expect(s.fetched(manifest)).toHaveLength(fetched);
      expect([game.runtime.evaluate('return require("late3") .. #read("map.tmx")'), s.fetched(manifest)]).toEqual([
        `late3 2${MAP_SIZE}`,
        [],
      ]);
    }
  });
});

test('what the game reads soon after its start comes first, then scripts, data, images, and large files', async () => {
  const s = await largeStudio('site');
  const more = { 'res/a.bin': 'a'.repeat(2 ** 20 + 1), 'res/z.mp3': 'soon' };
  const reads = [...BOOT.reads, { path: 'res/z.mp3', frame: 300 }];
  const { files, archives } = await s.publish(largeGame(2, more), { ...BOOT, reads });
  const game = await s.start();
  s.host.requests();
  s.host.fail(
    { match: files['res/z.mp3'].sha256, fault: 503, times: 1 },
    { match: files['res/z.mp3'].sha256 },
    { match: 'blobs', fault: 'silence' },
  );
  const asked = [];
  await playUntil(game, () => asked.push(...s.host.requests()) >= 5);
  const blobs = (...paths) => paths.map((path) => `blobs/${archives[files[path].archive] ?? files[path].sha256}`);
  expect([asked.slice(0, 2), new Set(asked.slice(2))]).toEqual([
    blobs('res/z.mp3', 'res/z.mp3'),
    new Set(blobs('src/late1.lua', 'res/map.tmx', 'res/hero.png')),
  ]);
  s.host.fail();
  expect(versionsIn(game)).toBe('22222');
});

test('a release whose download has not ended gives way to a whole one while its site is down', async () => {
  const s = await largeStudio('release');
  await s.publish(largeGame(2));
  await playUntil(await s.start());
  await s.publish(largeGame(3));
  expect((await s.start()).printed).toEqual(['first 3']);
  s.host.fail({ match: '', fault: 503 });
  const offline = await s.start({ update: { atStart: false } });
  expect([versionsIn(offline), offline.warnings]).toEqual([
    '22222',
    [expect.stringMatching(/release 2 is passed over: its download has not ended, and its site does not give res/)],
  ]);
  s.host.fail({ match: '', fault: 'silence' });
  expect((await s.start({ update: { startTimeout: 0.2 } })).printed).toEqual(['first 2']);
  s.host.fail();
  expect(versionsIn(await s.start({ update: { atStart: false } }))).toBe('33333');
});

test('a game goes on seeing its own release while newer ones are published and installed', async () => {
  const s = await largeStudio('release');
  await s.publish(largeGame(2));
  const game = await s.start();
  for (const n of [3, 4, 5]) {
    await s.publish(largeGame(n));
    await playUntil(await s.start());
  }
  expect(versionsIn(game)).toBe('22222');
});

test('an update in play waits for the files in use, and the rest of it comes behind the game', async () => {
  const s = await largeStudio('release');
  await s.publish(largeGame(2, { 'src/late1.lua': 'return { n = 2 }' }));
  const game = await s.start();
  await playUntil(game);
  game.runtime.evaluate('late = require("late1")');
  const live = await s.publish(
    largeGame(2, { 'src/late1.lua': 'return { n = 3 }', 'res/map.tmx': '3'.repeat(MAP_SIZE) }),
  );
  expect(await game.updater.check()).toMatchObject({ files: 1, bytes: 16 });
  await game.updater.download();
  s.host.fail({ match: '', fault: 404 });
  expect(await game.updater.apply('now')).toMatchObject({ live: true });
  s.host.fail();
  expect(game.runtime.evaluate('return late.n')).toBe(3);
  await playUntil(game, () => s.stored().includes(live.files['res/map.tmx'].sha256));

  await s.publish(largeGame(4));
  await game.updater.check();
  await game.updater.download();
  await game.updater.apply('next-start');
  await playUntil(game);
  expect(game.runtime.evaluate('return read("map.tmx"):sub(-1)')).toBe('3');
  await s.host.stop();
  expect(versionsIn(await s.start({ update: { atStart: false } }))).toBe('44444');
});

test('a release takes from the built site what that has, and from its own site what a new build has dropped', async () => {
  const s = await largeStudio('release');
  const built = folder();
  const page = await serveFromThread(built);
  await writeSite(built, largeGame(2));
  const release = await s.publish(largeGame(2, { 'src/first.lua': 'return "first 3"' }));
  const game = await s.start({ project: page.url });
  expect([game.runtime.evaluate('return require("late1")'), s.fetched(release)]).toEqual([
    'late1 2',
    ['src/first.lua'],
  ]);
  rmSync(join(built, 'blobs'), { recursive: true });
  await playUntil(game);
  expect([s.fetched(release), game.warnings]).toEqual([['res/hero.png', 'res/map.tmx'], []]);
  await s.host.stop();
  expect(versionsIn(await s.start({ project: page.url, update: { atStart: false } }))).toBe('32222');
});

test("a bundled folder's files are hashed once, and again when they change", async () => {
  const project = folder(largeGame(2));
  const s = await studio(project);
  s.release(largeGame(2, { 'src/first.lua': 'return "first 3"' }));
  await s.play();
  expect(s.blobRequests()).toHaveLength(1);
  writeFiles(project, { 'res/map.tmx': '9'.repeat(MAP_SIZE), 'config.json': '{"release": 0}' });
  expect([versionsIn(await s.boot()), s.blobRequests().length]).toEqual(['32222', 1]);
  writeFileSync(join(s.data, 'updates-1/bundled.json'), '{"format":1,"hash');
  expect([versionsIn(await s.boot()), s.blobRequests().length]).toEqual(['32222', 0]);
});
