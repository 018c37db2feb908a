// test/native/probes/armature.lua compares poses and events with the native engine's. These are of what it cannot see.

import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';
import {
  bone,
  BONES,
  exported,
  heroFiles,
  image,
  key,
  movement,
  MOVEMENTS,
  nested,
  particles,
  SETUP,
} from './files.js';

const cornersOf = (game) =>
  drawnQuads(game).map(({ corners }) => corners.flatMap(({ x, y }) => [x, y].map(Math.round)));
const withTrack = (keys, fields) =>
  heroFiles(exported([['Hero', BONES, [movement('go', 11, { body: keys }, fields)]]]));

test('images are drawn about their pivots, in the order of Z, in one batch with sprites', async () => {
  const files = { ...heroFiles(), 'res/a.png': png(2, 2) };
  const game = await play(`${SETUP} spawn() scene:addChild(cc.Sprite:create("a.png")) spawn()`, files);
  game.step();
  expect(cornersOf(game).slice(0, 2)).toEqual([
    [90, 100, 110, 100, 110, 140, 90, 140],
    [110, 115, 130, 115, 130, 125, 110, 125],
  ]);
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 5 });
});

test('an image looks the same once a script has its skin', async () => {
  const bones = [bone('body', [image('arm.png', { x: 3, kX: 0.3, kY: 0.2, cY: 2 })], { kX: 1, kY: -1 })];
  const keys = [key(0, { color: { a: 100, r: 255, g: 0, b: 9 }, bd_src: 1, bd_dst: 1 })];
  const files = heroFiles(exported([['Hero', bones, [movement('go', 5, { body: keys })]]]));
  const game = await play(`${SETUP} hero = spawn("go"):setOpacity(200):setScale(2)`, files);
  game.step(2);
  const look = () => [cornersOf(game), drawnQuads(game).map(({ corners, blend }) => [corners[0].color, blend])];
  const before = look();
  expect(before[1]).toEqual([[0x4e03004e, 0x1001]]);
  game.lua('skin = hero:getBone("body"):getDisplayRenderNode()');
  expect(look()).toEqual(before);
  game.lua('skin:setVisible(false)');
  expect(cornersOf(game)).toEqual([]);
});

test('a fade that ends before its movement does not flash', async () => {
  const alpha = (a) => ({ color: { a, r: 255, g: 255, b: 255 } });
  const game = await play(`${SETUP} spawn("go")`, withTrack([key(0, alpha(255)), key(5, alpha(0))], { lp: false }));
  const alphas = Array.from({ length: 10 }, () => (game.step(), drawnQuads(game)[0].corners[0].color >>> 24));
  expect(alphas).toEqual(alphas.toSorted((a, b) => b - a));
  expect([alphas[0], alphas.at(-1)]).toEqual([255, 0]);
});

test('off screen it is not posed, and still sends its events and comes back in step', async () => {
  const game = await play(
    `${SETUP} near, far = spawn("walk"), spawn("walk"):setPositionX(-500)
    far:getAnimation():setMovementEventCallFunc(function(_, kind) print(kind) end)`,
    heroFiles(),
  );
  const update = vi.spyOn(game.get('far:getBone("body")').pose, 'update');
  game.step(30);
  expect([update.mock.calls.length, game.printed]).toEqual([0, ['2']]);
  game.lua('far:setPositionX(100)');
  expect(cornersOf(game).slice(2)).toEqual(cornersOf(game).slice(0, 2));
});

