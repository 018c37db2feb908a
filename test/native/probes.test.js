import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { play } from '../support/game.js';
import { agree, compare, readValues } from './output.js';

const here = import.meta.dirname;
const MAX_FRAMES = 100_000;

const read = (path) => readFileSync(join(here, path));
const luaFiles = (folder) => readdirSync(join(here, folder)).filter((name) => name.endsWith('.lua'));
const resources = readdirSync(join(here, 'res'), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(here, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));

const sharedFiles = Object.fromEntries([
  ['config.json', '{ "init_cfg": { "isLandscape": true, "width": 960, "height": 640 } }'],
  ...luaFiles('.').map((name) => [`src/${name}`, read(name)]),
  ...resources.map((path) => [path, read(path)]),
]);

function valuesIn(path) {
  return readValues(existsSync(join(here, path)) ? read(path).toString() : '');
}

test.for(luaFiles('probes').map((name) => name.slice(0, -4)))('%s prints what Cocos2d-x prints', async (area) => {
  const game = await play('', { ...sharedFiles, 'src/main.lua': read(`probes/${area}.lua`) });
  for (let frame = 0; frame < MAX_FRAMES && !game.runtime.ended; frame++) game.step();

  const [native, differences] = [valuesIn(`probes/${area}.txt`), valuesIn(`probes/${area}.differences.txt`)];
  expect(native.has('done'), 'the native run reached its end').toBe(true);
  expect(compare(new Map([...native, ...differences]), readValues(game.printed.join('\n'))).join('\n')).toBe('');
  const outdated = [...differences].filter(([name, ours]) => native.has(name) && agree(native.get(name), ours));
  expect(outdated, 'listed differences that are none').toEqual([]);
});

test('only rounding is forgiven', () => {
  const native = readValues('a\t1.5,2 true\nb\t[3]\nc\t4\nd\t5');
  const ours = readValues('# a comment\tand more\na\t1.504,2 true\nb\t[3.02]\nc\t4 4\ne\t5');
  expect(compare(native, ours).map((text) => text[0])).toEqual(['b', 'c', 'd', 'e']);
});
