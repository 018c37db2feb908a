import type { ColorAlpha } from '../../math/color.ts';
import { DefaultParticleTexture } from './default-texture.ts';
import { BLEND_ADDITIVE, type ParticleSystem } from './particle-system.ts';
import { type ParticleSettings, UNLIMITED } from './settings.ts';

interface Preset extends Partial<ParticleSettings> {
  readonly capacity: number;
  readonly life: number;
  readonly additive?: boolean;
  /** Where it stands, above the bottom of the screen or as weather above the top. By default, in the middle. */
  readonly fromBottom?: number;
  readonly aboveTop?: number;
}

/** From channels of 0 to 1. */
const rgba = (r: number, g: number, b: number, a: number): ColorAlpha => ({
  r: 255 * r,
  g: 255 * g,
  b: 255 * b,
  a: 255 * a,
});
const grey = (level: number, alpha: number): ColorAlpha => rgba(level, level, level, alpha);
const EMBER = rgba(0.76, 0.25, 0.12, 1);
const GLOW = { additive: true, angleVar: 360, startSizeVar: 10, lifeVar: 1 };

// prettier-ignore
export const PRESETS = {
  Fire: {
    ...GLOW, capacity: 250, life: 3, lifeVar: 0.25, speed: 60, speedVar: 20, angleVar: 10, startSize: 54,
    fromBottom: 60, posVar: { x: 40, y: 20 }, startColor: EMBER,
  },
  Fireworks: {
    capacity: 1500, life: 3.5, lifeVar: 1, speed: 180, speedVar: 50, angleVar: 20, startSize: 8, startSizeVar: 2,
    gravity: { x: 0, y: -90 },
    startColor: grey(0.5, 1), startColorVar: grey(0.5, 0.1), endColor: grey(0.1, 0.2), endColorVar: grey(0.1, 0.2),
  },
  Sun: { ...GLOW, capacity: 350, life: 1, lifeVar: 0.5, speed: 20, speedVar: 5, startSize: 30, startColor: EMBER },
  Galaxy: {
    ...GLOW, capacity: 200, life: 4, speed: 60, speedVar: 10, radialAccel: -80, tangentialAccel: 80, startSize: 37,
    startColor: rgba(0.12, 0.25, 0.76, 1),
  },
  Flower: {
    ...GLOW, capacity: 250, life: 4, speed: 80, speedVar: 10, radialAccel: -60, tangentialAccel: 15, startSize: 30,
    startColor: grey(0.5, 1), startColorVar: grey(0.5, 0.5),
  },
  Meteor: {
    ...GLOW, capacity: 150, life: 2, speed: 15, speedVar: 5, gravity: { x: -200, y: 200 }, startSize: 60,
    startColor: rgba(0.2, 0.4, 0.7, 1), startColorVar: rgba(0, 0, 0.2, 0.1),
  },
  Spiral: {
    capacity: 500, life: 12, speed: 150, radialAccel: -380, tangentialAccel: 45, startSize: 20,
    startColor: grey(0.5, 1), startColorVar: grey(0.5, 0), endColor: grey(0.5, 1), endColorVar: grey(0.5, 0),
  },
  Explosion: {
    capacity: 700, duration: 0.1, life: 5, lifeVar: 2, speed: 70, speedVar: 40, angleVar: 360,
    startSize: 15, startSizeVar: 10,
    startColor: rgba(0.7, 0.1, 0.2, 1), startColorVar: grey(0.5, 0), endColor: grey(0.5, 0), endColorVar: grey(0.5, 0),
  },
  Smoke: {
    capacity: 200, life: 4, lifeVar: 1, speed: 25, speedVar: 10, angleVar: 5, startSize: 60, startSizeVar: 10,
    fromBottom: 0, posVar: { x: 20, y: 0 }, startColor: grey(0.8, 1), startColorVar: grey(0.02, 0),
  },
  Snow: {
    capacity: 700, emissionRate: 10, life: 45, lifeVar: 15, speed: 5, speedVar: 1, startSize: 10, startSizeVar: 5,
    aboveTop: 10, gravity: { x: 0, y: -1 }, startColor: grey(1, 1), endColor: grey(1, 0),
  },
  Rain: {
    capacity: 1000, emissionRate: 20, life: 4.5, speed: 130, speedVar: 30, startSize: 4, startSizeVar: 2,
    aboveTop: 0, gravity: { x: 10, y: -10 }, startColor: rgba(0.7, 0.8, 1, 1), endColor: rgba(0.7, 0.8, 1, 0.5),
  },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

/** Gives a system the numbers that Cocos's class of this name has. */
export function applyPreset(
  system: ParticleSystem,
  name: PresetName,
  total: number = PRESETS[name].capacity,
): ParticleSystem {
  const { capacity: _, additive, fromBottom, aboveTop, ...settings }: Preset = PRESETS[name];
  const { width, height } = system.engine.view.designSize;
  system.init(total).setFrame(system.engine.service(DefaultParticleTexture).frame);
  const emissionRate = total / Math.fround(settings.duration ?? settings.life);
  const usual = { duration: UNLIMITED, emissionRate, angle: 90, endSize: UNLIMITED, endColor: grey(0, 1) };
  const weather = { angle: -90, angleVar: 5, posVar: { x: width / 2, y: 0 }, radialAccelVar: 1, tangentialAccelVar: 1 };
  Object.assign(system.settings, usual, aboveTop === undefined ? {} : weather, settings);
  system.setPosition(width / 2, aboveTop === undefined ? (fromBottom ?? height / 2) : height + aboveTop);
  if (additive) system.blend = BLEND_ADDITIVE;
  return system;
}
