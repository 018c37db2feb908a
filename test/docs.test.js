import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { moonstage } from './support/cli.js';
import { folder } from './support/files.js';

const blocks = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code,
  );

test("the scripting page's game passes its driver", async () => {
  const files = Object.fromEntries(blocks('docs/scripting.md', 'lua').map((code) => [/^-- (\S+)/.exec(code)[1], code]));
  const result = await moonstage(['run', '.', '--driver', 'driver.lua'], { cwd: folder(files) });
  expect(result).toEqual({ code: 0, stdout: '', stderr: '' });
});

test.each(blocks('docs/embedding.md', 'js'))('example %# of the embedding page prints what it says', (code) => {
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], { input: code, encoding: 'utf8' });
  expect([stdout.trim(), stderr]).toEqual([/; \/\/ (.+)$/m.exec(code)[1], '']);
});

test('every link between pages leads to a file, and the README lists every page', () => {
  const pages = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));
  const targetsOf = (page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => join(dirname(page), link));
  expect(['README.md', ...pages].flatMap(targetsOf).filter((target) => !existsSync(target))).toEqual([]);
  expect(targetsOf('README.md')).toEqual(expect.arrayContaining(pages.map((page) => join(page))));
});
