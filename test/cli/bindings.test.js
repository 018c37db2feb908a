import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { folder, png, writeFiles } from '../support/files.js';
import { serveSite } from '../support/static-site.js';

const browser = useBrowser();

const NATIVE = `import { defineClass, Node, t } from 'moonstage';
  import { twice } from 'arithmetic';
  import { WORD } from './word';
  let made = 0;
  class Badge extends Node { readonly number: number = ++made; }
  export default [
    defineClass('studio.Badge', Badge, 'cc.Node', 'A badge of ours.')
      .constructs('create', 'A new badge.', [], ({ engine }) => new Badge(engine))
      .query('describe', 'Says what it is.', [t.integer], t.string, (badge, count) =>
        [WORD, badge.number, twice(count), globalThis.sdk ?? 'headless'].join(' ')),
  ];`;
const GAME = {
  'moonstage.json': '{ "bindings": "native/index.ts" }',
  'native/index.ts': NATIVE,
  'native/word.ts': 'export const WORD: string = "gold"; // not for players',
  'node_modules/arithmetic/index.js': 'exports.twice = (n) => 2 * n;',
  'src/main.lua': 'local badge = studio.Badge:create() cc.Node:create():addChild(badge) print(badge:describe(4))',
};

async function open(url) {
  const [page, lines] = [await browser.newPage(), []];
  page.on('console', (message) => message.type() === 'log' && lines.push(message.text()));
  await page.goto(url);
  return { page, lines };
}

test('run, test, check and types use the bindings', async () => {
  const cwd = folder({
    ...GAME,
    'a_test.lua': '',
    'b_test.lua': '',
    'src/typo.lua': 'studio.Badge:create():descibe()',
  });
  const commands = ['run . --frames 1', 'test .', 'check .', 'types .'];
  const [run, tested, checked] = await Promise.all(commands.map((line) => moonstage(line.split(' '), { cwd })));
  expect(run).toEqual({ code: 0, stdout: 'gold 1 8 headless\n', stderr: '' });
  expect(tested.stdout.match(/gold \d/g)).toEqual(['gold 1', 'gold 1']);
  expect(checked.stdout).toBe('src/typo.lua:1: error: studio.Badge:descibe is not supported; did you mean describe?\n');
  const written = (path) => readFileSync(join(cwd, '.moonstage/lua', path), 'utf8');
  expect(written('engine/studio/Badge.lua')).toContain('---@class studio.Badge: cc.Node');
  expect(written('reference.md')).toContain('- `:describe(count: number) -> string`: Says what it is.');
  expect(written('reference.md')).toContain('## cc.Sprite');
});

test.for([
  ['export default [', /cannot bundle index\.ts: [^]*index\.ts:1/],
  ['import "absent"; export default [];', /cannot bundle index\.ts: [^]*absent/],
  ['export default [window.sdk];', /cannot load index\.ts: window is not defined\nThe module also runs in Node/],
  ['export default [{}];', /the default export of index\.ts must be a list of .*item 1/],
])('the bindings %s are refused', async ([source, message]) => {
  const cwd = folder({ 'moonstage.json': '{ "bindings": "index.ts" }', 'index.ts': source, 'src/main.lua': '' });
  expect(await moonstage(['run', '.'], { cwd })).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});

test('dev loads the page again after an edit of the bindings, and shows why it cannot', async () => {
  const root = folder(GAME);
  const { page, lines } = await open((await browser.serve(root)).url);
  await expect.poll(() => lines).toEqual(['gold 1 8 headless']);
  writeFiles(root, { 'native/word.ts': 'export const WORD = ;' });
  await expect.poll(() => page.getByRole('alert').allTextContents()).toEqual([expect.stringContaining('word.ts')]);
  writeFiles(root, { 'native/word.ts': 'export const WORD = "iron";' });
  await expect.poll(() => lines).toEqual(['gold 1 8 headless', 'iron 1 8 headless']);
});

