/** The points along shapes and curves. */

import { clamp, lerp, type Point } from '../math/geometry.ts';

const MAX_SEGMENTS = 65536;

export interface Ellipse {
  readonly center: Point;
  readonly radius: number;
  /** Of the first corner, in radians, anticlockwise. */
  readonly angle: number;
  readonly segments: number;
  readonly scaleX: number;
  readonly scaleY: number;
}

export function checkedSegments(segments: number): number {
  if (segments >= 0 && segments <= MAX_SEGMENTS) return segments;
  throw new RangeError(`a curve has from 0 to ${MAX_SEGMENTS} segments, not ${segments}`);
}

function sampled(segments: number, pointAt: (fraction: number) => Point): Point[] {
  return checkedSegments(segments) === 0 ? [] : Array.from({ length: segments + 1 }, (_, i) => pointAt(i / segments));
}

export function rectCorners(from: Point, to: Point): Point[] {
  return [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
}

/** It ends where it starts. */
export function ellipsePoints({ center, radius, angle, segments, scaleX, scaleY }: Ellipse): Point[] {
  return sampled(segments, (fraction) => {
    const turn = angle + 2 * Math.PI * fraction;
    return { x: center.x + radius * scaleX * Math.cos(turn), y: center.y + radius * scaleY * Math.sin(turn) };
  });
}

/** Of any degree. */
export function bezierPoints(controls: readonly Point[], segments: number): Point[] {
  return sampled(segments, (fraction) => bezierAt(controls, fraction));
}

function bezierAt(controls: readonly Point[], t: number): Point {
  if (controls.length === 1) return controls[0];
  const between = controls
    .slice(1)
    .map(({ x, y }, i) => ({ x: lerp(controls[i].x, x, t), y: lerp(controls[i].y, y, t) }));
  return bezierAt(between, t);
}

/** A cardinal spline through the points. As in Cocos, each point has an equal share of the segments. */
export function splinePoints(points: readonly Point[], tension: number, segments: number): Point[] {
  if (points.length === 0) return [];
  const at = (i: number): Point => points[clamp(i, 0, points.length - 1)];
  // Each span is the cubic Bézier curve with the spline's tangents.
  const handle = (i: number, sign: number): Point => {
    const pull = (sign * (1 - tension)) / 6;
    return { x: at(i).x + pull * (at(i + 1).x - at(i - 1).x), y: at(i).y + pull * (at(i + 1).y - at(i - 1).y) };
  };
  return sampled(segments, (fraction) => {
    const span = Math.floor(fraction * points.length);
    if (span >= points.length - 1) return at(span);
    return bezierAt([at(span), handle(span, 1), handle(span + 1, -1), at(span + 1)], fraction * points.length - span);
  });
}
