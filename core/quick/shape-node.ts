import { bezierPoints } from '../drawing/curves.ts';
import { DrawNode } from '../drawing/draw-node.ts';
import type { ColorAlpha } from '../math/color.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';

const SEGMENTS = 64;

export interface Shape {
  /** What the points are: the corners of a path, those of a Bézier curve, or the centres of circles. */
  readonly kind: 'path' | 'curve' | 'circles';
  readonly points: readonly Point[];
  readonly closed: boolean;
  readonly radius: number;
  /** Of a circle: the degrees at which it starts and how far it sweeps, clockwise. */
  readonly arc: readonly [start: number, sweep: number];
  readonly stroke: ColorAlpha;
  readonly fill: ColorAlpha | undefined;
  readonly isFilled: boolean;
}

export const NO_SHAPE: Shape = {
  kind: 'path',
  points: [],
  closed: false,
  radius: 0,
  arc: [0, 360],
  stroke: { r: 0, g: 0, b: 0, a: 255 },
  fill: undefined,
  isFilled: false,
};

function outlinesOf({ kind, points, radius, arc: [start, sweep] }: Shape): (readonly Point[])[] {
  if (points.length === 0) return [];
  if (kind !== 'circles') return [kind === 'curve' ? bezierPoints(points, SEGMENTS) : points];
  const angles = Array.from({ length: SEGMENTS + 1 }, (_, i) => (start + (sweep * i) / SEGMENTS) * RADIANS_PER_DEGREE);
  return points.map(({ x, y }) =>
    angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y - radius * Math.sin(angle) })),
  );
}

/** Shows one shape, whose points and colours can be changed after it is drawn. */
export class ShapeNode extends DrawNode {
  private _shape = NO_SHAPE;

  get shape(): Shape {
    return this._shape;
  }

  change(change: Partial<Shape>): void {
    const { closed, stroke, fill, isFilled } = (this._shape = { ...this._shape, ...change });
    this.clear();
    for (const outline of outlinesOf(this._shape)) {
      if (fill && isFilled) this.polygon(outline, fill);
      this.line(outline, closed, stroke);
    }
  }
}
