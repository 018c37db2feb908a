// Builds the manual's site in docs-site/. `npm run docs` builds the package and installs the generators first.
//   npm run docs -- --base /manual/   for a site that is not at the root of its host
import { appendFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vitepress';
import { deadLinks } from './dead-links.js';
import { writeLuaReference } from './lua-reference.js';
import { copyPages, writePage } from './pages.js';
import { sidebarOf } from './sidebar.js';
import { writeTypeScriptReference } from './typescript-reference.js';

/** Inside this package, so that the pages find its Vue. */
const SOURCE = resolve('tools/docs/.source');
const OUT = 'docs-site';

const { base } = parseArgs({ options: { base: { type: 'string', default: '/' } } }).values;

rmSync(SOURCE, { recursive: true, force: true });
copyPages(SOURCE);

const generated = {
  'lua-api': writeLuaReference(join(SOURCE, 'docs/lua-api')),
  'typescript-api': await writeTypeScriptReference(join(SOURCE, 'docs/typescript-api')),
};
for (const [name, pages] of Object.entries(generated)) {
  const list = pages.map(({ title, path }) => `- [${title}](${name}/${path})\n`).join('');
  appendFileSync(join(SOURCE, `docs/${name}.md`), `\n## Contents\n\n${list}`);
}

writePage(
  join(SOURCE, '.vitepress/config.js'),
  `import { siteConfig } from '../../config.js';\nexport default siteConfig(${JSON.stringify(sidebarOf(generated))});\n`,
);
await build(SOURCE, { base, outDir: resolve(OUT) });
const dead = deadLinks(OUT, base);
if (dead.length > 0) throw new Error(`these links lead nowhere:\n${dead.join('\n')}`);
console.log(`The manual is in ${OUT}. \`npm run docs:preview\` serves it.`);
