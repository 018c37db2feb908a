import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

export const TRANSLATIONS = ['README.zh-CN.md', ...readdirSync('docs/zh-CN').map((name) => `docs/zh-CN/${name}`)];

export const read = (page) => readFileSync(page, 'utf8');

/** A page without its fenced blocks. */
export const proseOf = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');

export const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : join(page),
    anchor,
  }));

/** The tutorial has a test of its own. */
const WITH_EXAMPLES = [...PAGES.filter((page) => page !== 'docs/tutorial.md'), 'scripts/template/README.md'];

/** Every fenced block of the manual, and of a new project's README. */
export const BLOCKS = WITH_EXAMPLES.flatMap((page) =>
  [...read(page).matchAll(/^ *```(\S*).*\n([^]*?)^ *```/gm)].map(([, language, code]) => ({ page, language, code })),
);

/** The languages that each test file runs. */
export const RUN = { lua: ['lua'], typescript: ['js', 'ts'], commands: ['sh', 'console'] };

/** As `[page, blocks]`, for each page that has any. */
export function examples(languages) {
  const blocks = BLOCKS.filter(({ language }) => languages.includes(language));
  const pages = [...new Set(blocks.map(({ page }) => page))];
  return pages.map((page) => [page, blocks.filter((block) => block.page === page).map(({ code }) => code)]);
}

/** The first Lua example of a page that holds some text. */
export const luaExample = (page, text) =>
  BLOCKS.find((block) => block.page === page && block.language === 'lua' && block.code.includes(text)).code;

/** Points an example's servers at one of the test's own. */
export const aimedAt = (address, code) => code.replace(/(?:https|wss):\/\/[\w.]*example\.com[\w/]*/g, address);

/** An example that starts with a file's name, in a comment, is that file of a project. */
export const pathOf = (code) => /^(?:--|\/\/|<!--) (\S+\.(?:lua|ts|html))(?: -->)?\n/.exec(code)?.[1];
