import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { moonstage } from '../../../support/cli.js';
import { VM } from '../../../support/vm.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

test.each(readdirSync(here('drivers')))('every test of %s passes in a project that is not the demo', async (file) => {
  const driver = here(`drivers/${file}`);
  const names = [...readFileSync(driver, 'utf8').matchAll(/^test\("(.*)",/gm)].map(([, name]) => `ok ${name}\n`);
  const run = await moonstage(['run', here('project'), '--driver', driver, '--vm', VM]);
  expect(names.length).toBeGreaterThan(0);
  expect(run).toEqual({ code: 0, stdout: names.join(''), stderr: '' });
});
