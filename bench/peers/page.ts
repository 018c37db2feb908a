/** The script of the page that the scenes benchmark opens. */

import { compare } from '../scenes/compare.ts';
import { moonstage } from '../scenes/moonstage.ts';
import type { SceneName } from '../scenes/plan.ts';
import { phaserBlitter, phaserGpuLayer } from './phaser-batches.ts';
import { phaser } from './phaser.ts';
import { pixiParticles } from './pixi-particles.ts';
import { pixi } from './pixi.ts';

const ENGINES = {
  Moonstage: moonstage,
  PixiJS: pixi,
  Phaser: phaser,
  "PixiJS's ParticleContainer": pixiParticles,
  "Phaser's Blitter": phaserBlitter,
  "Phaser's SpriteGPULayer": phaserGpuLayer,
};

Object.assign(window, { compare: (name: SceneName, varied: boolean) => compare(ENGINES, name, varied) });
