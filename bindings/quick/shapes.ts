import { rectCorners } from '../../core/drawing/curves.ts';
import type { ColorAlpha } from '../../core/math/color.ts';
import type { Point } from '../../core/math/geometry.ts';
import { NO_SHAPE, type Shape, ShapeNode } from '../../core/quick/shape-node.ts';
import { countedPoints, firstPoints } from '../drawing/shape-types.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const CLOCKWISE = 2;

const path = (points: readonly Point[], closed: boolean): Partial<Shape> => ({ kind: 'path', points, closed });
const solid = (fill: ColorAlpha): Partial<Shape> => ({ fill, isFilled: true });
const hollow = (stroke: ColorAlpha): Partial<Shape> => ({ stroke, fill: undefined });

function circles(points: readonly Point[], radius: number, arc = NO_SHAPE.arc): Partial<Shape> {
  return { kind: 'circles', points, radius, arc, closed: false };
}

function drawArc(
  self: ShapeNode,
  center: Point,
  radius: number,
  from: number,
  to: number,
  direction: number,
  stroke: ColorAlpha,
): void {
  const sign = direction === CLOCKWISE ? 1 : -1;
  const degrees = Math.abs(to - from) >= 360 ? 360 : (sign * (to - from) + 360) % 360;
  self.change({ ...circles([center], radius, [from, sign * degrees]), stroke });
}

function drawDot(self: ShapeNode, center: Point, radius: number, stroke: ColorAlpha): void {
  self.change({ ...circles([center], radius), ...solid(stroke), stroke });
}

function drawCurve(self: ShapeNode, points: readonly Point[], stroke: ColorAlpha): void {
  self.change({ kind: 'curve', points, closed: false, ...hollow(stroke) });
}

function setOpacity(self: ShapeNode, fraction: number): void {
  const [{ stroke, fill }, a] = [self.shape, 255 * fraction];
  self.change({ stroke: { ...stroke, a }, fill: fill && { ...fill, a } });
}

const { point, number, color4f: color } = t;

export const shapeClass = defineClass(
  'cc.NVGDrawNode',
  ShapeNode,
  'cc.Node',
  'Shows the one shape that was last drawn.',
)
  .constructs('create', 'A node with no shape.', [], ({ engine }) =>
    Object.assign(new ShapeNode(engine), { lineWidth: 1 }),
  )
  .method('drawPoint', 'A circle of radius 1.', [point, color], (self, at, rgba) =>
    self.change({ ...circles([at], 1), ...hollow(rgba) }),
  )
  .method('drawPoints', 'Several.', [...countedPoints, color], (self, points, count, rgba) =>
    self.change({ ...circles(firstPoints(points, count), 1), ...hollow(rgba) }),
  )
  .method('drawLine', 'A line between two points.', [point, point, color], (self, from, to, rgba) =>
    self.change({ ...path([from, to], false), ...hollow(rgba) }),
  )
  .method('drawRect', 'An outline, from a rectangle.', [t.rect, color], (self, { x, y, width, height }, stroke) =>
    self.change({ ...path(rectCorners({ x, y }, { x: x + width, y: y + height }), true), stroke }),
  )
  .method('drawRect', 'From opposite corners.', [point, point, color], (self, from, to, stroke) =>
    self.change({ ...path(rectCorners(from, to), true), stroke }),
  )
  .method('drawRect', 'From four corners.', [point, point, point, point, color], (self, a, b, c, d, stroke) =>
    self.change({ ...path([a, b, c, d], true), stroke }),
  )
  .method('drawSolidRect', 'A filled rectangle.', [point, point, color], (self, from, to, rgba) =>
    self.change({ ...path(rectCorners(from, to), true), ...solid(rgba) }),
  )
  .method(
    'drawPolygon',
    'A line through the points, closed or open.',
    [...countedPoints, t.boolean, color],
    (self, points, count, closed, stroke) => self.change({ ...path(firstPoints(points, count), closed), stroke }),
  )
  .method('drawSolidPolygon', 'A filled polygon.', [...countedPoints, color], (self, points, count, rgba) =>
    self.change({ ...path(firstPoints(points, count), true), ...solid(rgba) }),
  )
  .method(
    'drawCircle',
    'An outline, from a centre and a radius.',
    [point, number, color],
    (self, center, radius, rgba) => self.change({ ...circles([center], radius), ...hollow(rgba) }),
  )
  .method('drawSolidCircle', 'A filled circle.', [point, number, color], drawDot)
  .method('drawDot', 'The same.', [point, number, color], drawDot)
  .method(
    'drawArc',
    'Part of a circle, between two angles. It runs clockwise for a direction of 2.',
    [point, number, number, number, t.integer, color],
    drawArc,
  )
  .method('drawQuadBezier', 'A curve with one control point.', [point, point, point, color], (self, a, b, c, rgba) =>
    drawCurve(self, [a, b, c], rgba),
  )
  .method('drawCubicBezier', 'A curve with two.', [point, point, point, point, color], (self, a, b, c, d, rgba) =>
    drawCurve(self, [a, b, c, d], rgba),
  )
  .method('addPoint', 'Adds a point to the shape.', [point], (self, at) =>
    self.change({ points: [...self.shape.points, at] }),
  )
  .method('setPoints', "Replaces the shape's points.", countedPoints, (self, points, count) =>
    self.change({ points: firstPoints(points, count) }),
  )
  .method('setRadius', 'Of a circle.', [number], (self, radius) => self.change({ radius }))
  .method('setLineWidth', 'In design points.', [number], (self, width) => (self.lineWidth = width))
  .method('setLineColor', "Sets the outline's colour.", [color], (self, stroke) => self.change({ stroke }))
  .method('setColor', 'The same.', [color], (self, stroke) => self.change({ stroke }))
  .method('setFillColor', 'Sets the colour inside.', [color], (self, fill) => self.change({ fill }))
  .method('setFill', 'Whether that is drawn.', [t.boolean], (self, isFilled) => self.change({ isFilled }))
  .method('setOpacityf', "Sets both colours' alpha, from 0 to 1.", [number], setOpacity)
  .method('clear', 'Removes the shape and its colours.', [], (self) => self.change(NO_SHAPE));
