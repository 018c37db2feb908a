/** The fox's animations. */

import { angles, eased, heights, sampled, sway, TURN, wave } from '../../../../tools/art/keys.js';

function stride(lag) {
  const at = (phase) => TURN * (phase + lag);
  return {
    translate: sampled(0.8, 16, (phase) => ({
      x: -22 * Math.cos(at(phase)),
      y: Math.max(0, 16 * Math.sin(at(phase))),
    })),
  };
}

const FEET = ['near-front', 'far-front', 'near-hind', 'far-hind'].map((leg) => `${leg}-foot`);
const onFeet = (timelineOf) => Object.fromEntries(FEET.map((foot, i) => [foot, timelineOf(i)]));
const BLINK = {
  eye: {
    attachment: [
      { time: 1.5, name: 'blink' },
      { time: 1.65, name: 'eye' },
    ],
  },
};
/** The belly's lower rows swell. */
const BREATH = eased(2.4, [{}, { vertices: Array.from({ length: 32 }, (_, i) => (i % 2 ? -3 : 0)) }, {}]);

export const ANIMATIONS = {
  idle: {
    slots: BLINK,
    bones: {
      hip: heights(2.4, [-3, -6, -3]),
      head: angles(2.4, [0, -5, 0]),
      'near-ear': angles(2.4, [0, 0, 0, 14, 0, 0, 0, 0, 0]),
      ...wave('tail', 4, 2.4, 7, -9),
      ...wave('scarf', 3, 2.4, 5, 6),
    },
    deform: { red: { body: { body: BREATH } } },
  },
  walk: {
    bones: {
      hip: heights(0.8, [-9, -5, -9, -5, -9]),
      chest: sway(0.8, 2),
      head: angles(0.8, [-3, 2, -3, 2, -3]),
      'near-ear': sway(0.8, 6),
      'far-ear': sway(0.8, 6, 0.2),
      ...onFeet((i) => stride([0, 0.5, 0.6, 0.1][i])),
      ...wave('tail', 4, 0.8, 8, -4),
      ...wave('scarf', 3, 0.8, 12),
    },
    events: [0, 0.4].map((time) => ({ time, name: 'step' })),
  },
  jump: {
    bones: {
      hip: { ...heights(0.9, [-4, -24, 50, 62, -20, -4]), ...angles(0.9, [0, -4, 14, -10, -4, 0]) },
      shadow: {
        scale: eased(
          0.9,
          [1, 1, 0.7, 0.65, 1, 1].map((x) => ({ x, y: x })),
        ),
      },
      ...onFeet((i) => heights(0.9, i < 2 ? [0, 0, 86, 66, 0, 0] : [0, 0, 48, 84, 0, 0])),
      ...wave('tail', 4, 0.9, 14),
      ...wave('scarf', 3, 0.9, 18),
    },
    events: [{ time: 0.72, name: 'step' }],
  },
  burrow: {
    slots: { ...BLINK, ground: { attachment: [{ name: 'ground' }] } },
    bones: {
      fox: heights(3, [0, -112, -112, -190, -112, 0]),
      ...wave('tail', 4, 3, 10, -16),
    },
  },
  fireflies: {
    slots: Object.fromEntries([1, 2, 3, 4].map((i) => [`fly${i}`, { attachment: [{ name: 'glow' }] }])),
    path: { flight: { position: [{}, { time: 5, position: 1 }] } },
  },
};
