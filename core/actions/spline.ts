import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { cubicBezier } from './easing.ts';
import { minus, negated } from './path-action.ts';

/** Passes through each point, taking the same time from one to the next. */
export class CardinalSplineTo extends ActionInterval {
  /** Whether the points are in the parent's space, rather than counted from where the node starts. */
  protected readonly absolute: boolean = true;
  private readonly origin = { x: 0, y: 0 };
  /** Where it last put the node, and how far other code has moved the node in all. */
  private readonly last = { x: 0, y: 0 };
  private readonly shift = { x: 0, y: 0 };

  /** @param tension At 1 the path is straight between points; lower is rounder. */
  constructor(
    duration: number,
    readonly points: readonly Point[],
    readonly tension = 0.5,
  ) {
    super(duration);
    if (points.length === 0) throw new Error('a spline needs at least one point');
  }

  clone(): CardinalSplineTo {
    return this.through(this.points);
  }

  override reverse(): CardinalSplineTo {
    const points = this.points.toReversed();
    if (this.absolute) return this.through(points);
    const pivot = minus(points[0], negated(this.points[0]));
    return this.through(points.map((point) => minus(point, pivot)));
  }

  protected override begin({ x, y }: Node): void {
    Object.assign(this.last, { x, y });
    Object.assign(this.shift, { x: 0, y: 0 });
    Object.assign(this.origin, this.absolute ? this.shift : this.last);
  }

  protected apply(target: Node, fraction: number): void {
    const along = fraction * (this.points.length - 1);
    const index = Math.trunc(along);
    const [before, from, to, after] = [this.at(index - 1), this.at(index), this.at(index + 1), this.at(index + 2)];
    // A cardinal segment is a Bezier curve whose handles lie along the chords of its neighbours.
    const reach = (1 - this.tension) / 6;
    const t = along - index;
    const x = cubicBezier(from.x, from.x + reach * (to.x - before.x), to.x - reach * (after.x - from.x), to.x, t);
    const y = cubicBezier(from.y, from.y + reach * (to.y - before.y), to.y - reach * (after.y - from.y), to.y, t);
    this.moveTo(target, x, y);
  }

  showAt({ x, y }: Point): void {
    if (this.target) this.moveTo(this.target, x, y);
  }

  /** As in Cocos, other moves carry the path along only while they last. Then the node is back on it. */
  private moveTo(target: Node, x: number, y: number): void {
    const { origin, last, shift } = this;
    const moved = target.x !== last.x || target.y !== last.y;
    shift.x += target.x - last.x;
    shift.y += target.y - last.y;
    last.x = origin.x + x + (moved ? shift.x : 0);
    last.y = origin.y + y + (moved ? shift.y : 0);
    target.setPosition(last.x, last.y);
  }

  private at(index: number): Point {
    return this.points[Math.max(0, Math.min(index, this.points.length - 1))];
  }

  private through(points: readonly Point[]): CardinalSplineTo {
    return new (this.constructor as typeof CardinalSplineTo)(this.duration, points, this.tension);
  }
}

export class CardinalSplineBy extends CardinalSplineTo {
  protected override readonly absolute = false;
}

export class CatmullRomTo extends CardinalSplineTo {}

export class CatmullRomBy extends CardinalSplineBy {}
