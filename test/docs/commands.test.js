import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../cli/new/template.ts';
import { CLI } from '../support/cli.js';
import { folder } from '../support/files.js';
import { serveSite } from '../support/static-site.js';
import { aimedAt, examples, luaExample, read, RUN } from './manual.js';

/** The commands that build the checkout or need another program, each with the file that does the same, and its words. */
const RUN_ELSEWHERE = {
  'npm install': ['.ci/run', 'npm ci'],
  'npm test': ['.ci/run', 'npm test'],
  'npm start': ['test/scripts/game/support.js', "'dev'"],
  'npm run publish-update': ['test/scripts/game/support.js', 'publish-update'],
  'npm install ../moonstage/moonstage-0.2.0.tgz': ['test/package/package.test.js', "'pack'"],
  'lua-language-server --check my-game': ['tools/check-lua-types.js', '--check='],
};

const COMMAND = /^(?:(?:npx )?moonstage|node dist\/node\/cli\.js) /;

/** A line that starts with a prompt is followed by all that it prints. */
function commandsOf(block) {
  if (block.startsWith('$ '))
    return [...block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map((found) => found.slice(1));
  const lines = block.trim().split('\n');
  return lines.flatMap((line) => line.replace(/ +#.*/, '').split(' && ')).map((command) => [command]);
}

async function serve(line, cwd) {
  const dev = spawn('sh', ['-c', `exec ${line} --port 0`], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => dev.kill() && once(dev, 'exit'));
  let said = '';
  dev.stdout.on('data', (chunk) => (said += chunk));
  const isDev = / dev /.test(line);
  await expect.poll(() => said).toMatch(isDev ? /Playing .* at http/ : /Serving dialogs at ws/);
  const address = isDev ? /http:\S+/.exec(said)[0] : `http://${/ws:\/\/([^/]+)/.exec(said)[1]}/health`;
  expect((await fetch(address)).status).toBe(200);
}

test.for(examples(RUN.commands))('the commands of %s work on a new game', async ([page, blocks]) => {
  const commands = blocks.flatMap(commandsOf);
  const top = folder({ 'smith.lua': luaExample('docs/dialogs.md', 'dlgMain(ui)') });
  if (!commands.some(([command]) => command.endsWith(' new my-game'))) createProject(join(top, 'my-game'), 'dist/lua');
  const cwd = page.startsWith('scripts/template/') ? join(top, 'my-game') : top;
  const { url } = await serveSite(join(top, 'site'));
  for (const [command, stdout = expect.any(String)] of commands) {
    if (!COMMAND.test(command)) {
      expect(Object.keys(RUN_ELSEWHERE)).toContain(command);
      expect(read(RUN_ELSEWHERE[command][0])).toContain(RUN_ELSEWHERE[command][1]);
      continue;
    }
    const line = aimedAt(url, command).replace(COMMAND, `"${process.execPath}" "${CLI}" `);
    if (/ (dev|serve) /.test(command)) await serve(line, cwd);
    else expect(await promisify(exec)(line, { cwd })).toMatchObject({ stdout, stderr: '' });
  }
});
