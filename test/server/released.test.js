// The fixtures are from release 0.1.0: records that its FileStorage wrote, and its dialog client.
import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FileStorage } from '../../server/index.ts';
import { folder } from '../support/files.js';
import { play } from '../support/game.js';
import { httpServer, player, shop, until } from '../support/net.js';

test('a record of format 1 opens whole, and its rewards count on', async () => {
  const root = folder();
  cpSync('test/server/fixtures/players-1', root, { recursive: true });
  const { url, server } = await shop({ storage: new FileStorage(root) });
  const ada = await player(url);
  expect([ada.welcome.profile, ada.welcome.rewards.length]).toEqual([{ gold: 400 }, 32]);
  expect((await ada.choose((await ada.talk()).id)).rewards).toEqual([{ serial: 41, reward: { gold: 10 } }]);
  expect(server.storage.load('ada')).toMatchObject({ format: 1, state: { gold: 410 } });
  expect((await player(url, '月\0/..')).welcome.profile).toEqual({
    gold: 7,
    name: '月\0\ud800"',
    bag: { z: 1, a: 1e21 },
  });
});

test('a client of version 1 gets the current dialog for a stale choice, goes on after a restart, and takes a push', async () => {
  const take = ({ state, grant }) => (grant((state.gold += 10)), { dialog: 'thanks', args: state });
  const options = {
    server: (await httpServer()).server,
    npcs: { smith: ({ state }) => ({ dialog: 'hello', args: { name: `${state.gold}` }, choices: { take } }) },
    pushes: { letter: () => ({ dialog: 'thanks', args: { gold: 'mail' } }) },
  };
  const first = await shop(options);
  const game = await play(
    `rewards, refusals = {}, {}
    client = require("released").new({
      url = "${first.url}", token = "ada",
      onReward = function(reward) table.insert(rewards, reward) end,
      onRefused = function(reason) table.insert(refusals, reason) end,
    })
    function text() return client.dialog and client.dialog.panel.screen.text end`,
    { 'src/released.lua': readFileSync('test/server/fixtures/client-1.lua') },
  );
  await until(game, 'client:talk("smith")');
  await until(game, 'text() == "Hello, 0"');
  await first.server.update('ada', ({ state }) => void (state.gold = 5));
  game.lua('client.dialog.runner:press(1)');
  await until(game, 'text() == "Hello, 5"');

  await first.server.close();
  const second = await shop({ ...options, storage: first.server.storage });
  game.lua('client.dialog.runner:press(1)');
  await until(game, 'text() == "You have 15"');
  await second.server.push('ada', 'letter');
  await until(game, 'text() == "You have mail"');
  expect(game.get('{ rewards, refusals }')).toEqual([[15], []]);
});
