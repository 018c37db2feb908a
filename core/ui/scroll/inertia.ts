/** How content moves along one axis. Lengths are in points, and times in seconds. */

import { clamp } from '../../math/geometry.ts';

/** The offsets at which content can rest. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export interface AxisMotion {
  readonly position: number;
  /** Exactly 0 once it has come to rest. */
  readonly velocity: number;
}

/** The rate at which the speed of inertia decays. The distance covered is the initial speed divided by this. */
export const FRICTION = 2.5;
/** The angular frequency of the critically damped spring that pulls content back from past an end. */
const SPRING = 16;
/** Past an end, content follows the finger by this much. */
const RESISTANCE = 0.5;
const RESTING_SPEED = 8;
const RESTING_DISTANCE = 0.25;

/** Where content goes when the finger moves by `delta`. */
export function dragPosition(position: number, delta: number, { min, max }: Range, bounces: boolean): number {
  if (!bounces) return clamp(position + delta, min, max);
  const within = clamp(position, min, max);
  const finger = within + (position - within) / RESISTANCE + delta;
  const end = clamp(finger, min, max);
  return end + (finger - end) * RESISTANCE;
}

/** Friction and the spring are solved exactly, so content moves the same distance at any frame rate. */
export function stepInertia(
  { position, velocity }: AxisMotion,
  seconds: number,
  range: Range,
  bounces: boolean,
): AxisMotion {
  const end = clamp(position, range.min, range.max);
  if (end !== position)
    return bounces ? spring(position - end, velocity, seconds, end) : { position: end, velocity: 0 };

  const slower = velocity * Math.exp(-FRICTION * seconds);
  const reached = position + (velocity - slower) / FRICTION;
  const stop = clamp(reached, range.min, range.max);
  if (stop === reached) return { position: reached, velocity: Math.abs(slower) < RESTING_SPEED ? 0 : slower };
  if (!bounces) return { position: stop, velocity: 0 };
  const atImpact = velocity - (stop - position) * FRICTION;
  return spring(0, atImpact, seconds - Math.log(velocity / atImpact) / FRICTION, stop);
}

function spring(distance: number, velocity: number, seconds: number, end: number): AxisMotion {
  const [slope, decay] = [velocity + SPRING * distance, Math.exp(-SPRING * seconds)];
  const left = (distance + slope * seconds) * decay;
  const speed = slope * decay - SPRING * left;
  const rests = Math.abs(left) < RESTING_DISTANCE && Math.abs(speed) < RESTING_SPEED;
  // At its turning point the speed is 0 for an instant, which must not be taken for rest.
  return rests ? { position: end, velocity: 0 } : { position: end + left, velocity: speed || -Number.EPSILON * left };
}
