/** The script of the page that the scenes benchmark opens. */

import { compare } from '../scenes/compare.ts';
import { moonstage } from '../scenes/moonstage.ts';
import type { SceneName } from '../scenes/plan.ts';
import { phaserBlitter, phaserGpuLayer } from './phaser-batches.ts';
import { phaser } from './phaser.ts';
import { pixiParticles } from './pixi-particles.ts';
import { pixi } from './pixi.ts';

const SCENE_GRAPHS = { Moonstage: moonstage, PixiJS: pixi, Phaser: phaser };
/** Each holds one kind of thing, so other kinds of node do not slow it. */
const FASTEST_PATHS = {
  "PixiJS's ParticleContainer": pixiParticles,
  "Phaser's Blitter": phaserBlitter,
  "Phaser's SpriteGPULayer": phaserGpuLayer,
};

Object.assign(window, {
  compare: (name: SceneName, varied: boolean) =>
    compare(varied ? SCENE_GRAPHS : { ...SCENE_GRAPHS, ...FASTEST_PATHS }, name, varied),
});
