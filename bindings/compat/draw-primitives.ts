import { bezierPoints, type Ellipse, ellipsePoints, rectCorners, splinePoints } from '../../core/drawing/curves.ts';
import type { Painter } from '../../core/drawing/painter.ts';
import { fillEllipse, fillPolygon } from '../../core/drawing/shapes.ts';
import type { ColorAlpha } from '../../core/math/color.ts';
import type { Point } from '../../core/math/geometry.ts';
import { painterOf } from '../drawing/matrix.ts';
import { CATMULL_ROM, circleArgs, countedPoints, ellipse, firstPoints } from '../drawing/shape-types.ts';
import type { Codecs, Values } from '../tolua/codec.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { point, number, integer } = t;
const scale = t.optional(number, 1);
const channels = [number, number, number, number] as const;

function circle(painter: Painter, shape: Ellipse, withRadius: boolean): void {
  const rim = ellipsePoints(shape);
  painter.line(rim, true);
  if (withRadius && rim.length > 0) painter.line([rim[0], shape.center], false);
}

function polygon(painter: Painter, corners: readonly Point[], color: ColorAlpha): void {
  painter.shape((mesh) => fillPolygon(mesh, corners, color));
}

/** Immediate-mode drawing, which cc.DrawNode has replaced. */
export function drawPrimitives(): Declaration {
  const table = defineNamespace('cc.DrawPrimitives', 'Paints shapes at once, in a draw handler or a render texture.');
  const add = <const A extends Codecs>(
    name: string,
    doc: string,
    args: A,
    body: (painter: Painter, ...args: Values<A>) => unknown,
  ): unknown => table.func(name, doc, args, t.none, (lua, ...values) => void body(painterOf(lua), ...values));

  add(
    'drawColor4B',
    'Sets the colour, from 0 to 255.',
    channels,
    (painter, r, g, b, a) => (painter.color = { r, g, b, a }),
  );
  add(
    'drawColor4F',
    'Sets the colour, from 0 to 1.',
    channels,
    (painter, r, g, b, a) => (painter.color = { r: 255 * r, g: 255 * g, b: 255 * b, a: 255 * a }),
  );
  add('setPointSize', 'Sets the size of points.', [number], (painter, size) => (painter.pointSize = size));
  add('drawPoint', 'A square.', [point], (painter, at) => painter.points([at]));
  add('drawPoints', 'Squares.', countedPoints, (painter, points, count) => painter.points(firstPoints(points, count)));
  add('drawLine', 'A line between two points.', [point, point], (painter, from, to) => painter.line([from, to], false));
  add('drawRect', 'An outline, from opposite corners.', [point, point], (painter, from, to) =>
    painter.line(rectCorners(from, to), true),
  );
  add(
    'drawPoly',
    'A line through the points, closed or open.',
    [...countedPoints, t.boolean],
    (painter, points, count, closed) => painter.line(firstPoints(points, count), closed),
  );
  add(
    'drawCircle',
    'An outline, with or without a line to the centre.',
    [...circleArgs, t.boolean, scale, scale],
    (painter, center, radius, angle, segments, drawsRadius, x, y) =>
      circle(painter, ellipse(center, radius, angle, segments, x, y), drawsRadius),
  );
  add(
    'drawQuadBezier',
    'A curve with one control point.',
    [point, point, point, integer],
    (painter, a, b, c, segments) => painter.line(bezierPoints([a, b, c], segments), false),
  );
  add(
    'drawCubicBezier',
    'A curve with two control points.',
    [point, point, point, point, integer],
    (painter, a, b, c, d, segments) => painter.line(bezierPoints([a, b, c, d], segments), false),
  );
  add(
    'drawCardinalSpline',
    'A curve through the points, with a tension.',
    [t.list(point), number, integer],
    (painter, points, tension, segments) => painter.line(splinePoints(points, tension, segments), false),
  );
  add('drawCatmullRom', 'A curve through the points.', [t.list(point), integer], (painter, points, segments) =>
    painter.line(splinePoints(points, CATMULL_ROM, segments), false),
  );
  add(
    'drawSolidRect',
    'A filled rectangle, from opposite corners.',
    [point, point, t.color4f],
    (painter, from, to, color) => polygon(painter, rectCorners(from, to), color),
  );
  add(
    'drawSolidPoly',
    'A filled polygon, convex or concave.',
    [...countedPoints, t.color4f],
    (painter, points, count, color) => polygon(painter, firstPoints(points, count), color),
  );
  add(
    'drawSolidCircle',
    'A filled circle.',
    [...circleArgs, scale, scale],
    (painter, center, radius, angle, segments, x, y) =>
      painter.shape((mesh) => fillEllipse(mesh, ellipse(center, radius, angle, segments, x, y), painter.color)),
  );
  return table;
}
