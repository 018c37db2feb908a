/** PixiJS's fastest path. A particle is no node: it has no children, no events, and its container's one texture. */

import * as Pixi from 'pixi.js';
import * as plan from '../scenes/plan.ts';
import { contestant, sheetFrames } from './pixi.ts';

function particlesAt(path: Int32Array, frames: Pixi.Texture[], frame = 0): Pixi.Particle[] {
  return Array.from({ length: path.length / 3 }, (_, i) => {
    const [x, y] = [frame > 0 ? plan.xOf(path, i, frame) : path[3 * i], path[3 * i + 1]];
    return new Pixi.Particle({ texture: frames[i % frames.length], x, y, anchorX: 0.5, anchorY: 0.5 });
  });
}

/** @param position Whether the particles' positions are uploaded in every frame. */
function addContainer(stage: Pixi.Container, particles: Pixi.Particle[], position: boolean): Pixi.ParticleContainer {
  const container = stage.addChild(new Pixi.ParticleContainer({ dynamicProperties: { position } }));
  for (const particle of particles) container.addParticle(particle);
  return container;
}

const moving = contestant((stage) => {
  const path = plan.paths(plan.SPRITES);
  const particles = particlesAt(path, sheetFrames());
  addContainer(stage, particles, true);
  return (frame) => {
    for (let i = 0; i < particles.length; i++) particles[i].x = plan.xOf(path, i, frame);
  };
});

export const pixiParticles: plan.Scenes = {
  moving,
  movingFromLua: moving,

  still: contestant((stage) => {
    const path = plan.paths(plan.SPRITES);
    const particles = particlesAt(path, sheetFrames());
    addContainer(stage, particles, true);
    return (frame) => {
      for (let i = 0; i < plan.MOVERS; i++) {
        const at = plan.mover(i, frame);
        particles[at].x = plan.xOf(path, at, frame);
      }
    };
  }),

  world: contestant((stage) => {
    const path = plan.paths(plan.WORLD.sprites, plan.WORLD.width, plan.WORLD.height);
    const world = addContainer(stage, particlesAt(path, sheetFrames()), false);
    return (frame) => {
      const { x, y } = plan.camera(frame);
      world.position.set(-x, -y);
    };
  }),

  churn: contestant((stage) => {
    const [path, frames] = [plan.paths(plan.BORN), sheetFrames()];
    const container = addContainer(stage, [], true);
    return (frame) => {
      container.particleChildren = particlesAt(path, frames, frame);
      container.update();
    };
  }),
};
