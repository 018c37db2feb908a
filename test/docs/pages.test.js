import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXTENSIONS } from '../../host/extensions/list.ts';
import { moonstage } from '../support/cli.js';
import { BLOCKS, linksOf, PAGES, proseOf, read, RUN, TRANSLATIONS } from './manual.js';

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file and a heading', () => {
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect([...PAGES, ...TRANSLATIONS, 'CHANGELOG.md', 'CONTRIBUTING.md'].flatMap(linksOf).filter(isBroken)).toEqual([]);
});

test("every page is in one of the index's groups, once", () => {
  const groups = read('docs/README.md')
    .split(/^## (?=Tutorial|Guides|Reference)/m)
    .slice(1);
  const listed = [...groups.join('').matchAll(/^- \[.*?\]\((.*?)\)/gm)].map(([, path]) => join('docs', path));
  const pages = [...PAGES, ...TRANSLATIONS].filter((page) => !page.includes('README'));
  expect(pages.filter((page) => listed.filter((each) => each === join(page)).length !== 1)).toEqual([]);
});

test('every block is in a language that a test runs, or is marked as data or as output', () => {
  const known = [...Object.values(RUN).flat(), 'json', 'xml', 'html', 'text'];
  expect(BLOCKS.filter(({ language }) => !known.includes(language))).toEqual([]);
  for (const { code } of BLOCKS.filter(({ language }) => language === 'json')) JSON.parse(code);
});

test('the benchmarks and the npm scripts that the manual names exist', () => {
  const manual = PAGES.map(read).join('\n');
  const named = (pattern) => [...manual.matchAll(pattern)].map(([, name]) => name);
  const { scripts } = JSON.parse(read('package.json'));
  expect(named(/npm run ([a-z][\w:-]*)/g).filter((name) => !scripts[name])).toEqual([]);
  expect(named(/npm run bench -- ([a-z][\w-]*)/g).filter((name) => !existsSync(`bench/${name}.ts`))).toEqual([]);
});

test('every command has help, and the manual has each of its flags', async () => {
  const manual = PAGES.map(read).join('\n');
  const { stdout } = await moonstage(['--help']);
  const commands = [...stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['new', 'build']));
  expect(commands.filter((name) => !read('docs/commands.md').includes(`\`${name}`))).toEqual([]);
  for (const help of await Promise.all(commands.map((name) => moonstage([name, '--help'])))) {
    expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Usage: moonstage/) });
    const flags = [...help.stdout.matchAll(/^ {2}(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
  }
});

test('each extension is listed under the rule by which it loads', () => {
  const [, named, unlessLean, reachable] = read('docs/extensions.md').split(/^### /m);
  const sections = { 'when-named': named, 'unless-lean': unlessLean, 'when-reachable': reachable };
  const isListed = ({ name, loads = 'when-named' }) => new RegExp(`^\\|[^|]*\`${name}\``, 'm').test(sections[loads]);
  expect(EXTENSIONS.filter((extension) => !isListed(extension)).map(({ name }) => name)).toEqual([]);
});
