import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { FileStorage, MemoryStorage, UnknownOutcomeError } from '../../server/index.ts';
import { folder } from '../support/files.js';
import { gate, player, shop } from '../support/net.js';

const pay = ({ state, grant }) => grant({ gold: (state.gold += 5) });
const down = () => Promise.reject(new Error('down'));

async function bank(limits = {}) {
  const storage = new MemoryStorage();
  const [load, save] = [storage.load.bind(storage), storage.save.bind(storage)];
  const server = await shop({ storage, limits: { hookSeconds: 0.1, ...limits } });
  return { ...server, storage, load, save, gold: () => load('ada')?.state.gold };
}

test('an update is stored for a player who is away, told to one who is here, and dropped whole if it fails', async () => {
  const { server, url, errors } = await shop();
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

describe('an update finds out what became of its save', () => {
  test.each([
    ['fails before it writes', down],
    ['writes and then fails', (write) => (write(), down())],
    ['writes and never answers', (write) => (write(), new Promise(() => undefined))],
    ['writes after its time is up', (write) => sleep(150).then(write)],
    ['writes, is repeated by its driver, and says no', (write) => (write(), write())],
  ])('when it %s', async (_, faulty) => {
    const { server, storage, save, gold, errors } = await bank();
    const spy = vi.spyOn(storage, 'save').mockImplementationOnce((...args) => faulty(() => save(...args)));
    const change = vi.fn(pay);
    expect(await server.update('ada', change)).toBe(true);
    await Promise.race([spy.mock.results[0].value, sleep(100)]).catch(() => undefined);
    expect([gold(), change.mock.calls.length, errors]).toEqual([5, 1, []]);
  });

  test('when every save comes late', async () => {
    const { server, storage, save, gold } = await bank();
    storage.save = (...args) => sleep(400).then(() => save(...args));
    expect([await server.update('ada', pay), gold()]).toEqual([true, 5]);
  });

  test('when another server has saved a hundred times before it can look', async () => {
    const { server, storage, load, save, gold } = await bank({ hookSeconds: 10 });
    const other = await shop({ storage: { load, save } });
    vi.spyOn(storage, 'save').mockImplementationOnce(async (...args) => {
      save(...args);
      for (let i = 0; i < 100; i++) await other.server.update('ada', pay);
      return down();
    });
    expect([await server.update('ada', pay), gold()]).toEqual([true, 505]);
  });

  test('when the storage goes down with the save, and comes back', async () => {
    const { server, storage, load, save, gold } = await bank();
    storage.save = (...args) => (save(...args), (storage.load = storage.save = vi.fn(down)), down());
    const result = server.update('ada', pay);
    await vi.waitUntil(() => storage.load.mock?.calls.length > 4, 10_000);
    Object.assign(storage, { load, save });
    expect([await result, gold()]).toEqual([true, 5]);
  });

  test.each([
    ['fails', down, 'down'],
    ['says no', () => false, 'storage.save refused the next revision of ada'],
  ])('and gives false, with the cause, when every save %s', async (_, save, cause) => {
    const { server, storage, gold, errors } = await bank();
    storage.save = save;
    expect([await server.update('ada', pay), gold(), errors]).toEqual([false, undefined, [cause]]);
  });

  test('and when it cannot, it rejects, unless a key makes a retry safe', async () => {
    const { server, storage, load, save, gold, errors } = await bank({ retrySeconds: 0.05 });
    const dying = (...args) => (save(...args), Object.assign(storage, { load: down, save: down }), down());
    storage.save = dying;
    await expect(server.update('ada', pay)).rejects.toThrow(UnknownOutcomeError);
    Object.assign(storage, { load, save: dying });
    expect(await server.update('ada', pay, { key: 'a' })).toBe(false);
    Object.assign(storage, { load, save });
    expect([await server.update('ada', pay, { key: 'a' }), gold()]).toEqual([true, 10]);
    expect(errors).toEqual(Array(2).fill(expect.stringContaining('did not tell whether')));
  });

  test('and so does a push', async () => {
    const { server, url, storage, save, gold } = await bank();
    const ada = await player(url);
    vi.spyOn(storage, 'save').mockImplementationOnce((...args) => (save(...args), down()));
    expect(await server.push('ada', (turn) => (pay(turn), { dialog: 'thanks' }))).toBe(true);
    expect([(await ada.next()).type, (await ada.next()).name, gold()]).toEqual(['update', 'thanks.lua', 5]);
  });
});

const STORAGES = {
  memory: (storage = new MemoryStorage()) => [storage, storage],
  files: (root = folder()) => [new FileStorage(root), new FileStorage(root)],
  'a storage with only load and save': (inner = new MemoryStorage()) =>
    Array(2).fill({ load: async (id) => inner.load(id), save: async (...args) => inner.save(...args) }),
};

describe.each(Object.keys(STORAGES))('two servers on %s', (name) => {
  async function pair() {
    const storages = STORAGES[name]();
    const shops = await Promise.all(storages.map((storage) => shop({ storage })));
    return { servers: shops.map(({ server }) => server), shops, stored: (id = 'ada') => storages[0].load(id) };
  }

  test('store all of 40 updates that come at once', async () => {
    const { servers, shops, stored } = await pair();
    const slowly = async (turn) => (await sleep(1), pay(turn));
    const results = await Promise.all(Array.from({ length: 40 }, (_, i) => servers[i % 2].update('ada', slowly)));
    const { state, rewards } = await stored();
    expect([results, state.gold, rewards.at(-1).serial]).toEqual([Array(40).fill(true), 200, 40]);
    expect(shops.flatMap(({ errors }) => errors)).toEqual([]);
  });

  test("take a key once, however long ago it was used, and keep each player's keys apart", async () => {
    const { servers, stored } = await pair();
    const everywhere = (key) => Promise.all(servers.map((server) => server.update('ada', pay, { key })));
    for (let i = 0; i < 80; i++) expect(await everywhere(`kill ${i % 40}`)).toEqual([true, true]);
    await servers[0].update('bob', pay, { key: 'kill 0' });
    expect([(await stored()).state.gold, (await stored('bob')).state.gold]).toEqual([200, 5]);
    expect((await stored()).keys).toHaveLength(name in { memory: 1, files: 1 } ? 8 : 40);
  });
});

test('a change that runs again after a conflict keeps its id', async () => {
  const { server, storage } = await bank({ hookSeconds: 10 });
  const [ids, [slow, finish]] = [[], gate()];
  const first = server.update('ada', async (turn) => (ids.push(turn.id), await slow, pay(turn)));
  await (await shop({ storage })).server.update('ada', pay);
  finish();
  expect([await first, ids]).toEqual([true, [ids[0], ids[0]]]);
});

test('a key is not used up by a change that throws, and is by one that changes nothing', async () => {
  const { server, gold } = await bank();
  expect(await server.update('ada', down, { key: 'a' })).toBe(false);
  await server.update('ada', pay, { key: 'a' });
  await server.update('ada', () => undefined, { key: 'b' });
  await server.update('ada', pay, { key: 'b' });
  expect(gold()).toBe(5);
});

test('a player or a key that is not a string is refused', async () => {
  const { server } = await shop();
  await expect(server.update(7, pay)).rejects.toThrow("a player's id must be a string that is not empty, not 7");
  await expect(server.update('ada', pay, { key: null })).rejects.toThrow('a key must be a string');
});
