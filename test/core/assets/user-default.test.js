import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { UserDefault } from '../../../core/assets/user-default.ts';
import { folder } from '../../support/files.js';
import { play } from '../../support/game.js';

const FILE = 'saves-1/UserDefault.json';
const start = (data, main = '') => play(`saves = cc.UserDefault:getInstance() ${main}`, {}, { data });
const stored = (data, name = FILE) => readFileSync(join(data, name), 'utf8');

function breakWrites(game) {
  return vi.spyOn(game.runtime.engine.files.saves, 'write').mockImplementation(() => {
    throw new Error('the disk is full');
  });
}

test('absent keys give their defaults', async () => {
  const game = await start(null, 'saves:setStringForKey("b", "x"):deleteValueForKey("b")');
  expect(
    game.get(
      '{ saves:getBoolForKey("a"), saves:getBoolForKey("a", true), saves:getIntegerForKey("a"), saves:getFloatForKey("a", 1.5), saves:getStringForKey("b"), saves:getStringForKey("b", "z") }',
    ),
  ).toEqual([false, true, 0, 1.5, '', 'z']);
});

test.each([
  ['the end of the frame', (game) => game.step()],
  ['flush', (game) => game.lua('saves:flush()')],
  ['dispose', (game) => game.runtime.dispose()],
])('values of every type are exact after %s and a restart', async (_, finish) => {
  const data = folder();
  finish(
    await start(
      data,
      `saves:setIntegerForKey("gold", 3000000000.9):setDoubleForKey("at", 0.1 + 0.2):setFloatForKey("best", 1 / 0)
    saves:setBoolForKey("__proto__", true):setStringForKey("\\255", "\\0\\200英雄"):setStringForKey("level", "12")`,
    ),
  );
  const game = await start(data);
  expect(
    game.get(
      '{ saves:getIntegerForKey("gold"), saves:getDoubleForKey("at"), saves:getFloatForKey("best"), saves:getIntegerForKey("level") }',
    ),
  ).toEqual([3e9, 0.1 + 0.2, Infinity, 12]);
  expect(game.get('saves:getBoolForKey("__proto__") and saves:getStringForKey("\\255") == "\\0\\200英雄"')).toBe(true);
});

test('what a scene saves as the game ends is written', async () => {
  const data = folder();
  const game = await start(
    data,
    'scene:registerScriptHandler(function(event) saves:setStringForKey(event, "seen") end)',
  );
  game.step();
  game.lua('director:endToLua()');
  game.step();
  expect(JSON.parse(stored(data)).values.exit).toBe('seen');
});

test('a file of format 1 opens', async () => {
  const game = await start(folder({ [FILE]: '{"format":1,"values":{"gold":"12","music":"true"}}' }));
  expect(game.get('{ saves:getIntegerForKey("gold"), saves:getBoolForKey("music") }')).toEqual([12, true]);
});

test('many changes take one write, and no change takes none', async () => {
  const game = await start(null, 'for i = 1, 100 do saves:setIntegerForKey("n", i) end');
  const write = vi.spyOn(game.runtime.engine.files.saves, 'write');
  game.step(2);
  game.lua('saves:setIntegerForKey("n", 100):flush()');
  expect(write).toHaveBeenCalledTimes(1);
});

test("two games on one store keep each other's keys", async () => {
  const data = folder();
  const games = [
    await start(data, 'saves:setIntegerForKey("a", 1)'),
    await start(data, 'saves:setIntegerForKey("b", 2)'),
  ];
  for (const game of games) game.step();
  expect(JSON.parse(stored(data)).values).toEqual({ a: '1', b: '2' });
});

test.each([
  ['truncated', '{"format":1,"values":{"gold":"1', 'it is truncated or damaged'],
  ['misshapen', '{"format":1,"values":{"gold":1}}', 'it is damaged'],
  ['newer', '{"format":2,"slots":[]}', 'its format is 2, and this engine reads format 1'],
])('a %s file is kept aside, beside any kept earlier', async (_, content, cause) => {
  const data = folder({ [FILE]: content, [`${FILE}.kept-1`]: 'earlier' });
  const game = await start(data, 'saves:setIntegerForKey("gold", 5):flush()');
  expect(game.warnings).toEqual([expect.stringContaining(`${cause}; it is kept as UserDefault.json.kept-2`)]);
  expect([stored(data, `${FILE}.kept-1`), stored(data, `${FILE}.kept-2`), JSON.parse(stored(data)).values]).toEqual([
    'earlier',
    content,
    { gold: '5' },
  ]);
});

test('a damaged file that cannot be kept aside is never overwritten', async () => {
  const data = folder({ [FILE]: 'damaged' });
  const game = await play('', {}, { data });
  breakWrites(game);
  game.lua('cc.UserDefault:getInstance():setIntegerForKey("gold", 5):flush()');
  expect(stored(data)).toBe('damaged');
  expect(game.warnings.at(-1)).toContain('cannot write UserDefault.json: the disk is full');
});

test('a failed write is reported once, and its values are written with the next', async () => {
  const data = folder();
  const game = await start(data);
  const write = breakWrites(game);
  for (const key of ['a', 'b']) game.lua(`saves:setIntegerForKey("${key}", 1):flush()`);
  expect(game.warnings).toEqual([expect.stringContaining('cannot write UserDefault.json: the disk is full')]);
  write.mockRestore();
  game.runtime.dispose();
  expect(JSON.parse(stored(data)).values).toEqual({ a: '1', b: '1' });
});

test('a value that does not fit holds back no other, and flush says so', async () => {
  const data = folder();
  const game = await start(data);
  const { saves } = game.runtime.engine.files;
  const write = saves.write.bind(saves);
  saves.write = (path, bytes) => {
    if (bytes.length > 1000) throw new Error('the disk is full');
    write(path, bytes);
  };
  expect(game.get('saves:setIntegerForKey("a", 1):flush() == saves')).toBe(true);
  expect(game.get('saves:setStringForKey("photo", ("x"):rep(1e5)):setIntegerForKey("b", 2):flush()')).toBe(false);
  expect(JSON.parse(stored(data)).values).toEqual({ a: '1', b: '2' });
});

test('whatever the file holds, opening it loses no bytes', async () => {
  const { engine } = (await play()).runtime;
  const { saves } = engine.files;
  const json = fc
    .record({ format: fc.oneof(fc.constant(1), fc.jsonValue()), values: fc.jsonValue() })
    .map((data) => Buffer.from(JSON.stringify(data)));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), json), (bytes) => {
      saves.remove('UserDefault.json.kept-1');
      saves.write('UserDefault.json', bytes);
      new UserDefault(engine).flush();
      return Buffer.compare(saves.read('UserDefault.json') ?? saves.read('UserDefault.json.kept-1'), bytes) === 0;
    }),
    { seed: 5 },
  );
});
