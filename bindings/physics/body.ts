import { PhysicsBody } from '../../core/physics/body.ts';
import { ORIGIN } from '../../core/physics/geometry.ts';
import { PhysicsJoint } from '../../core/physics/joint.ts';
import { getPhysicsBody, setPhysicsBody } from '../../core/physics/node-body.ts';
import type { RigidBody } from '../../core/physics/rigid-body.ts';
import {
  BoxShape,
  CircleShape,
  EdgeBoxShape,
  EdgeChainShape,
  EdgePolygonShape,
  EdgeSegmentShape,
  type PhysicsShape,
  PolygonShape,
} from '../../core/physics/shapes.ts';
import { PhysicsWorld } from '../../core/physics/world.ts';
import { Node } from '../../core/scene/node.ts';
import type { Codec } from '../tolua/codec.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import * as p from './codecs.ts';
import { BODY_MATERIAL } from './constants.ts';

const material = t.optional(p.material, BODY_MATERIAL);
const withInertia = t.optional(t.boolean, true);
const maybeShape = t.optional(p.shape);

const solid = (shape: PhysicsShape): PhysicsBody => new PhysicsBody().addShape(shape);
const edge = (shape: PhysicsShape): PhysicsBody => Object.assign(solid(shape), { dynamic: false });
const tagged = (body: PhysicsBody, tag: number): PhysicsShape | undefined =>
  body.shapes.find((shape) => shape.tag === tag);

export const bodyClass = defineClass(
  'cc.PhysicsBody',
  PhysicsBody,
  'cc.Component',
  'Moves a node by the laws of motion.',
)
  .constructs(
    'create',
    'A body with no shapes, of a mass and a moment.',
    [t.optional(p.positive), t.optional(p.positive)],
    (_, mass, moment) => new PhysicsBody(mass, moment),
  )
  .constructs('createCircle', 'A disc.', [p.length, material, p.offset], (_, ...args) =>
    solid(new CircleShape(...args)),
  )
  .constructs('createBox', 'A box.', [p.extent, material, p.offset], (_, size, stuff, offset) =>
    solid(new BoxShape(size, stuff, offset, 0)),
  )
  .constructs(
    'createPolygon',
    'The convex hull of some points.',
    [p.vectors, material, p.offset],
    (_, points, stuff, offset) => solid(new PolygonShape(points, stuff, offset, 0)),
  )
  .constructs('createEdgeSegment', 'A fixed edge.', [p.vector, p.vector, material, p.border], (_, ...args) =>
    edge(new EdgeSegmentShape(...args)),
  )
  .constructs('createEdgeBox', 'A fixed hollow box.', [p.extent, material, p.border, p.offset], (_, ...args) =>
    edge(new EdgeBoxShape(...args)),
  )
  .constructs('createEdgePolygon', 'A fixed loop of edges.', [p.vectors, material, p.border], (_, ...args) =>
    edge(new EdgePolygonShape(...args)),
  )
  .constructs('createEdgeChain', 'A fixed line of edges.', [p.vectors, material, p.border], (_, ...args) =>
    edge(new EdgeChainShape(...args)),
  )

  .query(
    'addShape',
    'Adds a shape, and its mass unless the second argument is false.',
    [p.shape, withInertia],
    p.shape,
    (body, shape, addsInertia) => {
      body.addShape(shape, addsInertia);
      return shape;
    },
  )
  .mutates()
  .method('removeShape', 'Removes a shape.', [p.shape, withInertia], (body, shape, addsInertia) =>
    body.removeShape(shape, addsInertia),
  )
  .method('removeShape', 'Removes the first shape with a tag.', [t.integer, withInertia], (body, tag, addsInertia) => {
    const shape = tagged(body, tag);
    if (shape) body.removeShape(shape, addsInertia);
  })
  .method('removeAllShapes', 'Removes every shape.', [withInertia], (body, addsInertia) => {
    for (const shape of body.shapes.slice()) body.removeShape(shape, addsInertia);
  })
  .getter('Shapes', 'Its shapes.', t.list(p.shape), 'shapes')
  .query('getFirstShape', 'Its first shape.', [], maybeShape, (body) => body.shapes[0])
  .query('getShape', 'The first shape with a tag.', [t.integer], maybeShape, (body, tag) => tagged(body, tag))

  .getter('Node', 'The node that it moves.', t.optional(t.object(Node)), 'node')
  .getter('World', 'The world that it is in.', t.optional(t.object(PhysicsWorld)), 'world')
  .query('getJoints', 'Its joints.', [], t.list(t.object<PhysicsJoint>(PhysicsJoint)), (body) =>
    [...body.joints].filter(({ removed }) => !removed),
  )
  .method('removeFromWorld', 'Leaves its world until its node next enters.', [], (body) => body.leaveWorld())
  .property('Tag', 'A number to find it by.', t.integer, 'tag')
  .property('Dynamic', 'Whether forces and collisions move it.', t.boolean, 'dynamic')
  .getter('RotationEnabled', 'Whether forces and collisions turn it.', t.boolean, 'rotates')
  .method('setRotationEnable', 'Lets forces and collisions turn it.', [t.boolean], (body, on) => (body.rotates = on))
  .query('isGravityEnabled', 'Whether it falls.', [], t.boolean, (body) => body.rigid.gravityEnabled)
  .method('setGravityEnable', 'Lets it fall.', [t.boolean], (body, on) => (body.rigid.gravityEnabled = on))
  .query('isResting', 'Whether it has been put to rest.', [], t.boolean, (body) => body.rigid.resting)
  .method('setResting', 'Stops it, and holds it until something moves it.', [t.boolean], ({ rigid }, resting) => {
    if (resting) rigid.stop();
    rigid.resting = resting;
  })

  .property('Mass', 'Its mass.', p.amount, 'mass')
  .property('Moment', 'Its moment of inertia.', p.amount, 'moment')
  .method('addMass', 'Adds to its mass.', [p.amount], (body, mass) => body.addMass(mass))
  .method('addMoment', 'Adds to its moment.', [p.amount], (body, moment) => body.addMoment(moment))

  .query('getPosition', 'Where the last step left it, in the world.', [], t.point, (body) => body.position)
  .query('getRotation', 'Its rotation in the world, in degrees.', [], t.number, (body) => body.rotation)
  .property('PositionOffset', "From the node's centre to the body.", p.vector, 'positionOffset')
  .property('RotationOffset', "Degrees that are added to the node's rotation.", p.finite, 'rotationOffset')
  .query('world2Local', "A point of the world, in the body's space.", [p.vector], t.point, (body, point) =>
    body.rigid.world2Local(point),
  )
  .pure()
  .query('local2World', "A point of the body, in the world's space.", [p.vector], t.point, (body, point) =>
    body.rigid.local2World(point),
  )
  .pure()

  .property('Velocity', 'In points a second.', p.vector, 'velocity')
  .query('getVelocityAtLocalPoint', 'The velocity of a point of the body.', [p.vector], t.point, (body, point) =>
    body.rigid.getVelAtLocalPoint(point),
  )
  .query('getVelocityAtWorldPoint', 'Its velocity at a point of the world.', [p.vector], t.point, (body, point) =>
    body.rigid.getVelAtWorldPoint(point),
  )
  .method(
    'applyForce',
    "Pushes it for one step; both vectors are in the body's space.",
    [p.vector, p.offset],
    (body, force, at) => body.applyForce(force, at),
  )
  .method(
    'applyImpulse',
    "Strikes it; both vectors are in the body's space.",
    [p.vector, p.offset],
    (body, impulse, at) => body.applyImpulse(impulse, at),
  )
  .method('applyTorque', 'Sets the torque of the next step.', [p.finite], (body, torque) => (body.rigid.t = torque))
  .method('resetForces', 'Cancels the forces of the next step.', [], (body) => (body.rigid.f = ORIGIN));

