import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withSiteLock } from '../../cli/common/site-lock.ts';
import { studio, version } from '../host/update/support.js';
import { CLI, moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';

const listing = ({ site }) => new Set(readdirSync(site, { recursive: true }));

test('releases lists a site, and pruning leaves all that any player is offered', async () => {
  const s = await studio();
  const big = { 'res/big.bin': new Uint8Array(300_000) };
  const boot = { reads: Object.keys(version(1)).map((path) => ({ path, frame: 0 })), firstScene: 1 };
  for (const n of [2, 3, 4]) s.release(version(n, big), { label: `v${n}`, boot, restart: n === 3 });
  s.release(version(5, big), { boot });
  s.release(version(6, big), { boot, rollout: 0 });
  s.release(version(7, big), { boot, channel: 'beta' });
  writeFiles(s.site, { 'blobs/README': 'mine', [`blobs/${'0'.repeat(64)}`]: 'of an earlier build' });
  const before = listing(s);

  const { stdout } = await moonstage(['releases', s.site, '--prune', '--keep', '1', '--dry-run']);
  const rows = stdout.split('\n').map((row) => row.split(/ {2,}/).join('|'));
  expect(rows.slice(1, 7)).toEqual([
    '1|v2|100%|5|300.2 kB|300.2 kB|live',
    '2|v3|100%|5|300.2 kB|31 B|restart',
    '3|v4|100%|5|300.2 kB|31 B|live|if a newer one fails',
    '4|100%|5|300.2 kB|31 B|live|outside the roll-out',
    '5|0%|5|300.2 kB|31 B|live|newest',
    '6|beta|100%|5|300.2 kB|31 B|live|newest',
  ]);
  expect([rows[8], listing(s)]).toEqual([expect.stringMatching(/^Would remove the releases 1, 2, and/), before]);

  await moonstage(['releases', s.site, '--prune', '--keep', '1']);
  expect(listing(s)).toContain(join('blobs', 'README'));
  expect(listing(s)).not.toContain(join('blobs', '0'.repeat(64)));
  expect(() => s.release(2)).toThrow('has no release 2');
  const missed = [];
  s.host.intercept = (path, _, bytes) => {
    if (!bytes) missed.push(path);
  };
  const plays = async (update) => (await s.play({ data: folder(), update })).printed.join();
  expect([await plays(), await plays({ channel: 'beta' })]).toEqual(['5 5 5', '7 7 7']);
  s.release(3);
  expect([await plays(), missed]).toEqual(['4 4 4', []]);
});

test('pruning keeps an earlier stage of a roll-out, since those whom the newest leaves out still run it', async () => {
  const s = await studio();
  s.release(version(2));
  s.release(version(3), { channel: 'beta', restart: true });
  s.release(2, { rollout: 50 });
  s.release(version(4), { rollout: 1 });
  s.release(version(5), { channel: 'beta' });
  s.release(version(6), { channel: 'beta', rollout: 10 });
  const { stdout } = await moonstage(['releases', s.site, '--prune', '--keep', '1']);
  expect(stdout).toContain('Removed the releases 2, and 0 blobs');
  // To promote a restart-only release does not make it a live one.
  expect(stdout).toMatch(/^3 +50% .* restart +kept by those who took it$/m);
});

test('the next release removes the file that a killed one was writing', async () => {
  const s = await studio();
  s.release(version(2));
  const killed = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    fs.renameSync = () => process.kill(process.pid, 'SIGKILL'); syncBuiltinESMExports();`;
  const flags = ['--rollback', '1', '--key', join(s.keys, 'private.pem'), '--out', s.site];
  // The lock that it leaves lies in a folder of the test's.
  const env = { ...process.env, TMPDIR: folder() };
  spawnSync(process.execPath, ['--import', `data:text/javascript,${killed}`, CLI, 'release', ...flags], { env });
  const partials = () => [...listing(s)].filter((name) => name.endsWith('.partial'));
  expect([partials().length, (await s.play()).printed]).toEqual([1, ['2 2 2']]);
  s.release(version(3));
  expect([partials(), (await s.play()).printed]).toEqual([[], ['3 3 3']]);
});

test('nothing is pruned from a site with a manifest that cannot be read, or from a folder that is no site', async () => {
  const [s, other] = [await studio(), folder({ [`blobs/${'0'.repeat(64)}`]: '' })];
  for (const n of [2, 3, 4, 5]) s.release(version(n));
  writeFiles(s.site, { 'releases/3.json': '{"format":' });
  const before = listing(s);
  const results = await Promise.all(
    [s.site, other].map((site) => moonstage(['releases', site, '--prune', '--keep', '1'])),
  );
  expect(results).toMatchObject([
    { code: 1, stderr: expect.stringMatching(/cannot read .*3\.json/) },
    { code: 1, stderr: expect.stringContaining('has no release and no build') },
  ]);
  expect(listing(s)).toEqual(before);
});

test('commands take turns to change a site', async () => {
  const [site, steps] = [folder(), []];
  const change = () =>
    withSiteLock(site, async () => {
      steps.push('in');
      await new Promise((resolve) => setTimeout(resolve, 50));
      steps.push('out');
    });
  await Promise.all([change(), change()]);
  expect(steps).toEqual(['in', 'out', 'in', 'out']);
});
