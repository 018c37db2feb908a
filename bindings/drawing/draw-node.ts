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
  .method('drawPoint', 'A square of this size.', [point, number, color], (self, at, size, ink) =>
    self.point(at, size, ink),
  )
  .method('drawPoints', 'Squares of size 1.', [...countedPoints, color], (self, points, count, ink) =>
    firstPoints(points, count).forEach((at) => self.point(at, 1, ink)),
  )
  .method('drawPoints', 'Squares of this size.', [...countedPoints, number, color], (self, points, count, size, ink) =>
    firstPoints(points, count).forEach((at) => self.point(at, size, ink)),
  )
  .method('drawLine', 'A line between two points.', [point, point, color], (self, from, to, ink) =>
    self.line([from, to], false, ink),
  )
  .method('drawRect', 'An outline, from opposite corners.', [point, point, color], (self, from, to, ink) =>
    self.line(rectCorners(from, to), true, ink),
  )
  .method('drawRect', 'An outline, from four corners.', [point, point, point, point, color], (self, a, b, c, d, ink) =>
    self.line([a, b, c, d], true, ink),
  )
  .method(
    'drawPoly',
    'A line through the points, closed or open.',
    [...countedPoints, t.boolean, color],
    (self, points, count, closed, ink) => self.line(firstPoints(points, count), closed, ink),
  )
  .method(
    'drawCircle',
    'An outline, with or without a line to the centre.',
    [...circleArgs, t.boolean, color],
    (self, center, radius, angle, segments, spoke, ink) =>
      self.circle(ellipse(center, radius, angle, segments), spoke, ink),
  )
  .method(
    'drawCircle',
    'The same, scaled in x and y.',
    [...circleArgs, t.boolean, number, number, color],
    (self, center, radius, angle, segments, spoke, x, y, ink) =>
      self.circle(ellipse(center, radius, angle, segments, x, y), spoke, ink),
  )
  .method(
    'drawQuadBezier',
    'A curve with one control point, in so many segments.',
    [point, point, point, integer, color],
    (self, a, b, c, segments, ink) => self.line(bezierPoints([a, b, c], segments), false, ink),
  )
  .method(
    'drawCubicBezier',
    'A curve with two control points, in so many segments.',
    [point, point, point, point, integer, color],
    (self, a, b, c, d, segments, ink) => self.line(bezierPoints([a, b, c, d], segments), false, ink),
  )
  .method(
    'drawCardinalSpline',
    'A curve through the points, with a tension.',
    [t.list(point), number, integer, color],
    (self, points, tension, segments, ink) => self.line(splinePoints(points, tension, segments), false, ink),
  )
  .method(
    'drawCatmullRom',
    'A curve through the points.',
    [t.list(point), integer, color],
    (self, points, segments, ink) => self.line(splinePoints(points, CATMULL_ROM, segments), false, ink),
  )
  .method('drawDot', 'A disc of this radius.', [point, number, color], (self, at, radius, ink) =>
    self.segment(at, at, radius, ink),
  )
  .method(
    'drawSegment',
    'A line with round ends of this radius.',
    [point, point, number, color],
    (self, from, to, radius, ink) => self.segment(from, to, radius, ink),
  )
  .method('drawTriangle', 'A filled triangle.', [point, point, point, color], (self, a, b, c, ink) =>
    self.polygon([a, b, c], ink),
  )
  .method('drawSolidRect', 'A filled rectangle, from opposite corners.', [point, point, color], (self, from, to, ink) =>
    self.polygon(rectCorners(from, to), ink),
  )
  .method(
    'drawSolidPoly',
    'A filled polygon, convex or concave.',
    [...countedPoints, color],
    (self, points, count, ink) => self.polygon(firstPoints(points, count), ink),
  )
  .method(
    'drawPolygon',
    'A filled polygon, with a border that reaches this far to each side.',
    [...countedPoints, color, number, color],
    (self, points, count, fill, width, border) => self.polygon(firstPoints(points, count), fill, width, border),
  )
  .method('drawSolidCircle', 'A filled circle.', [...circleArgs, color], (self, center, radius, angle, segments, ink) =>
    self.solidCircle(ellipse(center, radius, angle, segments), ink),
  )
  .method(
    'drawSolidCircle',
    'The same, scaled in x and y.',
    [...circleArgs, number, number, color],
    (self, center, radius, angle, segments, x, y, ink) =>
      self.solidCircle(ellipse(center, radius, angle, segments, x, y), ink),
  );

withBlend(drawNodeClass);
