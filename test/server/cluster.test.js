import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../../bench/cluster/cluster.ts';
import { Postgres, query } from '../../bench/cluster/postgres.ts';
import { LoadBalancer } from '../../bench/cluster/proxy.ts';
import { folder } from '../support/files.js';
import { rawClient, shop } from '../support/net.js';

test('three processes behind HAProxy lose and double nothing, while they are killed and the database crashes', async () => {
  const postgres = await Postgres.create(false);
  onTestFinished(() => postgres.remove());
  const cluster = await Cluster.start(postgres, 3);
  onTestFinished(() => cluster.remove());
  await cluster.join(60);
  await cluster.playAt(100, cluster.disrupt(500));
  const { rewards, ...faults } = await cluster.audit();
  expect(faults).toEqual({ lost: 0, doubled: 0, wrong: 0 });
  expect(rewards).toBeGreaterThan(100);
  expect(cluster.bots.filter(({ connections }) => connections > 1).length).toBeGreaterThan(50);

  // The audit does notice: here one player has a kill too many, and another has one too few.
  for (const [index, change] of [1, -1].entries()) {
    const kills = `to_jsonb((record #>> '{state,kills}')::int + ${change})`;
    const { name } = cluster.bots[index];
    await query(
      cluster.database,
      `UPDATE moonstage_players SET record = jsonb_set(record::jsonb, '{state,kills}', ${kills}) WHERE player = '${name}'`,
    );
  }
  expect(await cluster.audit(0)).toMatchObject({ lost: 1, doubled: 1, wrong: 2 });
});

test("the manual's proxy ends TLS, lets the game's own page in, and keeps the metrics private", async () => {
  const pem = `${folder()}/game.pem`;
  const flags = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=game.example'.split(' ');
  execFileSync('openssl', ['req', ...flags, '-keyout', `${pem}.key`, '-out', pem], { stdio: 'ignore' });
  const proxy = await LoadBalancer.start([Number(new URL((await shop()).url).port)], pem);
  onTestFinished(() => proxy.remove());
  const options = {
    ca: readFileSync(pem),
    servername: 'game.example',
    headers: { host: 'game.example' },
    origin: 'https://game.example',
  };
  const ada = await rawClient(proxy.url, options);
  expect((await ada.ask({ type: 'hello', version: 1, token: 'ada' })).type).toBe('welcome');
  await expect(rawClient(proxy.url.replace('dialogs', 'metrics'), options)).rejects.toThrow('403');
});