type Motion = keyof Pick<RigidBody, 'w' | 'v_limit' | 'w_limit'>;

for (const [name, doc, type, key] of [
  ['AngularVelocity', 'In radians a second, anticlockwise.', p.finite, 'w'],
  ['VelocityLimit', 'Its greatest speed.', p.limit, 'v_limit'],
  ['AngularVelocityLimit', 'Its greatest angular speed.', p.limit, 'w_limit'],
] satisfies [string, string, Codec<number>, Motion][]) {
  bodyClass
    .query(`get${name}`, doc, [], type, (body) => body.rigid[key])
    .method(`set${name}`, doc, [type], (body, value) => (body.rigid[key] = value));
}

for (const [name, key] of [
  ['Linear', 'linearDamping'],
  ['Angular', 'angularDamping'],
] as const) {
  const doc = `How fast it loses ${name.toLowerCase()} velocity.`;
  bodyClass
    .query(`get${name}Damping`, doc, [], p.finite, (body) => body.rigid[key])
    .method(`set${name}Damping`, doc, [p.finite], (body, share) => body.setDamping(key, share));
}

for (const [name, key, withoutShapes] of [
  ['CategoryBitmask', 'categoryMask', -1],
  ['CollisionBitmask', 'collisionMask', -1],
  ['ContactTestBitmask', 'contactMask', 0],
  ['Group', 'group', 0],
] as const) {
  bodyClass
    .query(`get${name}`, 'That of its first shape.', [], p.bits, (body) => body.shapes.at(0)?.[key] ?? withoutShapes)
    .method(`set${name}`, 'Sets that of each shape that it has now.', [p.bits], (body, value) => {
      for (const shape of body.shapes) shape[key] = value;
    });
}

const maybeBody = t.optional(p.body);

export const nodeBodies = extendClass('cc.Node', Node)
  .method('setPhysicsBody', 'Puts a body at its centre; nil takes it off.', [maybeBody], setPhysicsBody)
  .query('getPhysicsBody', 'Its body, if it has one.', [], maybeBody, getPhysicsBody);
