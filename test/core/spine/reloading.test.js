import { expect, test } from 'vitest';
import { MemoryProject } from '../../../core/assets/project.ts';
import { reloadProject } from '../../../host/reload/reload.ts';
import { png } from '../../support/files.js';
import { drawnTriangles } from '../../support/quads.js';
import { ATLAS, atlasOf, CREATE, filesOf, playSkeleton, skeleton, slide, SQUARE } from './skeletons.js';

const json = (parts) => ({ 'res/hero.json': JSON.stringify(skeleton(parts)) });
const WALK = { animations: { walk: slide(0, 100) } };
/** The region `a` moves to where `c` was, on a page of twice the size. */
const REPACKED = { 'res/hero.atlas': atlasOf({ a: { xy: '64, 0' }, b: {} }), 'res/hero.png': png(128, 128) };

async function start(parts, main) {
  const game = await playSkeleton(skeleton(parts), main);
  const { engine, lua } = game.runtime;
  let files = { ...filesOf(skeleton(parts)), 'src/main.lua': '' };
  game.step(1, 0);
  return {
    ...game,
    /** @param meanwhile Lua that runs before the new art has been read. */
    async edit(changes, meanwhile = '') {
      files = { ...files, ...changes };
      expect(reloadProject(lua, new MemoryProject(files), Object.keys(changes), true).ok).toBe(true);
      game.lua(meanwhile);
      await engine.background.settled();
      game.step(1, 0);
    },
    pageWidth: () => game.get('director:getTextureCache():getTextureForKey("hero.png"):getPixelsWide()'),
  };
}

test('a changed skeleton goes on the live node, which keeps its time, queue, mixes, skin, attachments and handlers', async () => {
  const slots = ['hand', 'hat'].map((name) => ({ name, bone: 'arm', attachment: 'a' }));
  const skins = { default: { hand: { a: SQUARE, b: SQUARE } }, red: { hat: { a: { ...SQUARE, path: 'c' } } } };
  const game = await start(
    { slots, skins, animations: { walk: slide(0, 100), run: slide(0, 0) } },
    `hero:setSkin("red") hero:setAttachment("hand", "b")
    hero:setMix("walk", "run", 0.5):setAnimation(0, "walk", true):addAnimation(0, "run", true):update(0.25) listen()`,
  );
  const bones = [{ name: 'root' }, { name: 'hip', parent: 'root', y: 7 }, { name: 'arm', parent: 'hip' }];
  await game.edit(
    json({ bones, slots: slots.toReversed(), skins, animations: { run: slide(0, 0), walk: slide(0, 400) } }),
  );
  expect([game.bone('arm'), game.shown(), game.takeLog()]).toMatchObject([{ worldX: 100, worldY: 7 }, 'cb', []]);
  game.lua('hero:update(0.25):update(0.25)');
  expect([game.bone('arm').worldX, game.takeLog(), game.warnings]).toEqual([150, ['interrupt walk', 'start run'], []]);
});

test('an animation that is gone is named, and its track is left empty', async () => {
  const game = await start(WALK, 'hero:setAnimation(0, "walk", true):update(0.5)');
  await game.edit(json({}));
  game.step(2);
  expect([game.bone('arm').x, game.get('hero:getCurrent(0)'), game.warnings]).toEqual([
    0,
    undefined,
    ['res/hero.json has no animation "walk"'],
  ]);
});

test('new code can play a new animation at once, and a node that it makes gets the new page', async () => {
  const game = await start(WALK);
  const meanwhile = `hero:setAnimation(0, "run", true) scene:addChild(${CREATE}:setPosition(100, 100))`;
  await game.edit({ ...json({ animations: { run: slide(9, 9) } }), ...REPACKED }, meanwhile);
  expect([game.bone('arm').x, game.shown(), drawnTriangles(game).length]).toEqual([9, 'c', 4]);
});

test('an atlas and its image change together, also to a page of another name', async () => {
  const game = await start(WALK);
  await game.edit(REPACKED);
  expect([game.shown(), game.pageWidth()]).toEqual(['c', 128]);
  await game.edit({ 'res/hero.atlas': ATLAS.replace('hero.png', 'other.png'), 'res/other.png': png(64, 64) });
  expect([game.shown(), drawnTriangles(game)[0].texture, game.warnings]).toEqual(['a', '/res/other.png', []]);
});

test('while one of its files is bad, the node keeps all the old ones', async () => {
  const game = await start(WALK);
  await game.edit({ ...REPACKED, 'res/hero.json': '{' });
  expect([game.shown(), game.pageWidth()]).toEqual(['a', 64]);
  expect(game.warnings).toEqual([
    expect.stringMatching(/^cannot update res\/hero.json, so the old skeleton stays: it is damaged/),
  ]);
  await game.edit(json(WALK));
  expect([game.shown(), game.pageWidth()]).toEqual(['c', 128]);
  await game.edit({ 'res/hero.png': png(32, 32) });
  expect([game.pageWidth(), game.warnings.at(-1)]).toEqual([
    128,
    expect.stringContaining('region "a" lies outside hero.png (32x32)'),
  ]);
});

test('a skeleton that a game downloads over an older one is read again', async () => {
  const game = await start(WALK);
  const xOf = (x) => {
    game.runtime.engine.files.write(
      '/.saves/new.json',
      Buffer.from(JSON.stringify(skeleton({ bones: [{ name: 'arm', x }] }))),
    );
    return game.get('sp.SkeletonAnimation:create("/.saves/new.json", "hero.atlas"):findBone("arm").x');
  };
  expect([1, 2].map(xOf)).toEqual([1, 2]);
});
