import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourceHash } from '../../../core/assets/packed-images.ts';
import { folder } from '../../support/files.js';

const RES = 'scripts/game/res';
const filesEnding = (ending) =>
  readdirSync(RES, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith(ending));

test('the committed atlases hold every SVG of the demo as it is now', () => {
  const frame = /<key>([^<]+\.svg)<\/key>.*?<key>sourceHash<\/key>\s*<string>(\w+)</gs;
  const packed = filesEnding('.plist').flatMap((page) =>
    [...readFileSync(`${RES}/${page}`, 'utf8').matchAll(frame)].map(([, name, hash]) => [name, hash]),
  );
  const sources = filesEnding('.svg').map((path) => [
    path.replaceAll('\\', '/'),
    sourceHash(path, readFileSync(`${RES}/${path}`)),
  ]);
  expect(sources.length).toBeGreaterThan(0);
  expect(Object.fromEntries(packed), 'run `moonstage atlas scripts/game`').toEqual(Object.fromEntries(sources));
});

test('the committed skeletons are those that the drawings give', () => {
  const made = folder({});
  execFileSync(process.execPath, ['scripts/game/art/make.js', made]);
  const hashes = (root) => readdirSync(root).map((name) => [name, sourceHash(name, readFileSync(`${root}/${name}`))]);
  expect(hashes(`${RES}/characters`), 'run `node scripts/game/art/make.js`').toEqual(hashes(made));
});
