import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeKeys } from '../../cli/release/publish.ts';
import { useBrowser } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';
import { serveSite } from '../support/static-site.js';

const browser = useBrowser();

const SETTINGS = { entry: 'lua/boot.lua', include: ['lua'], searchPaths: ['lua'], platform: 'mac' };
const GAME = {
  'moonstage.json': JSON.stringify(SETTINGS),
  'lua/boot.lua': 'print(require("words").hello, cc.Application:getInstance():getTargetPlatform())',
  'lua/words.lua': 'return { hello = "hello" }',
  'tests/words_test.lua': 'assert(require("words").hello == "hello")',
  'server/secret.txt': 'secret',
};
const SHIPPED = ['lua/boot.lua', 'lua/words.lua', 'moonstage.json'];
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

async function consoleOf(url) {
  const [page, lines] = [await browser.newPage(), []];
  page.on('console', (message) => message.type() === 'log' && lines.push(message.text()));
  await page.goto(url);
  return lines;
}

test('run, test, check and types follow the project file, and --platform overrides it', async () => {
  const cwd = folder(GAME);
  const commands = ['run . --frames 1', 'test . --platform android', 'check . --strict', 'types .'];
  const [run, tested, ...rest] = await Promise.all(commands.map((line) => moonstage(line.split(' '), { cwd })));
  expect(run).toEqual({ code: 0, stdout: 'hello\t2\n', stderr: '' });
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining('hello\t3') });
  expect(rest.map(({ code }) => code)).toEqual([0, 0]);
  expect(readJson(cwd, '.luarc.json')['runtime.path']).toContain('lua/?.lua');
});

test('a site and a release hold only what is included, and start at the entry', async () => {
  const [cwd, old] = [folder(GAME), folder({ 'src/main.lua': 'print("bundled")' })];
  writeKeys(cwd);
  await Promise.all([
    moonstage(['build', '.', '--out', 'site', '--platform', 'ipad'], { cwd }),
    moonstage(['release', '.', '--key', 'private.pem', '--out', 'site'], { cwd }),
  ]);
  expect(Object.keys(readJson(cwd, 'site/project.json').files)).toEqual(SHIPPED);
  expect(Object.keys(readJson(cwd, 'site/release.json').release.files)).toEqual(SHIPPED);
  const { url } = await serveSite(join(cwd, 'site'));
  const lines = await consoleOf(url);
  await expect.poll(() => lines).toEqual(['hello\t5']);
  const updated = await moonstage(['run', old, '--update-url', url, '--public-key', 'public.pem'], { cwd });
  expect(updated.stdout).toBe('hello\t2\n');
  expect((await moonstage(['build', '.', '--out', 'lua/site'], { cwd })).stderr).toContain('put it outside lua/');
});

test('dev serves only what is included, and follows an edit of the project file', async () => {
  const root = folder(GAME);
  const { url } = await browser.serve(root);
  expect(Object.keys((await (await fetch(`${url}project.json`)).json()).files).sort()).toEqual(SHIPPED);
  const lines = await consoleOf(url);
  await expect.poll(() => lines).toEqual(['hello\t2']);
  const settings = { ...SETTINGS, preload: ['port/first.lua'] };
  writeFiles(root, { 'port/first.lua': 'print("one")', 'moonstage.json': JSON.stringify(settings) });
  await expect.poll(() => lines.slice(-2)).toEqual(['one', 'hello\t2']);
  writeFiles(root, { 'port/first.lua': 'print("two")' });
  await expect.poll(() => lines.slice(-2)).toEqual(['two', 'hello\t2']);
});
