// The fixture is from release 0.1.0: a build and two releases, and a store that has rolled the second one back.

import { sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { satisfies } from 'compare-versions';
import { expect, test } from 'vitest';
import { SiteIndex } from '../../../cli/common/site-index.ts';
import { prune } from '../../../cli/release/inventory.ts';
import { signedBytes } from '../../../host/update/release.ts';
import { folder, writeFiles } from '../../support/files.js';
import { studio } from './support.js';

const fixture = JSON.parse(readFileSync(new URL('format-1-rollback.json', import.meta.url), 'utf8'));
const game = (name) => ({ 'src/main.lua': `print("${name}")` });

test("an older engine's store keeps its release, its rollback and its failure", async () => {
  const s = await studio(game('bundled'));
  writeFiles(s.site, fixture.site);
  const { printed, warnings, updater } = await s.play({
    data: folder(fixture.data),
    update: { publicKey: fixture.publicKey },
  });
  expect([printed, warnings]).toEqual([['one'], [expect.stringContaining('release 2 failed its trial')]]);
  expect(updater.lastFailure).toEqual({ sequence: 2, message: expect.stringContaining('main.lua:1: two') });
});

test("an older engine's site takes new releases, rollbacks and pruning, and offers that engine only what ran on it", async () => {
  const s = await studio(game('bundled'));
  writeFiles(s.site, fixture.site);
  // The fixture has no private key, so its releases are signed again.
  for (const path of Object.keys(fixture.site).filter((name) => name.startsWith('release'))) {
    const { release } = JSON.parse(fixture.site[path]);
    const signature = sign(null, signedBytes(release), s.privateKey).toString('hex');
    writeFiles(s.site, { [path]: JSON.stringify({ format: 1, signature, release }) });
  }
  const [rollback, next] = [s.release(1), s.release(game('new'))];
  expect([rollback, next].map(({ engine }) => satisfies('0.1.0', engine))).toEqual([true, false]);
  expect(JSON.parse(readFileSync(join(s.site, 'release.json'), 'utf8'))).toMatchObject({
    format: 1,
    release: { format: 1, sequence: 4, previous: [3] },
  });
  expect(prune(new SiteIndex(s.site), 1, false)).toMatchObject({ releases: [1, 2], blobs: 1 });
  const built = await s.play({ project: s.host.url, data: folder(), update: { atStart: false } });
  expect([(await s.play()).printed, built.printed]).toEqual([['new'], ['bundled']]);
});
