import { mkdirSync, promises, readdirSync, utimesSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FileStorage } from '../../server/index.ts';
import { digestOf } from '../../server/storage.ts';
import { folder } from '../support/files.js';
import { metric, player, shop } from '../support/net.js';

const record = (revision, gold) => ({ format: 1, revision, state: { gold }, turns: [], rewards: [] });

test('a file storage takes only the next revision, and keeps ids of any spelling apart inside its folder', async () => {
  const root = folder({});
  const storage = new FileStorage(`${root}/players`);
  const ids = ['Ada', 'ada', '../ada', '月'.repeat(300)];
  expect(await Promise.all(ids.map((id, i) => storage.save(id, record(1, i))))).toEqual([true, true, true, true]);
  expect([await storage.save('ada', record(1, 9)), await storage.save('ada', record(3, 9))]).toEqual([false, false]);
  expect(ids.map((id) => new FileStorage(`${root}/players`).load(id).state.gold)).toEqual([0, 1, 2, 3]);
  expect([storage.load('bob'), readdirSync(root)]).toEqual([undefined, ['players']]);
});

test("a save outlasts a moment in which Windows will not replace the player's file", async () => {
  const busy = Object.assign(new Error('EPERM'), { code: 'EPERM' });
  const rename = vi.spyOn(promises, 'rename').mockRejectedValueOnce(busy).mockRejectedValueOnce(busy);
  onTestFinished(() => rename.mockRestore());
  const storage = new FileStorage(folder({}));
  expect(await storage.save('ada', record(1, 7))).toBe(true);
  expect([storage.load('ada').state.gold, rename.mock.calls.length]).toEqual([7, 3]);
});

test('of the saves of one revision, through any number of storages, one lands and no scratch file stays', async () => {
  const root = folder({});
  const saved = await Promise.all([1, 2, 3, 4, 5, 6].map((gold) => new FileStorage(root).save('ada', record(1, gold))));
  expect(saved.filter(Boolean)).toHaveLength(1);
  expect([new FileStorage(root).load('ada').state.gold, readdirSync(root).length]).toEqual([
    saved.indexOf(true) + 1,
    1,
  ]);
});

test("a save that has to wait holds up no other player's, and the lock of a killed process is taken over", async () => {
  const root = folder({});
  const [storage, lock] = [new FileStorage(root), `${root}/${digestOf('ada')}.json.lock`];
  mkdirSync(lock);
  const waiting = storage.save('ada', record(1, 1));
  expect([await storage.save('bob', record(1, 2)), storage.load('ada')]).toEqual([true, undefined]);
  utimesSync(lock, 1, 1);
  expect(await waiting).toBe(true);
});

test('by default a player outlasts the server, in a folder beside the dialogs that Git ignores', async () => {
  const root = folder({ 'talk/hello.lua': '', 'talk/thanks.lua': '' });
  const options = { storage: undefined, authenticate: undefined, dialogs: `${root}/talk` };
  const first = await shop(options);
  const guest = await player(first.url, null);
  await guest.choose((await guest.talk()).id);
  await first.server.close();
  expect((await player((await shop(options)).url, guest.welcome.token)).welcome.profile).toEqual({ gold: 10 });
  expect(readdirSync(`${root}/.talk-players`)).toEqual(['.gitignore', `${digestOf(guest.welcome.player)}.json`]);
});

test('guests who have gone leave memory, but for a few who left a dialog open, and those not for long', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const { server, url } = await shop({ authenticate: undefined, limits: { awayPlayers: 3 } });
  for (let i = 0; i < 12; i++) {
    const guest = await player(url, null);
    const dialog = i % 3 > 0 && (await guest.talk());
    if (i % 3 === 2) await guest.choose(dialog.id);
    guest.socket.close();
  }
  const counts = () => Promise.all(['connections', 'players'].map((name) => metric(server, name)));
  await vi.waitFor(async () => expect(await counts()).toEqual([0, 3]), 10_000);
  vi.advanceTimersByTime(500_000);
  expect(await counts()).toEqual([0, 3]);
  vi.advanceTimersByTime(200_000);
  expect(await counts()).toEqual([0, 0]);
});
