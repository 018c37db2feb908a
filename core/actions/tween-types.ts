/** The curves that Cocos Studio's files name by number. */

import { cubicBezier, type CurveName, CURVES } from './easing.ts';

export const CUSTOM_TWEEN = -1;
export const ELASTIC_PERIOD = 0.3;
/** The tween type of the last curve of the fifth power. */
const LAST_POWER = 15;
const FAMILIES = [
  'Sine',
  'QuadraticAction',
  'CubicAction',
  'QuarticAction',
  'QuinticAction',
  'Exponential',
  'CircleAction',
  'Elastic',
  'Back',
  'Bounce',
] as const;

/** By the tween type, less one: 0 is linear. */
const NAMES = FAMILIES.flatMap((family): CurveName[] => [`${family}In`, `${family}Out`, `${family}InOut`]);
const EASINGS = NAMES.map((name) => CURVES[name]);

/** It is `undefined` for a linear or custom curve. */
export const curveNameOf = (type: number): CurveName | undefined => NAMES[type - 1];

/** @param params The four points of a custom curve as x, y pairs, or an elastic curve's period. */
export function tweenTo(type: number, fraction: number, params: readonly number[]): number {
  if (type === CUSTOM_TWEEN && params.length >= 8)
    return cubicBezier(params[1], params[3], params[5], params[7], fraction);
  if (fraction === 0 || type === 0) return fraction;
  const easing = { t: fraction, shape: params[0] || ELASTIC_PERIOD };
  EASINGS[type - 1]?.(easing);
  return easing.t;
}

/**
 * As `tweenTo`, on one number of an array. It allocates nothing for the curves that animators mostly use, which are the
 * custom ones, the sines and the powers.
 */
export function tweenInPlace(type: number, numbers: number[], at: number, params: readonly number[]): void {
  const t = numbers[at];
  if (type === CUSTOM_TWEEN && params.length >= 8) {
    const u = 1 - t;
    numbers[at] = u * u * u * params[1] + 3 * u * t * (u * params[3] + t * params[5]) + t * t * t * params[7];
  } else if (type >= 1 && type <= LAST_POWER) {
    const power = ((type + 2) / 3) | 0;
    const isInOut = type % 3 === 0;
    const isMirrored = isInOut ? t >= 0.5 : type % 3 === 2;
    const x = (isMirrored ? 1 - t : t) * (isInOut ? 2 : 1);
    let eased = power === 1 ? 1 - Math.cos((x * Math.PI) / 2) : x;
    for (let i = 1; i < power; i++) eased *= x;
    if (isInOut) eased /= 2;
    numbers[at] = isMirrored ? 1 - eased : eased;
  } else numbers[at] = tweenTo(type, t, params);
}

/** A bound on how far a curve goes below 0 or above 1. */
export function overshootOf(type: number, params: readonly number[]): number {
  if (type === CUSTOM_TWEEN) return params.reduce((most, value) => Math.max(most, -value, value - 1), 0);
  const family = FAMILIES[Math.floor((type - 1) / 3)];
  return family === 'Elastic' || family === 'Back' ? 1 : 0;
}
