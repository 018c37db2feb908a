import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { printed, stop } from '../../bench/cluster/programs.ts';
import { CLI, moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { player } from '../support/net.js';

const PROJECT = {
  'src/main.lua': '',
  'server/dialogs/hello.lua': 'function dlgMain() end',
  'server/dialogs.config.mjs': `export default {
    dialogs: new URL('dialogs', import.meta.url),
    authenticate: (token) => token,
    newState: () => ({ gold: 0 }),
    profile: (state) => state,
    npcs: { smith: () => ({ dialog: 'hello', choices: { take: ({ state }) => void (state.gold += 10) } }) },
    onStart: () => setInterval(() => undefined, 1000),
  };`,
};

async function start(command, root) {
  const child = spawn(process.execPath, [CLI, command, root, '--port', '0']);
  onTestFinished(() => stop(child, 'SIGKILL'));
  return { child, url: await printed(child, /ws:\S+\/dialogs/) };
}

test('a player of `dev` outlasts a kill, and `serve` takes their choice, reports it, and drains on SIGTERM', async () => {
  const root = folder(PROJECT);
  const dev = await start('dev', root);
  const { id } = await (await player(dev.url)).talk();
  await stop(dev.child, 'SIGKILL');

  const { child, url } = await start('serve', root);
  const ada = await player(url);
  expect((await ada.choose(id)).profile).toEqual({ gold: 10 });
  const get = (path) => fetch(new URL(path, url.replace('ws', 'http')));
  expect([(await get('/health')).status, (await get('/src/main.lua')).status]).toEqual([200, 426]);
  const metrics = await (await get('/metrics')).text();
  expect(metrics).toContain('moonstage_connections 1\n');
  expect(metrics).toContain('moonstage_turn_seconds_count{kind="choose",outcome="ok"} 1\n');
  expect(metrics).toContain('process_resident_memory_bytes');
  expect([await stop(child, 'SIGTERM'), (await ada.closed).code]).toEqual([0, 1001]);
});

test.each([
  ['a project with no dialog server', {}, [], 'has no server/dialogs.config.js'],
  ['a folder that it cannot write', { ...PROJECT, 'server/.dialogs-players': '' }, [], 'cannot keep players in'],
  ['an empty address of a database', PROJECT, ['--database', ''], 'must have the form postgres://'],
])('`serve` refuses %s', async (_, files, flags, cause) => {
  const result = await moonstage(['serve', folder(files), '--port', '0', ...flags]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});
