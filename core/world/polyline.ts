import type { Point } from '../math/geometry.ts';

/** Straight legs from point to point. */
export class Polyline {
  readonly length: number;
  /** How far along each point is. */
  private readonly distances: number[] = [0];

  constructor(readonly points: readonly Point[]) {
    if (points.length === 0) throw new RangeError('a path needs at least one point');
    for (let i = 1; i < points.length; i++) {
      this.distances.push(
        this.distances[i - 1] + Math.hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y),
      );
    }
    this.length = this.distances[points.length - 1];
    if (!Number.isFinite(this.length + points[0].x + points[0].y))
      throw new RangeError("a path's points must be finite");
  }

  /** The index of the point that one is heading for at this distance. @param near An index to search from. */
  legAt(distance: number, near = 0): number {
    let leg = near;
    while (leg > 0 && this.distances[leg - 1] > distance) leg--;
    while (leg < this.distances.length - 1 && this.distances[leg] <= distance) leg++;
    return leg;
  }

  /** A distance beyond either end gives that end. */
  pointAt(distance: number, leg = this.legAt(distance)): Point {
    const to = this.points[leg];
    if (leg === 0 || distance >= this.distances[leg]) return to;
    const from = this.points[leg - 1];
    const part = (distance - this.distances[leg - 1]) / (this.distances[leg] - this.distances[leg - 1]);
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  }
}