test('whatever its keys, no part that is on screen is left out', async () => {
  const number = (reach) => fc.integer({ min: -10 * reach, max: 10 * reach }).map((value) => value / 10);
  const placement = fc.record({
    x: number(200),
    y: number(200),
    cX: number(3),
    cY: number(3),
    kX: number(3),
    kY: number(3),
  });
  const easing = fc.constantFrom({}, { twE: 23 }, { twE: 26 }, { twE: -1, twEP: [0, 0, 0, 4, 1, -3, 1, 1] });
  const game = await play(SETUP, heroFiles());
  const { files, renderer } = game.runtime.engine;
  const path = game.get('cc.FileUtils:getInstance():getWritablePath() .. "a.json"');
  let drawn = 0;
  const property = fc.property(
    fc.array(placement, { minLength: 7, maxLength: 7 }),
    easing,
    fc.nat(900),
    (at, curve, gap) => {
      const bones = [bone('a', [], at[0]), bone('b', [image('arm.png', at[1])], { ...at[2], parent: 'a' })];
      const tracks = { a: [key(0, { ...at[3], ...curve }), key(6, at[4])], b: [key(0, at[5]), key(6, at[6])] };
      files.write(path, Buffer.from(JSON.stringify(exported([['Any', bones, [movement('go', 7, tracks)]]]))));
      game.lua(
        `scene:removeAllChildren() manager:removeArmatureFileInfo((...))
      manager:addArmatureFileInfo("hero/Hero0.png", "hero/Hero0.plist", (...))
      local any = ccs.Armature:create("Any"):setPosition(-select(2, ...), 300)
      scene:addChild(any) any:getAnimation():play("go")`,
        path,
        gap,
      );
      for (let frame = 0; frame < 5; frame++) {
        game.step();
        const [culled, whole] = [true, false].map((isOn) => ((renderer.cacheEnabled = isOn), cornersOf(game)));
        expect(culled).toEqual(whole);
        drawn += whole.length;
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
  expect(drawn).toBeGreaterThan(20);
});

test('a nested armature is drawn inside its bone, and particles come from theirs while it shows them', async () => {
  const fire = readFileSync('examples/gallery/res/particles/burst.plist');
  const bones = [
    bone('pet', [nested('Pet')], { x: 50, cX: 2 }),
    bone('torch', [particles('fire.plist')], { y: 30, z: 1 }),
  ];
  const go = movement('go', 30, { pet: [key(0)], torch: [key(0), key(10, { dI: -1 })] });
  const content = exported([
    ['Hero', bones, [go]],
    ['Pet', BONES.slice(0, 1), MOVEMENTS],
  ]);
  const game = await play(`${SETUP} hero = spawn("go")`, { ...heroFiles(content), 'res/hero/fire.plist': fire });
  game.step(6);
  expect(cornersOf(game)[0]).toEqual([130, 100, 170, 100, 170, 140, 130, 140]);
  game.lua('fire = hero:getBone("torch"):getDisplayRenderNode() fire:removeFromParent()');
  expect(game.get('fire:convertToWorldSpace(cc.p(0, 0))')).toEqual({ x: 100, y: 130 });
  expect(cornersOf(game).length).toBe(1 + game.get('fire:getParticleCount()'));
  expect(cornersOf(game).length).toBeGreaterThan(1);
  game.lua('hero:getBone("pet"):getChildArmature():getAnimation():play("walk")');
  game.step(10);
  expect(cornersOf(game)).toEqual([[150, 100, 190, 100, 190, 140, 150, 140]]);
  game.lua('hero:removeFromParent()');
  expect(game.get('driver.stats().nodes')).toBe(1);
});

test('any node can be a display, with its children, and dies when it is replaced', async () => {
  const game = await play(
    `${SETUP} hero = spawn("walk") body = hero:getBone("body")
    holder = cc.Node:create():addChild(cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 4, 4)) body:addDisplay(holder, 0)`,
    heroFiles(),
  );
  game.step(6);
  expect(cornersOf(game)[0]).toEqual([105, 120, 109, 120, 109, 124, 105, 124]);
  game.lua('body:addDisplay(holder, 0)');
  expect(cornersOf(game).length).toBe(2);
  expect(() => game.lua('body:addDisplay(scene, 0)')).toThrow('a bone cannot show a node that it is part of');
  expect(() => game.lua('hero:changeBoneParent(body, "hand")')).toThrow('its own ancestor');
  game.lua('body:addDisplay(ccs.Skin:create(), 0)');
  expect(game.get('tolua.isnull(holder)')).toBe(true);
});

test('a callback may remove the armature and go on using it, and all that it owned goes with it', async () => {
  const game = await play(
    `${SETUP} spawn("attack"):getAnimation():setMovementEventCallFunc(function(hero)
      hero:removeFromParent() print(hero:getBone("hand"):getName()) animation = hero:getAnimation()
    end)`,
    heroFiles(),
  );
  game.step(13);
  expect([game.printed, game.get('driver.stats().nodes'), game.runtime.lua.handles.callbackCount]).toEqual([
    ['hand'],
    1,
    0,
  ]);
  expect(() => game.lua('animation:play("walk")')).toThrow('its armature was destroyed');
});

test.each([
  ['animation:pause()', 'animation:resume()', 8],
  ['hero:pause()', 'hero:resume()', 8],
  ['hero:unscheduleUpdate()', 'hero:update(3 / 60)', 8],
  ['hero:retain():removeFromParent()', 'scene:addChild(hero)', 8],
  ['animation:stop()', 'animation:resume()', 5],
  ['hero:getBone("body"):getTween():gotoAndPause(0)', 'hero:getBone("body"):getTween():gotoAndPlay(12)', 16],
])('%s holds the pose until %s', async (hold, release, expected) => {
  const game = await play(`${SETUP} hero = spawn("walk") animation = hero:getAnimation()`, heroFiles());
  game.step(6);
  game.lua(hold);
  game.step(5);
  expect(game.get('x(hero, "body")')).toBe(5);
  game.lua(release);
  game.step(3);
  expect(game.get('x(hero, "body")')).toBe(expected);
});

test("a bone's space is that of its pose inside the armature's", async () => {
  const game = await play(`${SETUP} hero = spawn():setScale(-2, 2)`, heroFiles());
  expect(game.get('hero:getBone("hand"):convertToWorldSpace(cc.p(1, 0))')).toEqual({ x: 78, y: 140 });
});
