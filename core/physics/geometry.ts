import cp from 'chipmunk';
import type { Point } from '../math/geometry.ts';
import { PHYSICS_INFINITY } from './constants.ts';

export const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });

/** Points nearer than this to each other, or to an edge, do not make a corner. */
export const TOLERANCE = 1e-4;

export const flatten = (points: readonly Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);

export function pointsOf(flat: readonly number[]): Point[] {
  return Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
}

export function scalePoint({ x, y }: Point, by: Point): Point {
  return { x: x * by.x, y: y * by.y };
}

/** The convex polygon around the points, anticlockwise from the lowest of the leftmost. */
export function hullOf(points: readonly Point[]): Point[] {
  const [first, ...others] = pointsOf(cp.convexHull(flatten(points), null, TOLERANCE));
  return [first, ...others.reverse()];
}

export function areaOf(corners: readonly Point[]): number {
  return Math.abs(cp.areaForPoly(flatten(corners)));
}

/** The centre of the area or, where there is none, of the points. */
export function centreOf(corners: readonly Point[]): Point {
  if (areaOf(corners) > 0) return cp.centroidForPoly(flatten(corners));
  const sum = corners.reduce((total, corner) => cp.v.add(total, corner), ORIGIN);
  return { x: sum.x / corners.length, y: sum.y / corners.length };
}

export function polygonMoment(mass: number, corners: readonly Point[], offset = ORIGIN): number {
  if (mass >= PHYSICS_INFINITY) return PHYSICS_INFINITY;
  return areaOf(corners) > 0 ? cp.momentForPoly(mass, flatten(corners), offset) : 0;
}

export function circleMoment(mass: number, radius: number, offset = ORIGIN): number {
  return mass >= PHYSICS_INFINITY ? PHYSICS_INFINITY : cp.momentForCircle(mass, 0, radius, offset);
}
