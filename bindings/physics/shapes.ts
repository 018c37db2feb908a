import { areaOf, centreOf, circleMoment, polygonMoment } from '../../core/physics/geometry.ts';
import {
  BoxShape,
  CircleShape,
  EdgeBoxShape,
  EdgeChainShape,
  EdgePolygonShape,
  EdgeSegmentShape,
  PhysicsShape,
  type PointsShape,
  PolygonShape,
} from '../../core/physics/shapes.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import * as p from './codecs.ts';

/** A shape that is made apart from a body has no weight, bounce or grip unless it is given them. */
const material = t.optional(p.material, { density: 0, restitution: 0, friction: 0 });
const rounding = t.optional(p.length, 0);

function withPoints<T extends PointsShape>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  return declaration
    .query('getPoints', "Its corners, in the body's space.", [], p.vectors, (shape) => shape.points)
    .query('getPointsCount', 'How many corners it has.', [], t.integer, (shape) => shape.points.length);
}

export const shapeClasses = [
  defineClass('cc.PhysicsShape', PhysicsShape, 'cc.Ref', 'Part of a body.')
    .getter('Body', 'The body that it is part of.', t.optional(p.body), 'body')
    .getter(
      'Type',
      'From 1: circle, box, polygon, edge segment, edge box, edge polygon, edge chain.',
      t.integer,
      'kind',
    )
    .getter('Area', 'Its area; 0 for edges.', t.number, 'area')
    .getter('Offset', "A circle's or a box's distance from the body.", t.point, 'offset')
    .getter('Center', "Its centre, in the body's space.", t.point, 'centre')
    .property('Tag', 'A number to find it by.', t.integer, 'tag')
    .property('Mass', "What it adds to the body's mass.", p.amount, 'mass')
    .property('Moment', "What it adds to the body's moment.", p.amount, 'moment')
    .property('Density', 'Its mass for each unit of area.', p.amount, 'density')
    .property('Restitution', 'How it bounces, from 0 to 1.', p.finite, 'restitution')
    .property('Friction', 'Its friction, from 0.', p.finite, 'friction')
    .property('Material', 'Its density, restitution and friction.', p.material, 'material')
    .property('Sensor', 'Whether it only reports contacts.', t.boolean, 'sensor')
    .property('CategoryBitmask', 'The categories that it is in; all at first.', p.bits, 'categoryMask')
    .property('CollisionBitmask', 'The categories that it collides with; all at first.', p.bits, 'collisionMask')
    .property('ContactTestBitmask', 'The categories that it reports; none at first.', p.bits, 'contactMask')
    .property('Group', 'Shapes of one group always collide if it is positive, never if negative.', t.integer, 'group')
    .query('calculateDefaultMoment', 'The moment of its mass, spread evenly.', [], t.number, (it) =>
      it.area > 0 ? it.defaultMoment : 0,
    )
    .pure()
    .query('containsPoint', 'Whether it contains a point of the world.', [p.vector], t.boolean, (shape, point) =>
      shape.contains(point),
    )
    .static('getPolygonCenter', 'The centre of a polygon.', [p.vectors], t.point, (_, points) => centreOf(points))
    .pure()
    .static('recenterPoints', 'A polygon, moved to a centre.', [p.vectors, p.offset], p.vectors, (_, points, to) => {
      const from = centreOf(points);
      return points.map(({ x, y }) => ({ x: x - from.x + to.x, y: y - from.y + to.y }));
    })
    .pure(),

  defineClass('cc.PhysicsShapeCircle', CircleShape, 'cc.PhysicsShape', 'A disc.')
    .constructs('create', 'From a radius.', [p.length, material, p.offset], (_, ...args) => new CircleShape(...args))
    .getter('Radius', 'Its radius.', t.number, 'radius')
    .static('calculateArea', 'The area of a radius.', [p.length], t.number, (_, radius) => Math.PI * radius ** 2)
    .pure()
    .static('calculateMoment', 'From a mass and a radius.', [p.amount, p.length, p.offset], t.number, (_, ...args) =>
      circleMoment(...args),
    )
    .pure(),

  withPoints(defineClass('cc.PhysicsShapePolygon', PolygonShape, 'cc.PhysicsShape', 'A convex polygon.'))
    .constructs(
      'create',
      'The convex hull of some points, which a radius rounds and widens.',
      [p.vectors, material, p.offset, rounding],
      (_, ...args) => new PolygonShape(...args),
    )
    .query('getPoint', 'A corner, counted from 0.', [t.integer], t.point, ({ points }, index) => {
      if (index in points) return points[index];
      throw new RangeError(`there is no corner ${index} among ${points.length}, counted from 0`);
    })
    .static('calculateArea', 'The area of a polygon.', [p.vectors], t.number, (_, points) => areaOf(points))
    .pure()
    .static('calculateMoment', 'From a mass and a polygon.', [p.amount, p.vectors, p.offset], t.number, (_, ...args) =>
      polygonMoment(...args),
    )
    .pure(),

  defineClass('cc.PhysicsShapeBox', BoxShape, 'cc.PhysicsShapePolygon', 'A rectangle.')
    .constructs(
      'create',
      'From a size, which a radius rounds and widens.',
      [p.extent, material, p.offset, rounding],
      (_, ...args) => new BoxShape(...args),
    )
    .getter('Size', 'Its size.', t.size, 'size'),

  defineClass('cc.PhysicsShapeEdgeSegment', EdgeSegmentShape, 'cc.PhysicsShape', 'One edge.')
    .constructs(
      'create',
      'Between two points.',
      [p.vector, p.vector, material, p.border],
      (_, ...args) => new EdgeSegmentShape(...args),
    )
    .query('getPointA', 'Where it starts.', [], t.point, (edge) => edge.points[0])
    .query('getPointB', 'Where it ends.', [], t.point, (edge) => edge.points[1]),

  withPoints(
    defineClass('cc.PhysicsShapeEdgePolygon', EdgePolygonShape, 'cc.PhysicsShape', 'A loop of edges.'),
  ).constructs(
    'create',
    'Through some points.',
    [p.vectors, material, p.border],
    (_, ...args) => new EdgePolygonShape(...args),
  ),

  defineClass('cc.PhysicsShapeEdgeBox', EdgeBoxShape, 'cc.PhysicsShapeEdgePolygon', 'A hollow rectangle.').constructs(
    'create',
    'From a size.',
    [p.extent, material, rounding, p.offset],
    (_, ...args) => new EdgeBoxShape(...args),
  ),

  withPoints(defineClass('cc.PhysicsShapeEdgeChain', EdgeChainShape, 'cc.PhysicsShape', 'A line of edges.')).constructs(
    'create',
    'Through some points.',
    [p.vectors, material, p.border],
    (_, ...args) => new EdgeChainShape(...args),
  ),
];
