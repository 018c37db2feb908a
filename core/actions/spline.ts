import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { cubicBezier } from './easing.ts';
import { minus, negated, PathAction } from './path-action.ts';

/** Passes through each point, taking the same time from one to the next. */
export class CardinalSplineTo extends PathAction {
  protected override readonly absolute: boolean = true;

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
    return this.reversePath();
  }

  protected reversePath(): CardinalSplineTo {
    const points = this.points.toReversed();
    if (this.absolute) return this.through(points);
    const pivot = minus(points[0], negated(this.points[0]));
    return this.through(points.map((point) => minus(point, pivot)));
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
