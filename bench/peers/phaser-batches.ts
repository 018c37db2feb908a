/** Phaser's fastest paths. A Blitter's bobs cannot turn or scale, and a SpriteGPULayer animates in its shader. */

import * as plan from '../scenes/plan.ts';
import { addSheet, contestant, FRAME_MS } from './phaser.ts';

const { WIDTH, SIDE, COLOURS } = plan;

export const phaserBlitter: plan.Scenes = {
  moving: contestant((scene) => {
    const path = plan.paths(plan.SPRITES);
    const blitter = scene.add.blitter(-SIDE / 2, -SIDE / 2, addSheet(scene));
    const bobs = Array.from({ length: plan.SPRITES }, (_, i) => blitter.create(0, path[3 * i + 1], i % COLOURS.length));
    return (frame) => {
      for (let i = 0; i < bobs.length; i++) bobs[i].x = plan.xOf(path, i, frame);
    };
  }),
};

/** @param framesOf How long a sprite goes to the right, at a pixel a frame, before it turns back. */
function animatedOnGpu(framesOf: (i: number) => number): plan.Entrant {
  return contestant((scene) => {
    const { count } = plan.ACTIONS;
    const path = plan.paths(count, WIDTH - 200);
    const layer = scene.add.spriteGPULayer(addSheet(scene), count);
    for (let i = 0; i < count; i++) {
      const frames = framesOf(i);
      const x = { base: path[3 * i], amplitude: frames, duration: frames * FRAME_MS, ease: 'Linear' };
      layer.addMember({ x, y: path[3 * i + 1], frame: i % COLOURS.length });
    }
    return (frame) => {
      // The step adds a frame, and an action's first frame takes no time.
      layer.timeElapsed = (frame - 1) * FRAME_MS;
    };
  });
}

export const phaserGpuLayer: plan.Scenes = {
  actions: animatedOnGpu(() => plan.ACTIONS.frames),
  patrols: animatedOnGpu(plan.patrolFrames),
};
