import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { physics } from '../../../bindings/physics/extension.ts';
import { TextureCache } from '../../../core/assets/texture-cache.ts';
import { createRuntime } from '../../../host/node/index.ts';
import { describeFile } from '../../../host/project/describe.ts';
import { play } from '../../support/game.js';
import { studio } from '../update/support.js';

async function lean(main, files, options) {
  const errors = [];
  const project = { 'src/main.lua': main, ...files };
  const runtime = await createRuntime({ project, lean: true, onError: (text) => errors.push(text), ...options });
  onTestFinished(() => runtime.dispose());
  return { runtime, errors };
}

test.for([
  '',
  'ccui.Button:create()',
  'cc.ParticleFire:create()',
  'x = cc.TMXLayer',
  'cc.DepthLayer:create()',
  'cc.Scene:createWithPhysics()',
])('a lean game of %j runs, and tells an embedder who names what it lacks', async (main) => {
  const { runtime, errors } = await lean(main, { 'src/a.lua': '' }, { extensions: { reload: true } });
  expect([errors, runtime.evaluate('return cc.Node:create():getTag()')]).toEqual([[], -1]);
  expect(() => runtime.evaluate('require "moonstage.red_dots"')).toThrow(/`lean` left out.*`framework: true`/);
  expect(() => runtime.reload('a', 'return cc.AssetsManagerEx')).toThrow('`lean` left out');
  expect(runtime.reload('a', 'return 1').ok).toBe(true);
});

test('a lean game says how to get live reload', async () => {
  const { runtime } = await lean('', { 'src/a.lua': '' });
  expect(() => runtime.reload('a', 'return 1')).toThrow('pass `extensions: { reload: true }`');
});

test('a computed name of a module that was left out gets an error with the remedy, which works', async () => {
  const main = 'require("moon" .. "stage.sandbox")';
  expect((await lean(main)).errors[0]).toMatch(
    /not found[^]*needs the sandbox.*`local _ = "moonstage.sandbox"`.*`sandbox: true`/,
  );
  expect((await lean(`${main} local _ = "moonstage.sandbox"`)).errors).toEqual([]);
  expect((await lean(main, {}, { extensions: { sandbox: true } })).errors).toEqual([]);
});

test("a project's own module wins over an extension's", async () => {
  expect((await play('', { 'src/mime.lua': 'return "mine"' })).get('require "mime"')).toBe('mine');
});

test('an extension that does not exist is refused by name', async () => {
  await expect(lean('', {}, { extensions: { phisics: true } })).rejects.toThrow(
    /no extension named 'phisics'.*physics/,
  );
});

test('an extension can add an image format, whose sizes a site then lists', async () => {
  const file = gzipSync(Uint8Array.of(0xfe, 3, 5));
  const read = ([mark, width, height]) => (mark === 0xfe ? { format: 'test', width, height } : undefined);
  const { runtime, get } = await play('', { 'res/a.test': file });
  runtime.engine.service(TextureCache).imageReaders.push(read);
  expect(get('cc.Sprite:create("a.test"):getContentSize()')).toEqual({ width: 3, height: 5 });

  expect(describeFile(file).width).toBeUndefined();
  Object.assign(physics, { imageSize: read });
  onTestFinished(() => delete physics.imageSize);
  expect(describeFile(file)).toMatchObject({ width: 3, height: 5 });
});

const game = (body, more) => ({
  'src/main.lua': 'Level = require "level"',
  'src/level.lua': `local M = {} function M.make() return ${body} end return M`,
  ...more,
});
const WITH_PHYSICS = 'tolua.type(cc.PhysicsBody:create()) .. tostring(cc.PhysicsBody.missing)';

async function applyNow({ updater }) {
  await updater.check();
  await updater.download();
  return updater.apply('now');
}

test('a release lists its extensions, and a live update gets a new one before it is applied', async () => {
  const { boot, release } = await studio(game('"old"'));
  const player = await boot({ lean: true });
  const { extensions } = release(game(WITH_PHYSICS));
  expect(Object.keys(extensions).filter((name) => extensions[name])).toEqual(['physics']);
  expect(await applyNow(player)).toMatchObject({ live: true });
  expect(player.runtime.call('Level.make')).toBe('cc.PhysicsBodynil');
  expect(release(1).extensions).toEqual(extensions);
});

test('with a cocos/ folder, which has looked for the classes already, such an update waits for a restart', async () => {
  const cocos = { 'src/cocos/init.lua': '' };
  const { boot, release } = await studio(game('"old"', cocos));
  const player = await boot();
  release(game(WITH_PHYSICS, cocos));
  expect(await applyNow(player)).toEqual({ live: false, reason: 'the game now uses physics, which needs a restart' });
  player.runtime.dispose();
  expect((await boot()).runtime.call('Level.make')).toBe('cc.PhysicsBodynil');
});

test('a release whose extension cannot be downloaded is not run, and is tried again at the next start', async () => {
  const { boot, release } = await studio(game('"old"'));
  const player = await boot();
  release(game(WITH_PHYSICS));
  const load = vi.spyOn(physics, 'load').mockRejectedValue(new Error('offline'));
  onTestFinished(() => load.mockRestore());
  expect(await applyNow(player)).toEqual({ live: false, reason: 'cannot load physics: offline' });
  player.runtime.dispose();

  const offline = await boot();
  expect(offline.warnings).toEqual(['the stored release 1 is passed over: cannot load physics: offline']);
  expect(offline.runtime.call('Level.make')).toBe('old');
  offline.runtime.dispose();
  load.mockRestore();
  expect((await boot()).runtime.call('Level.make')).toBe('cc.PhysicsBodynil');
});
