import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Postgres, query } from '../../bench/cluster/postgres.ts';
import { FileStorage, PostgresStorage } from '../../server/index.ts';
import { digestOf } from '../../server/storage.ts';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { nextOf, player, shop } from '../support/net.js';

let postgres;
beforeAll(async () => void (postgres = await Postgres.create(false)));
afterAll(() => postgres.remove());

const pay = ({ state, grant }) => grant({ gold: (state.gold += 5) });
const pushes = { letter: (_, args) => ({ dialog: 'thanks', args }) };

function storageOn(url, options) {
  const storage = new PostgresStorage(url, options);
  onTestFinished(() => storage.close());
  return storage;
}

/** Two servers that start at once on an empty database, and Ada on the first. Only a notification is in time. */
async function pair(options = { catchUpSeconds: 3600 }) {
  const url = await postgres.createDatabase();
  const [a, b] = await Promise.all([1, 2].map(() => shop({ storage: storageOn(url, options), pushes })));
  return { url, a, b, ada: await player(a.url) };
}

test('it takes only the next revision, and gives back any id and any JSON as it was', async () => {
  const storage = storageOn(await postgres.createDatabase());
  const record = (revision) => ({ format: 1, revision, state: { z: '\0\ud800月', a: 1e21 }, turns: [], rewards: [] });
  for (const id of ['Ada', 'ada', "'; --\0", '月'.repeat(3000)]) {
    const saved = [];
    for (const revision of [2, 1, 1, 3, 2]) saved.push(await storage.save(id, record(revision)));
    expect([saved, JSON.stringify(await storage.load(id))]).toEqual([
      [false, true, false, false, true],
      JSON.stringify(record(2)),
    ]);
  }
  expect(await storage.load('bob')).toBeUndefined();
});

test('an update, a push and "superseded" reach the process that holds the connection', async () => {
  const { a, b, ada } = await pair();
  await b.server.update('ada', pay);
  expect(await ada.next()).toMatchObject({ profile: { gold: 5 }, rewards: [{ serial: 1 }] });
  await b.server.push('ada', 'letter', { gold: 7 });
  const letter = await ada.next();
  expect(letter.args).toEqual({ gold: 7 });
  await (await player(b.url)).talk();
  expect([await ada.next(), a.errors, b.errors]).toEqual([
    { type: 'close', id: letter.id, reason: 'superseded' },
    [],
    [],
  ]);
});

test('two servers store each of 40 keys once, when both are given all of them', async () => {
  const { a, b } = await pair();
  const keys = Array.from({ length: 40 }, (_, i) => `kill ${i}`);
  const all = ({ server }, order) => order.map((key) => server.update('ada', pay, { key }));
  expect(await Promise.all([...all(a, keys), ...all(b, keys.toReversed())])).toEqual(Array(80).fill(true));
  expect((await a.server.storage.load('ada')).state.gold).toBe(200);
});

test('a listener that was lost catches up when it is back', async () => {
  const { url, a, b, ada } = await pair();
  const { id } = await ada.talk();
  await query(
    url,
    `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
      WHERE application_name = 'moonstage listener' AND datname = current_database()`,
  );
  await b.server.update('ada', pay);
  await b.server.push('ada', 'letter', { gold: 7 });
  expect([await ada.next(), await ada.next(), await ada.next()]).toMatchObject([
    { profile: { gold: 5 } },
    { id, reason: 'superseded' },
    { args: { gold: 7 } },
  ]);
  expect(a.errors).toEqual([expect.stringContaining('lost the connection that listens')]);
});

test('a change in SQL, which nothing announces, reaches the player', async () => {
  const { url, ada } = await pair({ catchUpSeconds: 0.05 });
  await ada.talk();
  const change = `record = jsonb_set(record::jsonb, '{state,gold}', '9'), revision = revision + 1`;
  await query(url, `UPDATE moonstage_players SET ${change} WHERE player = 'ada'`);
  expect((await ada.next()).profile).toEqual({ gold: 9 });
});

test('while the database is down a server is unhealthy and a choice waits, and then all goes on', async () => {
  const { a, b, ada } = await pair();
  const { id } = await ada.talk();
  await postgres.crash();
  const whileDown = [await a.server.isHealthy(), (await ada.choose(id)).reason, await b.server.update('ada', pay)];
  await postgres.start();
  expect(whileDown).toEqual([false, 'unavailable', false]);
  expect([await a.server.isHealthy(), (await ada.choose(id)).profile]).toEqual([true, { gold: 10 }]);
  await b.server.update('ada', pay);
  expect((await nextOf(ada, 'update')).profile).toEqual({ gold: 15 });
});

test('the tables of a later release, a missing database and a missing address are refused', async () => {
  const url = await postgres.createDatabase();
  await storageOn(url).check();
  await query(url, 'INSERT INTO moonstage_schema VALUES (2)');
  await expect(shop({ storage: storageOn(url) })).rejects.toThrow('its schema has version 2');
  await expect(shop({ storage: storageOn(`${url}x`) })).rejects.toThrow(/PostgreSQL database: .* does not exist/);
  expect(() => new PostgresStorage(undefined)).toThrow('must have the form postgres://');
});

describe('migrate', () => {
  async function files() {
    const [root, url] = [folder(), await postgres.createDatabase()];
    cpSync('test/server/fixtures/players-1', root, { recursive: true });
    const [old, now] = [await shop({ storage: new FileStorage(root) }), await shop({ storage: storageOn(url) })];
    return { root, old: old.server, now: now.server, migrate: () => moonstage(['migrate', root, '--database', url]) };
  }

  test('copies records of format 1 whole, and on a second run what has changed, with its keys', async () => {
    const { old, now, migrate } = await files();
    expect(await migrate()).toEqual({
      code: 0,
      stdout: 'Players: 2 copied, 0 there already, 0 not copied.\n',
      stderr: '',
    });
    for (const id of ['ada', '月\0/..']) expect(await now.storage.load(id)).toEqual(old.storage.load(id));
    for (let i = 0; i < 20; i++) await old.update('ada', pay, { key: `${i}` });
    expect((await migrate()).stdout).toContain('1 copied, 1 there already');
    for (const key of ['0', '19', 'new']) await now.update('ada', pay, { key });
    expect((await now.storage.load('ada')).state.gold).toBe(505);
  });

  test('names a damaged file and a player who has played in the database, and copies the rest', async () => {
    const { root, now, migrate } = await files();
    await now.update('ada', pay);
    writeFileSync(`${root}/${digestOf('bob')}.json`, '{"format":1,"rev');
    const { code, stdout, stderr } = await migrate();
    expect([code, stdout]).toEqual([1, 'Players: 1 copied, 0 there already, 2 not copied.\n']);
    expect(stderr).toMatch(new RegExp(`other progress .*${digestOf('ada')}.*\n.*${digestOf('bob')}.json is damaged`));
    expect([(await now.storage.load('ada')).state.gold, readdirSync(root).length]).toEqual([5, 3]);
  });

  test('refuses a folder that has no players', async () => {
    const result = await moonstage(['migrate', folder(), '--database', await postgres.createDatabase()]);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('holds no players') });
  });
});
