import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';
import { serveFolder, studio, version } from '../host/update/support.js';

const headOf = (site) => JSON.parse(readFileSync(join(site, 'release.json'), 'utf8')).release;

test('keygen, release and run take a game from one version to the next, and back', async () => {
  const [keys, site, data, work, bundled] = [folder(), folder(), folder(), folder(version(2)), folder(version(1))];
  expect((await moonstage(['keygen', '--out', keys])).code).toBe(0);
  if (process.platform !== 'win32') expect(statSync(join(keys, 'private.pem')).mode & 0o077).toBe(0);
  const release = (...args) => moonstage(['release', ...args, '--key', join(keys, 'private.pem'), '--out', site]);
  const host = await serveFolder(site);
  const flags = ['--frames', '1', '--data', data, '--update-url', host.url, '--public-key', join(keys, 'public.pem')];
  const run = () => moonstage(['run', bundled, ...flags]);

  expect((await release(work)).stdout).toContain('Release 1 is in');
  expect(await run()).toEqual({ code: 0, stdout: '2 2 2\n', stderr: '' });

  writeFiles(work, { 'src/a.lua': 'error("boom")', 'server/secret.js': 'x' });
  const again = await release(
    work,
    '--label',
    'two',
    '--expires',
    '30d',
    '--engine',
    '>= 0.1.0 <9',
    '--rollout',
    '100%',
    '--force',
  );
  expect([again.stdout, readdirSync(join(site, 'blobs')).length]).toEqual([
    expect.stringContaining('4 files, 1 new'),
    5,
  ]);
  expect(headOf(site)).toMatchObject({ sequence: 2, label: 'two', expires: expect.stringMatching(/^\d{4}-/) });
  expect(await run()).toEqual({
    code: 1,
    stdout: '2 2 2\n',
    stderr: expect.stringMatching(/a\.lua:1: boom[^]*rolled back/),
  });

  await release('--rollback', '1');
  expect(headOf(site).sequence).toBe(3);
  host.stop();
  expect(await run()).toEqual({ code: 0, stdout: '2 2 2\n', stderr: expect.stringContaining('the network failed') });
});

test('run --screenshot installs a release, and keeps it in --data for later runs', async () => {
  const [s, data, bundled] = [await studio(), folder(), folder(version(1))];
  s.release(version(2));
  const flags = [
    '--frames',
    '1',
    '--data',
    data,
    '--update-url',
    s.host.url,
    '--public-key',
    join(s.keys, 'public.pem'),
  ];
  const run = (...more) => moonstage(['run', bundled, ...flags, ...more]);
  expect(await run('--screenshot', join(folder(), 'last.png'))).toEqual({ code: 0, stdout: '2 2 2\n', stderr: '' });
  s.host.stop();
  expect(await run()).toEqual({ code: 0, stdout: '2 2 2\n', stderr: expect.stringContaining('the network failed') });
});

test('wrong usage exits 2, and a key is never replaced', async () => {
  const s = await studio();
  const release = ['release', folder(version(1)), '--key', join(s.keys, 'private.pem'), '--out', s.site];
  const results = await Promise.all([
    moonstage([...release, '--rollout', '101']),
    moonstage([...release, '--expires', '01/02/2090']),
    moonstage([...release, '--engine', 'new']),
    moonstage(['run', '.', '--update-url', s.host.url]),
    moonstage(['keygen', '--out', s.keys]),
  ]);
  expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 2, 1]);
  expect([readFileSync(join(s.keys, 'private.pem'), 'utf8'), readdirSync(s.site)]).toEqual([s.privateKey, []]);
});

test('a release that cannot be right is refused, and the head stays', async () => {
  const [s, other] = [await studio(), await studio()];
  s.release(version(1));
  expect(() => s.release(version(2), { privateKey: other.privateKey })).toThrow(/cannot build on .* with this key/);
  expect(() => s.release(version(2), { privateKey: s.publicKey })).toThrow('Ed25519 private key');
  expect(() => s.release(version(2), { sequence: 1 })).toThrow('the sequence must rise');
  expect(() => s.release({ 'src/a.lua': '' })).toThrow('has no src/main.lua');
  expect(() => s.release(7)).toThrow('has no release 7');
  expect(() => s.release(version(2, { 'res/private.pem': s.privateKey }))).toThrow('holds the private key');
  expect(headOf(s.site).sequence).toBe(1);
});

test('the head is switched last, so a release that is cut short changes nothing for players', async () => {
  const s = await studio();
  s.release(version(2));
  const blocked = (await studio()).release(version(3)).files['src/b.lua'].sha256;
  writeFiles(s.site, { [`blobs/${blocked}/in-the-way`]: '' });
  expect(() => s.release(version(3))).toThrow(/EISDIR/);
  expect((await s.play()).printed).toEqual(['2 2 2']);
});
