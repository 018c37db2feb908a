import type { ColorAlpha } from '../../math/color.ts';
import type { Point } from '../../math/geometry.ts';

/** As a duration, endless; as an end size or an end radius, the same as at the start. */
export const UNLIMITED = -1;

/** Of one system. */
const MAX_PARTICLES = 200_000;

const ORIGIN: Point = { x: 0, y: 0 };
const CLEAR: ColorAlpha = { r: 0, g: 0, b: 0, a: 0 };

/**
 * How a system emits. Each particle draws its own values, up to the `Var` of each either side. Times are in seconds,
 * lengths in points and angles in degrees.
 */
export class ParticleSettings {
  mode: 'gravity' | 'radius' = 'gravity';
  duration = 0;
  /** Particles a second. */
  emissionRate = 0;
  life = 0;
  lifeVar = 0;
  /** Anticlockwise from the x axis. */
  angle = 0;
  angleVar = 0;
  startSize = 0;
  startSizeVar = 0;
  endSize = 0;
  endSizeVar = 0;
  startSpin = 0;
  startSpinVar = 0;
  endSpin = 0;
  endSpinVar = 0;
  startColor = CLEAR;
  startColorVar = CLEAR;
  endColor = CLEAR;
  endColorVar = CLEAR;
  /** Multiplies movement: -1 for a file whose y runs down. */
  flip = 1;

  // Gravity mode.
  sourcePosition = ORIGIN;
  posVar = ORIGIN;
  gravity = ORIGIN;
  speed = 0;
  speedVar = 0;
  radialAccel = 0;
  radialAccelVar = 0;
  tangentialAccel = 0;
  tangentialAccelVar = 0;
  /** Whether a particle starts rotated to its direction of travel. */
  rotationIsDir = false;

  // In radius mode, they circle.
  startRadius = 0;
  startRadiusVar = 0;
  endRadius = 0;
  endRadiusVar = 0;
  rotatePerSecond = 0;
  rotatePerSecondVar = 0;
}

export function checkCapacity(capacity: number): number {
  if (capacity >= 0 && capacity <= MAX_PARTICLES) return Math.trunc(capacity);
  throw new RangeError(`a particle system holds from 0 to ${MAX_PARTICLES} particles, not ${capacity}`);
}
