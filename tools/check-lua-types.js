// Runs lua-language-server's check on a new project and on the demo, against the definitions in dist/.

import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const work = mkdtempSync(join(tmpdir(), 'moonstage-'));

function moonstage(...args) {
  const { status, stderr } = spawnSync(process.execPath, ['dist/node/cli.js', ...args], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`moonstage ${args[0]} failed; has \`npm run build\` been run?\n${stderr}`);
}

function check(project) {
  // By default it writes beside its own program, which may be read-only.
  const places = [`--logpath=${join(work, 'log')}`, `--metapath=${join(work, 'meta')}`];
  const args = [`--check=${project}`, '--checklevel=Warning', '--check_format=pretty', ...places];
  const { error, status, stdout, stderr } = spawnSync('lua-language-server', args, { encoding: 'utf8' });
  if (error) throw new Error(`this check needs lua-language-server on PATH (${error.message})`);
  return {
    passed: status === 0 && stdout.includes('no problems found'),
    report: (stdout + stderr).replace(/.*\r(?!\n)/g, ''),
  };
}

try {
  const [fresh, demo] = [join(work, 'new'), join(work, 'demo')];
  moonstage('new', fresh);
  for (const part of ['src', 'server/dialogs'])
    cpSync(join('scripts/game', part), join(demo, part), { recursive: true });
  moonstage('types', demo);
  for (const [name, project] of Object.entries({ 'a new project': fresh, 'the demo': demo })) {
    const { passed, report } = check(project);
    if (!passed) throw new Error(`${name} fails the language server's check:\n${report}`);
    console.log(`${name} passes the language server's check`);
  }

  // Definitions that it cannot read, or that allow anything, would pass all of the above.
  appendFileSync(join(fresh, 'src/main.lua'), 'cc.Node:create():setScael(2)\ncc.Node:create():setOpacity({})\n');
  const { passed, report } = check(fresh);
  if (passed || !['undefined-field', 'param-type-mismatch'].every((fault) => report.includes(fault))) {
    throw new Error(`the language server misses a misspelt method or a wrong argument:\n${report}`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(work, { recursive: true });
}
