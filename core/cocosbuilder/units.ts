/** Turns the editor's relative positions, sizes and scales into points. */

import type { Point, Size } from '../math/geometry.ts';
import type { Values } from './ccb-values.ts';

/** What relative values are relative to. */
export interface Measures {
  readonly container: Size;
  readonly resolutionScale: number;
}

/** Cocos works it out in single precision, and drops the fraction. */
const percentOf = (length: number, percent: number): number =>
  Math.trunc(Math.fround(Math.fround(Math.fround(length) * percent) / 100));

export function positionOf({ x, y, unit }: Values['position'], { container, resolutionScale }: Measures): Point {
  const { width, height } = container;
  if (unit === 'percent') return { x: percentOf(width, x), y: percentOf(height, y) };
  if (unit === 'scaled') return { x: x * resolutionScale, y: y * resolutionScale };
  return { x: unit.endsWith('Right') ? width - x : x, y: unit.startsWith('top') ? height - y : y };
}

export function sizeOf({ x, y, unit }: Values['size'], { container, resolutionScale }: Measures): Size {
  const { width, height } = container;
  if (unit === 'inset') return { width: width - x, height: height - y };
  if (unit === 'scaled') return { width: x * resolutionScale, height: y * resolutionScale };
  return {
    width: unit === 'percent' || unit === 'widthPercent' ? percentOf(width, x) : x,
    height: unit === 'percent' || unit === 'heightPercent' ? percentOf(height, y) : y,
  };
}

const factorOf = (unit: string, { resolutionScale }: Measures): number => (unit === 'scaled' ? resolutionScale : 1);

export function scaleOf({ x, y, unit }: Values['scale'], measures: Measures): [number, number] {
  return [x * factorOf(unit, measures), y * factorOf(unit, measures)];
}

export function numberOf({ amount, unit }: Values['scaledNumber'], measures: Measures): number {
  return amount * factorOf(unit, measures);
}
