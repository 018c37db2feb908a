import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FileStorage } from '../../server/index.ts';
import { folder } from '../support/files.js';
import { player, shop } from '../support/net.js';

const record = (revision, gold) => ({ format: 1, revision, state: { gold }, turns: [], rewards: [] });

test('a file storage takes only the next revision, and keeps ids of any spelling apart inside its folder', () => {
  const root = folder({});
  const storage = new FileStorage(`${root}/players`);
  const ids = ['Ada', 'ada', '../ada', '月'.repeat(300)];
  expect(ids.map((id, i) => storage.save(id, record(1, i)))).toEqual([true, true, true, true]);
  expect([storage.save('ada', record(1, 9)), storage.save('ada', record(3, 9))]).toEqual([false, false]);
  expect(ids.map((id) => new FileStorage(`${root}/players`).load(id).state.gold)).toEqual([0, 1, 2, 3]);
  expect([storage.load('bob'), readdirSync(root)]).toEqual([undefined, ['players']]);
});

test('an update is stored for a player who is away, told to one who is here, and dropped whole if it fails', async () => {
  const { server, url, errors } = await shop();
  const pay = ({ state, grant }) => grant({ gold: (state.gold += 5) });
  expect(await server.update('ada', pay)).toBe(true);
  const ada = await player(url);
  expect(ada.welcome.profile).toEqual({ gold: 5 });
  const failing = (turn) => {
    pay(turn);
    throw new Error('no');
  };
  expect([await server.update('ada', failing), await server.update('ada', pay), errors]).toEqual([false, true, ['no']]);
  expect(await ada.next()).toEqual({
    type: 'update',
    profile: { gold: 10 },
    rewards: [{ serial: 2, reward: { gold: 10 } }],
  });
});
