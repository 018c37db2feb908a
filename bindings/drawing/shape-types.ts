import type { Ellipse } from '../../core/drawing/curves.ts';
import type { Point } from '../../core/math/geometry.ts';
import * as t from '../tolua/types.ts';

/** A list of points, and how many of them to use. */
export const countedPoints = [t.list(t.point), t.integer] as const;

export function firstPoints(points: readonly Point[], count: number): readonly Point[] {
  if (count >= 0 && count <= points.length) return points.slice(0, count);
  throw new RangeError(`the count is ${count}, but the list has ${points.length} points`);
}

/** The centre, radius, starting angle in radians, and number of segments. */
export const circleArgs = [t.point, t.number, t.number, t.integer] as const;

export function ellipse(
  center: Point,
  radius: number,
  angle: number,
  segments: number,
  scaleX = 1,
  scaleY = 1,
): Ellipse {
  return { center, radius, angle, segments, scaleX, scaleY };
}

/** Catmull-Rom's tension, as Cocos has it. */
export const CATMULL_ROM = 0.5;
