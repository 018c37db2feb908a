import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { checkCount, type FiniteAction, IntervalAction } from './action.ts';
import { cubicBezier, mix } from './curves.ts';

const negated = ({ x, y }: Point): Point => ({ x: -x, y: -y });
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

/** Moves a node along a path. Moves stack: whatever else moves the node meanwhile carries the path along. */
abstract class Motion extends IntervalAction {
  /** Whether the path's points are in the parent's space, rather than counted from where the node starts. */
  protected readonly absolute: boolean = false;
  /** Where the node starts, in the space of the path's points. */
  protected fromX = 0;
  protected fromY = 0;
  private originX = 0;
  private originY = 0;
  private lastX = 0;
  private lastY = 0;

  override reverse(): FiniteAction {
    return this.absolute ? super.reverse() : this.retrace();
  }

  /** The relative path that leads back. */
  protected abstract retrace(): FiniteAction;

  protected override begin({ x, y }: Node): void {
    this.fromX = this.absolute ? x : 0;
    this.fromY = this.absolute ? y : 0;
    this.originX = x - this.fromX;
    this.originY = y - this.fromY;
    this.lastX = x;
    this.lastY = y;
  }

  protected moveTo(target: Node, x: number, y: number): void {
    this.originX += target.x - this.lastX;
    this.originY += target.y - this.lastY;
    this.lastX = this.originX + x;
    this.lastY = this.originY + y;
    target.setPosition(this.lastX, this.lastY);
  }
}

export class MoveBy extends Motion {
  private readonly goalX: number;
  private readonly goalY: number;

  constructor(duration: number, { x, y }: Point) {
    super(duration);
    this.goalX = x;
    this.goalY = y;
  }

  get goal(): Point {
    return { x: this.goalX, y: this.goalY };
  }

  clone(): MoveBy {
    return new MoveBy(this.duration, this.goal);
  }

  protected retrace(): MoveBy {
    return new MoveBy(this.duration, negated(this.goal));
  }

  protected apply(target: Node, fraction: number): void {
    this.moveTo(target, mix(this.fromX, this.goalX, fraction), mix(this.fromY, this.goalY, fraction));
  }
}

export class MoveTo extends MoveBy {
  protected override readonly absolute = true;

  override clone(): MoveTo {
    return new MoveTo(this.duration, this.goal);
  }
}

export class JumpBy extends Motion {
  constructor(
    duration: number,
    readonly goal: Point,
    readonly height: number,
    readonly jumps: number,
  ) {
    super(duration);
    checkCount(jumps, 'jumps');
  }

  clone(): JumpBy {
    return new JumpBy(this.duration, this.goal, this.height, this.jumps);
  }

  protected retrace(): JumpBy {
    return new JumpBy(this.duration, negated(this.goal), this.height, this.jumps);
  }

  protected apply(target: Node, fraction: number): void {
    const phase = (fraction * this.jumps) % 1;
    const lift = 4 * this.height * phase * (1 - phase);
    this.moveTo(target, mix(this.fromX, this.goal.x, fraction), mix(this.fromY, this.goal.y, fraction) + lift);
  }
}

export class JumpTo extends JumpBy {
  protected override readonly absolute = true;

  override clone(): JumpTo {
    return new JumpTo(this.duration, this.goal, this.height, this.jumps);
  }
}

export class BezierBy extends Motion {
  /** @param points Two control points, and the end. */
  constructor(
    duration: number,
    readonly points: readonly Point[],
  ) {
    super(duration);
    if (points.length < 3) throw new Error(`a Bezier curve needs 2 control points and an end, not ${points.length}`);
  }

  clone(): BezierBy {
    return new BezierBy(this.duration, this.points);
  }

  protected retrace(): BezierBy {
    const [first, second, end] = this.points;
    return new BezierBy(this.duration, [minus(second, end), minus(first, end), negated(end)]);
  }

  protected apply(target: Node, fraction: number): void {
    const { points } = this;
    const x = cubicBezier(this.fromX, points[0].x, points[1].x, points[2].x, fraction);
    const y = cubicBezier(this.fromY, points[0].y, points[1].y, points[2].y, fraction);
    this.moveTo(target, x, y);
  }
}

export class BezierTo extends BezierBy {
  protected override readonly absolute = true;

  override clone(): BezierTo {
    return new BezierTo(this.duration, this.points);
  }
}

/** Passes through each point, taking the same time from one to the next. */
export class CardinalSplineTo extends Motion {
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
    return this.retrace();
  }

  protected retrace(): CardinalSplineTo {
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
