/** The curves that Cocos Studio's files name by number. */

import { cubicBezier, type CurveName, CURVES } from './easing.ts';

export const CUSTOM_TWEEN = -1;
export const ELASTIC_PERIOD = 0.3;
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
  return fraction && (EASINGS[type - 1]?.(fraction, params[0] || ELASTIC_PERIOD) ?? fraction);
}

/** A bound on how far a curve goes below 0 or above 1. */
export function overshootOf(type: number, params: readonly number[]): number {
  if (type === CUSTOM_TWEEN) return params.reduce((most, value) => Math.max(most, -value, value - 1), 0);
  const family = FAMILIES[Math.floor((type - 1) / 3)];
  return family === 'Elastic' || family === 'Back' ? 1 : 0;
}
