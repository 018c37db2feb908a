import { expect, test } from 'vitest';
import { physicsBindings } from '../../../bindings/physics/index.ts';
import { play } from '../../support/game.js';

const LOADED = 'pcall(cc.Scene.createWithPhysics, cc.Scene)';

test.each([
  ['src/level.lua', 'return cc.Scene:createWithPhysics()', true],
  ['src/level.lua', 'print("--") return cc["PhysicsBody"]', true],
  ['src/level.lua', 'return display.newScene("level", { physics = true })', true],
  ['src/level.lua', 'return display.newScene("level", { physics = false })', false],
  ['src/level.lua', '-- cc.PhysicsBody\n--[==[\n]] cc.PhysicsWorld ]==]', false],
  ['src/level.lua', 'local physics = require "school.physics" return cc.Physics3DObject', false],
  ['src/cocos/framework/display.lua', 'return cc.Scene:createWithPhysics()', false],
  ['res/notes.txt', 'cc.PhysicsBody', false],
])('%s with `%s` loads physics: %s', async (path, source, loaded) => {
  expect((await play('', { [path]: source })).get(LOADED)).toBe(loaded);
});

test('an embedder can force physics on or off', async () => {
  expect((await play('', {}, { physics: true })).get(LOADED)).toBe(true);
  expect((await play('local _ = cc.PhysicsBody', {}, { physics: false })).get(LOADED)).toBe(false);
});

test('each class of physics that was not loaded says how to load it', async () => {
  const game = await play();
  const classes = physicsBindings.map(({ name }) => name).filter((name) => name.includes('Physics'));
  for (const call of [...classes.map((name) => `${name}:create()`), 'cc.Scene:createWithPhysics()']) {
    expect(() => game.lua(call)).toThrow(/needs physics, which was not loaded.*physics: true/);
  }
});

test('without physics, nodes have no bodies and the constants remain', async () => {
  const game = await play();
  expect(game.get('scene:getPhysicsWorld() or scene:getPhysicsBody()')).toBeUndefined();
  expect(game.get('cc.PhysicsMaterial(0.1, 0.5, 0.5)')).toEqual(game.get('cc.PHYSICSBODY_MATERIAL_DEFAULT'));
});
