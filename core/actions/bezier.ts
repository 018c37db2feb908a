import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { cubicBezier } from './easing.ts';
import { minus, negated, PathAction } from './path-action.ts';

export class BezierBy extends PathAction {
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

  protected reversePath(): BezierBy {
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
