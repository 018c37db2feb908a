import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { readSettings } from '../../../core/assets/project-settings.ts';
import { FolderProject } from '../../../host/node/folder-project.ts';
import { settingsSchema } from '../../../host/project/settings-schema.ts';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';

const withSettings = (settings, files = {}) => ({ 'moonstage.json': JSON.stringify(settings), ...files });
const configured = (entry) => ({ 'config.json': JSON.stringify({ init_cfg: { entry } }) });
const playFolder = (files, options) => play('', {}, { project: folder(files), ...options });

test('the published schema is the one that is enforced', async () => {
  const schema = { title: 'moonstage.json', ...toJsonSchema(settingsSchema) };
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../../../moonstage.schema.json');
});

test('preloaded scripts run in order and then the entry, with the search paths and the platform', async () => {
  const settings = {
    entry: 'lua/boot.lua',
    include: ['lua', 'Resources/'],
    searchPaths: ['.\\lua', 'Resources'],
    platform: 'android',
    preload: ['port/b.lua', './port/a.lua'],
  };
  const game = await playFolder(
    withSettings(settings, {
      'port/a.lua': 'print("a")',
      'port/b.lua': 'print("b", cc.Application:getInstance():getTargetPlatform())',
      'lua/boot.lua': 'print(require("shop"), require("old"), io.open("note.txt"):read("*a"))',
      'lua/shop.lua': 'return "first"',
      'src/shop.lua': 'return "hidden"',
      'src/old.lua': 'return "still searched"',
      'Resources/note.txt': 'read',
    }),
  );
  expect(game.printed).toEqual(['b\t3', 'a', 'first\tstill searched\tread']);
  expect(game.runtime.reload('lua.boot', 'print(1)')).toMatchObject({ ok: false, restart: true });
});

test('the option overrides the platform, and a running game can read every key', async () => {
  const settings = {
    platform: 'android',
    page: 'page.html',
    gateway: 'wss://example.com/tcp',
    groups: { cave: ['res\\cave/'] },
    sentry: 'https://key@example.com/42',
  };
  const game = await play('', withSettings(settings), { platform: 'windows' });
  expect(game.get('cc.Application:getInstance():getTargetPlatform()')).toBe(0);
  expect(readSettings(game.runtime.engine.files.project)).toMatchObject({
    ...settings,
    page: { template: 'page.html' },
    groups: { cave: ['res/cave'] },
  });
});

test('the entry does not run after an error in a preloaded script', async () => {
  const game = await play('print("entry")', withSettings({ preload: ['a.lua'] }, { 'a.lua': 'error("no")' }));
  expect([game.printed, game.takeErrors()]).toEqual([[], [expect.stringContaining('a.lua:1: no')]]);
});

test.for([
  ['base/start.lua', 'base'],
  ['start.lua', 'searched'],
  ['src/main.luac', 'main'],
  ['../start.lua', 'main'],
  ['.private/start.lua', 'main'],
  [7, 'main'],
])("config.json's entry %s runs the script that prints %s", async ([entry, printed]) => {
  const game = await playFolder({
    ...configured(entry),
    'base/start.lua': 'print("base")',
    'src/start.lua': 'print("searched")',
    'src/main.lua': 'print("main")',
    '.private/start.lua': 'print("private")',
  });
  expect(game.printed).toEqual([printed]);
});

test('a folder has only what its settings include', () => {
  const paths = ['boot/start.lua', 'src/a.lua', 'res/a.txt', 'data/deep/a.txt', 'version.txt', 'port/natives.lua'];
  const others = ['boot/other.lua', 'data/.env', 'database/a.txt', 'server/key.pem', 'port/notes.txt', 'native.ts'];
  const settings = { entry: paths[0], include: ['data', 'version.txt'], preload: [paths[5]], bindings: 'native.ts' };
  const root = folder(withSettings(settings, Object.fromEntries([...paths, ...others].map((path) => [path, '']))));
  expect([...new FolderProject(root).paths()].sort()).toEqual([...paths, 'moonstage.json'].sort());
});

test('the file may be saved with a byte order mark, or as UTF-16', async () => {
  for (const encoding of ['utf8', 'utf16le']) {
    const settings = Buffer.from('\ufeff{\r\n  "entry": "开始.lua"\r\n}\r\n', encoding);
    expect((await playFolder({ 'moonstage.json': settings, '开始.lua': 'print(1)' })).printed).toEqual(['1']);
  }
});

test.each([
  [{ entri: 'a.lua' }, 'there is no key "entri"; use entry, include,'],
  [{ entry: 5 }, 'entry must be the path of a .lua file inside the project, and not hidden, not 5'],
  [{ entry: '../a.lua' }, 'entry must be'],
  [{ entry: 'a.lua' }, 'entry names a.lua, which is not in'],
  [{ include: 'data' }, 'include must be a list, not "data"'],
  [{ include: ['src', 'src/../..'] }, 'include[1] must be'],
  [{ include: ['/etc'] }, 'include[0] must be'],
  [{ include: ['C:\\keys'] }, 'include[0] must be'],
  [{ include: ['.'] }, 'include[0] must be'],
  [{ include: ['.git'] }, 'include[0] must be'],
  [{ include: ['dat'] }, 'include names dat, which is not in'],
  [{ searchPaths: ['server'] }, "searchPaths names server/, which is not among the game's files; add it to include"],
  [{ platform: 'ios' }, 'platform must be one of windows, linux, mac, android, iphone, ipad, not "ios"'],
  [{ preload: ['b.lua'] }, 'preload names b.lua, which is not in'],
  [{ bindings: 'native.cpp' }, 'bindings must be the path of a .ts or .js file'],
  [{ page: 7 }, "page must be an .html file's path, or an object, not 7"],
  [{ frame: { width: 0, height: 5 } }, 'frame.width must be a number from 1 to 16384, not 0'],
  [{ frame: { width: 5 } }, 'frame.height is missing'],
  [{ page: { host: [] } }, 'there is no key "page.host"; use template, scripts, hosts'],
  [{ page: { hosts: ["a.com; script-src 'unsafe-inline'"] } }, 'page.hosts[0] must be a host'],
  [{ gateway: 'http://example.com' }, 'gateway must be a ws or wss address'],
  [{ groups: { cave: 'res/cave' } }, 'groups.cave must be a list'],
  [{ groups: [] }, 'groups must be an object, not a list'],
  [{ sentry: 'https://example.com/1' }, 'sentry must be a DSN'],
  [[], 'it must be an object, not a list'],
  [null, 'it must be an object, not null'],
])('%j is refused by name', (settings, message) => {
  const root = folder(withSettings(settings, { 'src/main.lua': '', 'server/main.js': '' }));
  expect(() => new FolderProject(root)).toThrow(`moonstage.json: ${message}`);
});

test('a project in memory is checked too', async () => {
  await expect(play('', withSettings({ platform: 3 }))).rejects.toThrow('moonstage.json: platform must be one of');
  await expect(play('', { 'moonstage.json': '{"entry": }' })).rejects.toThrow('moonstage.json is not valid JSON');
  await expect(play('', withSettings({ entry: 'a.lua' }))).rejects.toThrow('the project has no a.lua');
});
