/** What both families of scroll view share. */

import type { Point } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';

export type Direction = 'none' | 'vertical' | 'horizontal' | 'both';
export type Axis = keyof Point;
export const AXES: readonly Axis[] = ['x', 'y'];
export const ZERO: Point = Object.freeze({ x: 0, y: 0 });

/** The rate for which Cocos's motion was tuned. */
export const FRAME_SECONDS = 1 / 60;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
export const lengthOf = ({ x, y }: Point): number => Math.hypot(x, y);

/** The part of a vector that lies along a direction. As in Cocos, `none` keeps all of it. */
export function flatten({ x, y }: Point, direction: Direction): Point {
  return { x: direction === 'vertical' ? 0 : x, y: direction === 'horizontal' ? 0 : y };
}

/** Cocos takes a touch for a drag after 7/160 of an inch. */
const DRAG_INCHES = 7 / 160;

/** Whether a finger that has travelled this far, in points, is dragging. */
export function isDrag({ engine: { view } }: Node, travel: Point): boolean {
  // A dense screen is taken to be a phone's, whose CSS pixels are smaller than a monitor's.
  const pixelsPerInch = view.pixelRatio >= 2 ? 160 : 96;
  return Math.hypot(travel.x * view.scaleX, travel.y * view.scaleY) > DRAG_INCHES * pixelsPerInch;
}
