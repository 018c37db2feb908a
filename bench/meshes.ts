/** The time and the garbage of a headless frame of characters made of deforming meshes, beside sprites with as many vertices. */

import { Mesh } from '../core/render/mesh.ts';
import type { Affine } from '../core/math/affine.ts';
import { BLEND_NORMAL } from '../core/render/blend.ts';
import type { Renderer } from '../core/render/renderer.ts';
import { createRuntime, Node, type Runtime, Sprite } from '../host/node/index.ts';
import { garbageOf, printTable, timeInTurns } from './support/measure.ts';

const CHARACTERS = 200;
const MESHES = 20;
/** Each mesh is a square grid with this many vertices a side. */
const SIDE = 6;
const FRAMES = 20;

const grid = new Mesh();
for (let i = 0; i < SIDE * SIDE; i++) {
  const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
  grid.addVertex(4 * column, 4 * row, column / SIDE, row / SIDE);
  if (column === 0 || row === 0) continue;
  grid.addTriangle(i, i - 1, i - SIDE);
  grid.addTriangle(i - 1, i - SIDE - 1, i - SIDE);
}

/** It refills one mesh for each of its parts, as a skeleton does. */
class Character extends Node {
  override draw(renderer: Renderer, world: Affine): void {
    for (let part = 0; part < MESHES; part++) {
      grid.positions[0] = (this.engine.frames + part) % 4;
      renderer.mesh(renderer.white.texture, BLEND_NORMAL, world, grid, this.tint);
    }
  }
}

function spriteCharacter({ engine }: Runtime): Node {
  const character = new Node(engine);
  for (let i = 0; i < (MESHES * SIDE * SIDE) / 4; i++) {
    character.addChild(Object.assign(new Sprite(engine), { size: { width: 4, height: 4 } }));
  }
  return character;
}

const KINDS = { sprites: spriteCharacter, meshes: ({ engine }: Runtime): Node => new Character(engine) };
const work: Record<string, () => void> = {};
const runtimes: Record<string, Runtime> = {};
for (const [name, make] of Object.entries(KINDS)) {
  const main = 'cc.Director:getInstance():runWithScene(cc.Scene:create())';
  const runtime = (runtimes[name] = await createRuntime({ project: { 'src/main.lua': main } }));
  runtime.step();
  const scene = runtime.engine.director.runningScene as Node;
  for (let i = 0; i < CHARACTERS; i++) {
    scene.addChild(Object.assign(make(runtime), { x: 9 + ((i * 37) % 900), y: 9 + ((i * 53) % 600) }));
  }
  work[name] = () => {
    for (let frame = 0; frame < FRAMES; frame++) {
      scene.x = frame;
      runtime.step(1 / 60);
    }
  };
  for (let round = 0; round < 5; round++) work[name]();
}

const times = timeInTurns(work);
printTable([
  [
    `${CHARACTERS} characters of ${MESHES * SIDE * SIDE} vertices`,
    'ms a frame',
    'draw calls',
    'bytes of garbage a frame',
  ],
  ...Object.entries(times).map(([name, ms]) => [
    name,
    (ms / FRAMES).toFixed(2),
    runtimes[name].stats().drawCalls,
    (garbageOf(work[name]) / FRAMES).toFixed(0),
  ]),
]);
