import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transformWithOxc } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { Postgres } from '../../bench/cluster/postgres.ts';
import { writeKeys } from '../../cli/release/publish.ts';
import { moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';
import { serveSite } from '../support/static-site.js';
import { aimedAt, examples, luaExample, pathOf, RUN } from './manual.js';

const SMITH = luaExample('docs/dialogs.md', 'dlgMain(ui)');

/**
 * For a page whose examples do not stand alone: JavaScript to run before and after, and all that it prints. Any other
 * example says what it prints in a comment, as in `console.log(2 + 3); // 5`.
 */
const SETTINGS = {
  'docs/dialogs.md': async (cwd) => {
    writeFiles(cwd, { 'dialogs/smith.lua': SMITH, 'dialogs/thanks.lua': 'function dlgMain() end' });
    const after = `const { WebSocket } = await import('node:module').then(({ createRequire }) => createRequire(${JSON.stringify(import.meta.url)})('ws'));
      const socket = new WebSocket(server.url);
      const send = (message) => socket.send(JSON.stringify(message));
      socket.on('open', () => send({ type: 'hello', version: 1 })).on('message', (data) => {
        const { type, id, name, profile } = JSON.parse(data);
        if (type === 'welcome') send({ type: 'talk', npc: 'smith' });
        if (type === 'update') console.log(profile.gold, ...profile.items);
        if (name) name === 'smith.lua' ? send({ type: 'choose', id, choice: 'buy' }) : server.close();
      });`;
    return { after, printed: '70 sword' };
  },
  'docs/deployment.md': async (cwd) => {
    writeFiles(cwd, { 'dialogs/thanks.lua': 'function dlgMain() end' });
    const postgres = await Postgres.create(false);
    onTestFinished(() => postgres.remove());
    return {
      before: `process.env.MOONSTAGE_DATABASE_URL = '${await postgres.createDatabase()}';`,
      after: `await server.update('ada', pay, { key });
        const { state, pushes } = await server.storage.load('ada');
        console.log(state.gold, pushes.length);`,
      printed: '100 1',
    };
  },
  'docs/sandbox.md': async () => ({
    before: `const source = 'function dlgMain(ui) ui:setText("You have " .. args.gold) end';
      const panel = { setText: console.log, addButton() {} };`,
    after: 'console.log(outcome.ok)',
    printed: 'You have 300\ntrue',
  }),
  'docs/updates.md': async (cwd) => {
    writeFiles(cwd, { 'src/main.lua': 'print("released")' });
    writeKeys(cwd);
    await moonstage(['release', '.', '--key', 'private.pem', '--out', 'site'], { cwd });
    const before = `import { createRuntime } from 'moonstage';
      const [project, canvas] = [{ 'src/main.lua': 'print("bundled")' }, undefined];
      const publicKey = ${JSON.stringify(readFileSync(join(cwd, 'public.pem'), 'utf8'))};`;
    return { before, address: (await serveSite(join(cwd, 'site'))).url, printed: 'released' };
  },
};

// The files of a project run with its Lua.
const cases = examples(RUN.typescript).flatMap(([page, blocks]) =>
  blocks.flatMap((code, i) => (pathOf(code) ? [] : [[i + 1, page, code]])),
);

test.for(cases)('script %i of %s prints what it should', async ([, page, code]) => {
  const cwd = folder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(process.cwd(), join(cwd, 'node_modules/moonstage'), 'junction');
  const settings = (await SETTINGS[page]?.(cwd)) ?? { printed: /; \/\/ (.+)$/m.exec(code)?.[1] };
  const { before = '', after = '', address, printed } = settings;
  const local = aimedAt(address, code).replace(/port: \d+/, 'port: 0');
  writeFiles(cwd, { 'example.mjs': (await transformWithOxc([before, local, after].join('\n'), 'example.ts')).code });
  const result = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
  expect(result).toEqual({ stdout: `${printed}\n`, stderr: '' });
});
