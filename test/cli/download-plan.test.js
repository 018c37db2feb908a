import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkManifest } from '../../host/project/manifest.ts';
import { largeGame, largeStudio, playUntil, versionsIn, writeSite } from '../host/update/downloads/support.js';
import { moonstage } from '../support/cli.js';
import { folder, png, writeFiles } from '../support/files.js';

const GAME = largeGame(2, {
  'src/first.lua': `local scene = cc.Scene:create()
    cc.Director:getInstance():runWithScene(scene)
    scene:addChild(cc.Sprite:create("ui/logo.png"))
    io.open("res/icon.png"):close()
    scene:runAction(cc.Sequence:create(cc.DelayTime:create(3), cc.CallFunc:create(function() require("late2") end)))
    return read("ice/name.txt") .. 2`,
  'moonstage.json': '{"groups": {"ice": ["res/ice"]}}',
  'res/ui/logo.png': png(4, 4),
  'res/icon.png': png(5, 5),
  'res/ice/name.txt': 'first ',
  'res/ice/floe.png': png(6, 6),
});
const START = ['moonstage.json', 'res/ice/name.txt', 'res/icon.png', 'src/first.lua', 'src/main.lua'];
const json = (site, name) => JSON.parse(readFileSync(join(site, name), 'utf8'));
const grouped = ({ files }) => Object.keys(files).filter((path) => files[path].groups?.includes('ice'));

test('build and release learn what the start reads, and a rollback keeps that', async () => {
  const [s, root] = [await largeStudio('release'), folder(GAME)];
  const results = await Promise.all([
    moonstage(['build', root, '--out', s.site]),
    moonstage(['release', root, '--key', join(s.keys, 'private.pem'), '--out', s.site]),
  ]);
  expect(results).toMatchObject([{ code: 0 }, { code: 0 }]);
  const [built, { release }] = [json(s.site, 'project.json'), json(s.site, 'release.json')];
  expect([release.start, release.next, grouped(release)]).toEqual([
    START,
    ['res/ui/logo.png', 'src/late2.lua'],
    ['res/ice/floe.png'],
  ]);
  const pages = (under) => ['plist', 'png'].map((ending) => `res/packed-atlases/${under}/atlas-1.${ending}`);
  expect([new Set(built.start), built.next, grouped(built)]).toEqual([
    new Set([...START, pages('ui')[0]]),
    [pages('ui')[1], 'src/late2.lua'],
    ['res/ice/floe.png', ...pages('ice')],
  ]);
  expect(s.release(1)).toMatchObject({
    start: release.start,
    next: release.next,
    archives: release.archives,
    files: release.files,
  });
});

test('hundreds of small files come in few requests, and an edit changes one archive', async () => {
  const modules = Object.fromEntries(
    Array.from({ length: 600 }, (_, i) => [`src/m${i}.lua`, i === 7 ? '' : `return ${i}`]),
  );
  const s = await largeStudio('site');
  const before = await s.publish(largeGame(2, modules));
  const game = await s.start({ data: null });
  await playUntil(game);
  expect(s.host.requests().length).toBeLessThan(30);
  expect(game.runtime.evaluate('return { require("m7"), require("m599") }')).toEqual([true, 599]);
  const after = await s.publish(largeGame(2, { ...modules, 'src/m100.lua': 'return "edited"' }));
  const changed = after.archives.filter((hash) => !before.archives.includes(hash));
  expect(changed).toEqual([after.archives[after.files['src/m100.lua'].archive]]);
});

test('a game that is nearly all start waits for the rest too, but not for a group', async () => {
  const files = {
    'src/main.lua': '',
    'src/b.lua': 'return 1',
    'res/g/a.txt': 'a',
    'moonstage.json': '{"groups": {"g": ["res/g"]}}',
  };
  expect((await writeSite(folder(), files)).start).toEqual(['moonstage.json', 'src/b.lua', 'src/main.lua']);
});

test('an engine that knows only the fields of format 1 finds every file of a newer site', async () => {
  const s = await largeStudio('site');
  const { format, files, packs } = await s.publish(largeGame(2));
  const entries = Object.entries(files).map(([path, { size, sha256, width, height }]) => [
    path,
    { size, sha256, width, height },
  ]);
  writeFiles(s.site, { 'project.json': JSON.stringify({ format, packs, files: Object.fromEntries(entries) }) });
  expect([format, versionsIn(await s.start())]).toEqual([1, '22222']);
});

test('a site of format 1, with its packs, opens whole', async () => {
  const s = await largeStudio('site');
  const fixture = JSON.parse(readFileSync(new URL('site-format-1.json', import.meta.url), 'utf8'));
  writeFiles(s.site, fixture);
  expect([json(s.site, 'project.json').packs.length, (await s.start()).printed]).toEqual([1, ['1234567']]);
});

test.each([
  [{ start: ['src/gone.lua'] }, 'its order of downloads is damaged'],
  [{ next: 'a' }, 'its order of downloads is damaged'],
  [{ archives: ['../a'] }, 'its order of downloads is damaged'],
  [{ files: { a: { size: 1, sha256: '0'.repeat(64), archive: -1 } } }, 'the entry of "a" is damaged'],
  [{ files: { a: { size: 1, sha256: '0'.repeat(64), groups: 'ice' } } }, 'the entry of "a" is damaged'],
])('a manifest with %j is refused', (fields, message) => {
  expect(() => checkManifest({ format: 1, files: {}, ...fields })).toThrow(message);
});
