import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packAtlases } from '../../cli/atlas/pack.ts';
import { listFiles } from '../../host/node/disk.ts';
import { writeKeys } from '../../cli/release/publish.ts';
import { ENGINE_FOLDER } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { BLUE, folder, png, RED, writeFiles } from '../support/files.js';

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4"/></svg>';
const GAME = { 'src/main.lua': 'print("hello")', 'res/a.png': png(4, 4, RED) };
const build = (root, site, ...flags) => moonstage(['build', root, '--out', site, ...flags]);
const shipped = (site) => Object.keys(JSON.parse(readFileSync(join(site, 'project.json'), 'utf8')).files);

test('a site has the game and its atlases, and nothing of the server, the tests or the tools', async () => {
  const files = { ...GAME, 'res/b.svg': SVG, 'src/a_test.lua': '', 'server/secret.js': '', 'src/.env': '' };
  const [root, site] = [folder(files), folder()];
  expect(await build(root, site, '--title', '<b>&')).toMatchObject({ code: 0, stderr: '' });
  expect(shipped(site)).toEqual([
    'res/a.png',
    'res/packed-atlases/atlas-1.plist',
    'res/packed-atlases/atlas-1.png',
    'src/main.lua',
  ]);
  expect(listFiles(root).sort()).toEqual(Object.keys(files).sort());
  expect(readFileSync(join(site, 'index.html'), 'utf8')).toContain('<title>&#60;b&#62;&#38;</title>');

  const engine = join(
    site,
    readdirSync(site).find((name) => name.startsWith('engine-')),
  );
  const sources = readdirSync(engine)
    .filter((name) => name.endsWith('.js') && existsSync(join(ENGINE_FOLDER, `${name}.map`)))
    .flatMap((name) => JSON.parse(readFileSync(join(ENGINE_FOLDER, `${name}.map`), 'utf8')).sources);
  expect(sources).toContain('../../host/boot.ts');
  expect(
    sources.filter((path) =>
      /devtools|debug-target|\/debug\/|profiler?\.ts|browser\/(player|overlay|live-edits)|testing\/(monkey|run|test)/.test(
        path,
      ),
    ),
  ).toEqual([]);
  const hasPanel = (where) =>
    listFiles(where).some((file) => readFileSync(join(where, file), 'utf8').includes('moonstage-devtools'));
  expect([hasPanel(ENGINE_FOLDER), hasPanel(site)]).toEqual([true, false]);
  expect(sources).toContain('../../host/tree/read.ts');
  expect(readFileSync(join(engine, 'licenses.md'), 'utf8')).toMatch(/Moonstage[^]*## fengari/);
});

test('a later build keeps the blobs that players of the earlier one may still ask for', async () => {
  const [root, site] = [folder(GAME), folder({ CNAME: 'mine' })];
  await build(root, site, '--no-atlas');
  writeFiles(root, { 'res/a.png': png(4, 4, BLUE) });
  expect((await build(root, site, '--no-atlas')).code).toBe(0);
  expect([shipped(site), readdirSync(join(site, 'blobs')).length]).toEqual([['res/a.png', 'src/main.lua'], 3]);
  expect(readFileSync(join(site, 'CNAME'), 'utf8')).toBe('mine');
});

test('a build that cannot be right is refused, and writes no page', async () => {
  const [keys, stale, theirs, site] = [folder(), folder(GAME), folder({ 'index.html': 'mine' }), folder()];
  writeKeys(keys);
  await packAtlases(stale, { format: 'png', maxSize: 64, exclude: [] });
  writeFiles(stale, { 'res/a.png': png(4, 4, BLUE) });
  const secret = join(keys, 'private.pem');
  const results = await Promise.all([
    build(folder(GAME), theirs),
    build(stale, site),
    build(folder({ ...GAME, 'res/key.txt': readFileSync(secret) }), site),
    build(folder(GAME), site, '--public-key', secret),
    build(folder(GAME), site, '--update-url', 'updates/'),
  ]);
  expect(results.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual(
    [
      /^1 .*index\.html is not from an earlier build/,
      /^1 .*res\/a\.png has changed since it was packed/,
      /^1 .*res\/key\.txt holds a private key/,
      /^1 .*that is a private key/,
      /^2 .*--update-url needs --public-key/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([existsSync(join(site, 'index.html')), readFileSync(join(theirs, 'index.html'), 'utf8')]).toEqual([
    false,
    'mine',
  ]);
});