/** A game whose page loads a script from `allowed`, which in turn asks for one from `other`. */
async function gameWithPage(hostsOf) {
  const other = await serveSite(folder({ 'more.js': 'window.more = "loaded"' }));
  const loader = `window.sdk = "remote"; document.write('<script src="${other.url}more.js"></' + 'script>')`;
  const allowed = await serveSite(folder({ 'sdk.js': loader }));
  const page = { template: 'web/page.html', scripts: ['web/last.js'], hosts: hostsOf(new URL(other.url).origin) };
  return folder({
    ...GAME,
    'moonstage.json': JSON.stringify({ bindings: 'native/index.ts', page }),
    'web/page.html': `\ufeff<title>游戏</title><link rel="stylesheet" href="css/page.css">\r\n<script src="${allowed.url}sdk.js"></script>
      <script>\r\nsdk += "," + (window.more ?? "refused")</script><main><img src="../art/my%20logo.png"></main>
      <canvas id="own"></canvas><button onclick="this.textContent = 'paid'">Pay</button>`,
    'web/last.js': 'sdk += ",local"',
    'web/css/page.css': 'button { position: fixed; background: url("../../art/button.png") }',
    'web/notes.txt': 'not for players',
    'art/my logo.png': png(3, 3),
    'art/button.png': png(2, 2),
  });
}

async function expectOwnPage(url, sdk) {
  const { page, lines } = await open(url);
  await expect.poll(() => lines).toEqual([`gold 1 8 ${sdk}`]);
  await page.getByText('Pay').click();
  const seen = await page.evaluate(() => [
    document.title,
    document.querySelector('main img').naturalWidth,
    [...document.querySelectorAll('canvas')].map(({ id }) => id),
    document.querySelector('canvas + button').textContent,
  ]);
  expect(seen).toEqual(['游戏', 3, ['own'], 'paid']);
  return lines;
}

test("a site has the bindings and the project's page, and of their files only those that it needs", async () => {
  const cwd = await gameWithPage((origin) => [origin]);
  expect(await moonstage(['build', '.', '--out', 'site'], { cwd })).toMatchObject({ code: 0, stderr: '' });
  await expectOwnPage((await serveSite(join(cwd, 'site'))).url, 'remote,loaded,local');
  const files = readdirSync(join(cwd, 'site'), { recursive: true }).filter((path) => /\.\w+$|^blobs./.test(path));
  const read = (path) => readFileSync(join(cwd, 'site', path), 'utf8');
  expect(files.filter((path) => read(path).includes('not for players'))).toEqual([]);
  expect(files.flatMap((path) => /^page-\w+.(.*)/.exec(path)?.[1] ?? []).sort()).toEqual(
    ['art/button.png', 'art/my logo.png', 'web/css/page.css', 'web/last.js'].map((path) => join(path)),
  );
  expect(read('index.html')).not.toContain('sandbox');
});

test("dev has the project's page with the policy of its site, and follows edits of its files", async () => {
  const root = await gameWithPage(() => []);
  const lines = await expectOwnPage((await browser.serve(root)).url, 'remote,refused,local');
  writeFiles(root, { 'web/last.js': 'sdk = "edited"' });
  await expect.poll(() => lines.at(-1)).toBe('gold 1 8 edited');
});

test('offline, the page may load only from loopback and the allowed hosts', async () => {
  const page = { scripts: ['https://sdk.example.com/a.js'], hosts: ['*.example.com', 'cdn.example.com'] };
  const root = folder({ 'moonstage.json': JSON.stringify({ page }), 'src/main.lua': '' });
  const { url } = await browser.serve(root, { allowHosts: ['cdn.example.com'] });
  const [policy] = /script-src[^;]*/.exec(await (await fetch(url)).text());
  expect(policy.match(/\S*example\.com/g)).toEqual(['cdn.example.com']);
});

test.for([
  ['<script src="../.env"></script>', 'web/page.html names ../.env, which is hidden or outside the project'],
  ['<img src="../../a.png">', 'web/page.html names ../../a.png, which is hidden or outside the project'],
  ['<style>p { background: url(a.png) }</style>', 'web/page.html names a.png, but the project has no web/a.png'],
])('the page %s is refused', async ([html, message]) => {
  const files = { 'moonstage.json': '{ "page": "web/page.html" }', 'web/page.html': html, '.env': '' };
  await expect(browser.serve(folder({ ...files, 'src/main.lua': '' }))).rejects.toThrow(message);
});
