import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../support/files.js';
import { studio, version } from './support.js';

const first = async (game) => (await game).printed.join();

async function choose(s, name) {
  const { runtime } = await s.boot({ update: { atStart: false } });
  runtime.evaluate('require("moonstage.update").setChannel(...)', name);
  await runtime.engine.background.settled();
  return runtime.evaluate('return require("moonstage.update").channel()');
}

test('a tester gets a release first, and then whichever is newest, and may leave', async () => {
  const s = await studio();
  const other = { data: folder() };
  const both = async () => [await first(s.play()), await first(s.play(other))];
  s.release(version(2));
  expect(await choose(s, 'beta')).toBe('beta');
  expect([await both(), (await s.play()).warnings]).toEqual([['2 2 2', '2 2 2'], []]);
  s.release(version(3), { channel: 'beta' });
  expect(await both()).toEqual(['3 3 3', '2 2 2']);
  s.release(version(4));
  expect(await both()).toEqual(['4 4 4', '4 4 4']);
  s.release(version(5), { channel: 'beta' });
  s.release(version(6), { channel: 'alpha' });
  expect(await both()).toEqual(['5 5 5', '4 4 4']);

  await choose(s, undefined);
  const left = await s.play();
  expect([left.printed, left.warnings]).toEqual([['4 4 4'], []]);
  s.release(4);
  expect(await both()).toEqual(['5 5 5', '5 5 5']);
});

test('the option chooses a channel for one start, on a site that has nothing else too', async () => {
  const s = await studio();
  s.release(version(2), { channel: 'beta' });
  expect([await first(s.play({ update: { channel: 'beta' } })), await s.offline()]).toEqual(['2 2 2', '1 1 1']);
});

test("a tester whose channel's release fails gets everyone's", async () => {
  const s = await studio();
  s.release(version(2));
  s.release(version(3, { 'src/a.lua': 'error("boom")' }), { channel: 'beta' });
  await choose(s, 'beta');
  expect([await first(s.play()), await first(s.play())]).toEqual(['2 2 2', '2 2 2']);
});

test("a channel's release is refused in the place of everyone's, and so is a name that is no channel's", async () => {
  const s = await studio();
  s.release(version(2), { channel: 'beta' });
  copyFileSync(join(s.site, 'channels/beta.json'), join(s.site, 'release.json'));
  const { printed, warnings } = await s.play();
  expect([printed, warnings]).toEqual([['1 1 1'], [expect.stringContaining('of another channel')]]);
  await expect(choose(s, '../release')).rejects.toThrow('a channel is named with');
  await expect(s.boot({ update: { channel: 'Beta' } })).rejects.toThrow('a channel is named with');
  expect(() => s.release(version(3), { channel: '../release' })).toThrow('a channel is named with');
});
