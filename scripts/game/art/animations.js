/** Every character can `idle`, `walk`, `attack` and be `hurt`, and a monster can `die`. All face right. */

import { advances, angles, heights, sampled, scales, stretches, sway, TURN, wave } from '../../../tools/art/keys.js';

const BREATH = 2.4;
const eyelids = (...keys) => ({ scale: keys.map(([time, y]) => ({ time, y })) });
const BLINK = eyelids([0, 1], [1.6, 1], [1.68, 0.1], [1.78, 1]);

const HURT = {
  figure: advances(0.3, [0, -4, -2, 0]),
  head: angles(0.3, [0, 12, 5, 0]),
  eyes: eyelids([0, 0.2], [0.22, 0.2], [0.3, 1]),
};
const dying = (bones) => ({ ...bones, eyes: eyelids([0, 1], [0.1, 0.15]) });

/** A leg swings, and is lifted while it comes forward. */
const stride = (seconds, degrees, lift, lag) => ({
  ...sway(seconds, degrees, lag),
  translate: sampled(seconds, 12, (phase) => ({ y: Math.max(0, lift * Math.cos(TURN * (phase - lag))) })),
});

const biped = (seconds, degrees, lift) => ({
  body: { ...heights(seconds, [1.5, -0.5, 1.5, -0.5, 1.5]), ...sway(seconds, 2, 0, -3) },
  head: sway(seconds, 2, 0.2),
  'left-leg': stride(seconds, degrees, lift, 0),
  'right-leg': stride(seconds, degrees, lift, 0.5),
  'left-arm': sway(seconds, 0.7 * degrees, 0.5),
  'right-arm': sway(seconds, 0.4 * degrees),
});

/** @param trailing The bone of what hangs behind it. */
const person = (trailing) => ({
  idle: {
    body: stretches(BREATH, [-0.015, 0.025, -0.015]),
    head: sway(BREATH, 2, 0.1),
    eyes: BLINK,
    'left-arm': sway(BREATH, 4),
    'right-arm': sway(BREATH, 3, 0.5),
    [trailing]: sway(BREATH, 4, 0.2),
  },
  walk: { ...biped(0.44, 32, 2.5), [trailing]: sway(0.44, 8, 0.2, -14) },
  attack: {
    body: angles(0.36, [0, 7, -10, -6, 0]),
    'right-arm': angles(0.36, [0, 55, 20, 10, 0]),
    weapon: angles(0.36, [0, -30, -70, -45, 0]),
    'left-arm': angles(0.36, [0, 10, -40, -20, 0]),
  },
  hurt: HURT,
});

export const ANIMATIONS = {
  hero: person('cape'),
  player: person('hair'),
  slime: {
    idle: { body: stretches(BREATH, [-0.05, 0.05, -0.05, 0.05, -0.05]), sprout: sway(BREATH, 10), eyes: BLINK },
    walk: {
      body: { ...stretches(0.5, [-0.18, 0.16, 0.04, 0.08, -0.18]), ...heights(0.5, [0, 6, 10, 5, 0]) },
      sprout: sway(0.5, 20, 0.1),
      shadow: scales(0.5, [1, 0.8, 1]),
    },
    attack: {
      body: { ...stretches(0.36, [0, -0.2, 0.15, -0.1, 0]), ...advances(0.36, [0, -4, 16, 8, 0]) },
      head: scales(0.36, [1, 1, 1.3, 1.1, 1]),
    },
    hurt: { ...HURT, body: stretches(0.3, [0, -0.2, 0.08, 0]) },
    die: dying({ body: stretches(0.4, [0, 0.2, -0.6]) }),
  },
  scorpion: {
    idle: {
      body: heights(BREATH, [0, -1, 0]),
      ...wave('tail', 4, BREATH, 5),
      'left-arm': sway(BREATH, 7),
      'right-arm': sway(BREATH, 6, 0.4),
      eyes: BLINK,
    },
    walk: {
      body: heights(0.4, [0, 1, 0, 1, 0]),
      legs: { shear: sampled(0.4, 12, (phase) => ({ y: 28 * Math.sin(2 * TURN * phase) })) },
      ...wave('tail', 4, 0.4, 5),
      'left-arm': sway(0.4, 10),
      'right-arm': sway(0.4, 10, 0.5),
    },
    attack: {
      body: { ...angles(0.4, [0, 5, -12, -6, 0]), ...advances(0.4, [0, -2, 7, 4, 0]) },
      tail1: angles(0.4, [0, 12, -42, -22, 0]),
      tail3: angles(0.4, [0, 10, 22, 10, 0]),
      'right-arm': angles(0.4, [0, 25, -5, 0, 0]),
    },
    hurt: HURT,
    die: dying({
      body: heights(0.4, [0, 3, -5]),
      legs: stretches(0.4, [0, 0, -0.4]),
      tail1: angles(0.4, [0, -10, 65]),
    }),
  },
  golem: {
    idle: {
      body: heights(BREATH, [0, -2.5, 0]),
      core: scales(BREATH, [0.95, 1.12, 0.95]),
      'left-arm': sway(BREATH, 2.5),
      'right-arm': sway(BREATH, 2.5, 0.5),
      eyes: BLINK,
    },
    walk: biped(0.9, 14, 5),
    attack: {
      body: angles(0.55, [0, 8, 10, -12, -6, 0]),
      'right-arm': angles(0.55, [0, 110, 150, 25, 15, 0]),
      'left-arm': angles(0.55, [0, -15, -25, 25, 10, 0]),
      core: scales(0.55, [1, 1.3, 1]),
    },
    hurt: HURT,
    die: dying({
      body: { ...heights(0.4, [0, 3, -16]), ...angles(0.4, [0, 2, -10]) },
      head: angles(0.4, [0, 10, -30]),
      core: scales(0.4, [1, 1.3, 0]),
      'left-arm': angles(0.4, [0, -10, -30]),
      'right-arm': angles(0.4, [0, 10, 45]),
    }),
  },
};
