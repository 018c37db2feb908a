import { bezierPoints, rectCorners, splinePoints } from '../../core/drawing/curves.ts';
import { DEFAULT_LINE_WIDTH, DrawNode } from '../../core/drawing/draw-node.ts';
import { withBlend } from '../members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { CATMULL_ROM, circleArgs, countedPoints, ellipse, firstPoints } from './shape-types.ts';

const { point, number, integer, color4f: color } = t;

export const drawNodeClass = defineClass('cc.DrawNode', DrawNode, 'cc.Node', 'Keeps shapes, which batch with sprites.')
  .constructs(
    'create',
    'An empty node, with this line width.',
    [t.optional(number, DEFAULT_LINE_WIDTH)],
    (lua, lineWidth) => Object.assign(new DrawNode(lua.engine), { lineWidth }),
  )
  .property('LineWidth', 'The width of all its lines, in design points, whatever its scale.', number, 'lineWidth')
  .property('Isolated', 'Whether it ignores the opacity that its parent passes on.', t.boolean, 'isolated')
  .method('clear', 'Removes every shape.', [], (self) => self.clear())
  .method('drawPoint', 'A square of this size.', [point, number, color], (self, at, size, rgba) =>
    self.point(at, size, rgba),
  )
  .method('drawPoints', 'Squares of size 1.', [...countedPoints, color], (self, points, count, rgba) =>
    firstPoints(points, count).forEach((at) => self.point(at, 1, rgba)),
  )
  .method('drawPoints', 'Squares of this size.', [...countedPoints, number, color], (self, points, count, size, rgba) =>
    firstPoints(points, count).forEach((at) => self.point(at, size, rgba)),
  )
  .method('drawLine', 'A line between two points.', [point, point, color], (self, from, to, rgba) =>
    self.line([from, to], false, rgba),
  )
  .method('drawRect', 'An outline, from opposite corners.', [point, point, color], (self, from, to, rgba) =>
    self.line(rectCorners(from, to), true, rgba),
  )
  .method('drawRect', 'An outline, from four corners.', [point, point, point, point, color], (self, a, b, c, d, rgba) =>
    self.line([a, b, c, d], true, rgba),
  )
  .method(
    'drawPoly',
    'A line through the points, closed or open.',
    [...countedPoints, t.boolean, color],
    (self, points, count, closed, rgba) => self.line(firstPoints(points, count), closed, rgba),
  )
  .method(
    'drawCircle',
    'An outline, with or without a line to the centre.',
    [...circleArgs, t.boolean, color],
    (self, center, radius, angle, segments, drawsRadius, rgba) =>
      self.circle(ellipse(center, radius, angle, segments), drawsRadius, rgba),
  )
  .method(
    'drawCircle',
    'The same, scaled in x and y.',
    [...circleArgs, t.boolean, number, number, color],
    (self, center, radius, angle, segments, drawsRadius, x, y, rgba) =>
      self.circle(ellipse(center, radius, angle, segments, x, y), drawsRadius, rgba),
  )
  .method(
    'drawQuadBezier',
    'A curve with one control point, in so many segments.',
    [point, point, point, integer, color],
    (self, a, b, c, segments, rgba) => self.line(bezierPoints([a, b, c], segments), false, rgba),
  )
  .method(
    'drawCubicBezier',
    'A curve with two control points, in so many segments.',
    [point, point, point, point, integer, color],
    (self, a, b, c, d, segments, rgba) => self.line(bezierPoints([a, b, c, d], segments), false, rgba),
  )
  .method(
    'drawCardinalSpline',
    'A curve through the points, with a tension.',
    [t.list(point), number, integer, color],
    (self, points, tension, segments, rgba) => self.line(splinePoints(points, tension, segments), false, rgba),
  )
  .method(
    'drawCatmullRom',
    'A curve through the points.',
    [t.list(point), integer, color],
    (self, points, segments, rgba) => self.line(splinePoints(points, CATMULL_ROM, segments), false, rgba),
  )
  .method('drawDot', 'A disc of this radius.', [point, number, color], (self, at, radius, rgba) =>
    self.segment(at, at, radius, rgba),
  )
  .method(
    'drawSegment',
    'A line with round ends of this radius.',
    [point, point, number, color],
    (self, from, to, radius, rgba) => self.segment(from, to, radius, rgba),
  )
  .method('drawTriangle', 'A filled triangle.', [point, point, point, color], (self, a, b, c, rgba) =>
    self.polygon([a, b, c], rgba),
  )
  .method(
    'drawSolidRect',
    'A filled rectangle, from opposite corners.',
    [point, point, color],
    (self, from, to, rgba) => self.polygon(rectCorners(from, to), rgba),
  )
  .method(
    'drawSolidPoly',
    'A filled polygon, convex or concave.',
    [...countedPoints, color],
    (self, points, count, rgba) => self.polygon(firstPoints(points, count), rgba),
  )
  .method(
    'drawPolygon',
    'A filled polygon, with a border that reaches this far to each side.',
    [...countedPoints, color, number, color],
    (self, points, count, fill, width, border) => self.polygon(firstPoints(points, count), fill, width, border),
  )
  .method(
    'drawSolidCircle',
    'A filled circle.',
    [...circleArgs, color],
    (self, center, radius, angle, segments, rgba) => self.solidCircle(ellipse(center, radius, angle, segments), rgba),
  )
  .method(
    'drawSolidCircle',
    'The same, scaled in x and y.',
    [...circleArgs, number, number, color],
    (self, center, radius, angle, segments, x, y, rgba) =>
      self.solidCircle(ellipse(center, radius, angle, segments, x, y), rgba),
  );

withBlend(drawNodeClass);
