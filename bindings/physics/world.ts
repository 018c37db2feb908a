import type { Point } from '../../core/math/geometry.ts';
import type { PhysicsBody } from '../../core/physics/body.ts';
import { DebugDraw } from '../../core/physics/debug-node.ts';
import { PhysicsJoint } from '../../core/physics/joint.ts';
import type { PhysicsShape } from '../../core/physics/shapes.ts';
import { PhysicsWorld } from '../../core/physics/world.ts';
import { Scene } from '../../core/scene/layer.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import * as p from './codecs.ts';

interface RayInfo {
  readonly shape: PhysicsShape;
  readonly start: Point;
  readonly ended: Point;
  readonly contact: Point;
  readonly normal: Point;
  readonly fraction: number;
}

const world = t.object(PhysicsWorld);
const joint = t.object<PhysicsJoint>(PhysicsJoint);
const destroy = t.optional(t.boolean, true);
const shapeHandler = t.callback([world, p.shape], t.truthy);
const rayInfo = t.record<RayInfo>('cc.PhysicsRayCastInfo', {
  shape: p.shape,
  start: t.point,
  ended: t.point,
  contact: t.point,
  normal: t.point,
  fraction: t.number,
});
const updateHandler = t.optional(t.callback([]));

/** Calls back until the handler returns false or nothing, skipping the shapes that it has removed. */
function forEachHit<T>(
  self: PhysicsWorld,
  found: T[],
  shapeOf: (item: T) => PhysicsShape,
  handler: Callback<[PhysicsWorld, T], boolean>,
): void {
  for (const item of found) if (self.space.contains(shapeOf(item)) && !handler.callNow(self, item)) return;
}

const same = (shape: PhysicsShape): PhysicsShape => shape;
const tagged = (self: PhysicsWorld, tag: number): PhysicsBody | undefined =>
  [...self.bodies].find((body) => body.tag === tag);

function removeJoint(self: PhysicsWorld, removed: PhysicsJoint, permanently: boolean): void {
  if (permanently && removed.world === self) removed.end();
  else self.removeJoint(removed);
}

export const worldClass = defineClass('cc.PhysicsWorld', PhysicsWorld, undefined, 'The physics of one scene.')
  .constants({
    DEBUGDRAW_NONE: 0,
    DEBUGDRAW_SHAPE: DebugDraw.Shapes,
    DEBUGDRAW_JOINT: DebugDraw.Joints,
    DEBUGDRAW_CONTACT: DebugDraw.Contacts,
    DEBUGDRAW_ALL: DebugDraw.Shapes | DebugDraw.Joints | DebugDraw.Contacts,
  })
  .getter('Scene', 'The scene that it belongs to.', t.object(Scene), 'scene')
  .property('Gravity', 'In points a second squared; (0, -98) at first.', p.vector, 'gravity')
  .property('DebugDrawMask', 'What is drawn over the scene: a sum of the DEBUGDRAW constants.', t.integer, 'debugMask')

  .property('AutoStep', 'Whether each frame steps it.', t.boolean, 'autoStep')
  .method('step', 'Makes one step of some seconds, when it does not step itself.', [p.finite], (self, seconds) =>
    self.step(seconds),
  )
  .property('Speed', 'How fast its time runs.', p.length, 'speed')
  .getter('UpdateRate', 'Frames to a step.', t.integer, 'updateRate')
  .method('setUpdateRate', 'Steps once in this many frames.', [t.integer], (self, rate) => {
    if (rate > 0) self.updateRate = rate;
  })
  .getter('Substeps', 'The parts that a step is made in.', t.integer, 'substeps')
  .method('setSubsteps', 'Makes each step in this many parts.', [p.stepCount], (self, count) => {
    if (count > 0) self.substeps = count;
    if (count > 1) self.updateRate = 1;
  })
  .property('FixedUpdateRate', 'Steps a second, whatever the frame rate; 0 for none.', p.stepCount, 'fixedRate')
  .method('setPreUpdateCallback', 'Calls back before each update.', [updateHandler], (self, handler, lua) => {
    lua.disown(self, 'before');
    self.beforeUpdate = handler?.ownedBy(self, 'before');
  })
  .method('setPostUpdateCallback', 'Calls back after each update.', [updateHandler], (self, handler, lua) => {
    lua.disown(self, 'after');
    self.afterUpdate = handler?.ownedBy(self, 'after');
  })

  .query('getAllBodies', 'Its bodies.', [], t.list(p.body), (self) => [...self.bodies])
  .query('getBody', 'The first body with a tag.', [t.integer], t.optional(p.body), (self, tag) => tagged(self, tag))
  .method('removeBody', 'Removes a body, and ends its joints.', [p.body], (self, body) => self.removeBody(body))
  .method('removeBody', 'Removes the first body with a tag.', [t.integer], (self, tag) =>
    tagged(self, tag)?.leaveWorld(),
  )
  .method('removeAllBodies', 'Removes every body.', [], (self) => {
    for (const body of Array.from(self.bodies)) self.removeBody(body);
  })
  .method('addJoint', 'Adds a joint.', [joint], (self, added) => self.addJoint(added))
  .method('removeJoint', 'Removes a joint; with false, it can be added again.', [joint, destroy], removeJoint)
  .method(
    'removeAllJoints',
    'Removes every joint; with false, they can be added again.',
    [destroy],
    (self, permanently) => {
      for (const each of self.joints) removeJoint(self, each, permanently);
    },
  )

  .query('getShapes', 'The shapes that contain a point.', [p.vector], t.list(p.shape), (self, point) =>
    self.space.shapesAt(point),
  )
  .query(
    'getShape',
    'The shape, other than a sensor, that a point is deepest in.',
    [p.vector],
    t.optional(p.shape),
    (self, point) => self.space.shapesAt(point).find((shape) => !shape.sensor),
  )
  .method(
    'queryPoint',
    'Calls back with each shape at a point, while it returns true.',
    [shapeHandler, p.vector],
    (self, handler, point) => forEachHit(self, self.space.shapesAt(point), same, handler),
  )
  .pure()
  .method(
    'queryRect',
    'Calls back with each shape whose box meets a rectangle, while it returns true.',
    [shapeHandler, t.rect],
    (self, handler, rect) => forEachHit(self, self.space.shapesIn(rect), same, handler),
  )
  .pure()
  .method(
    'rayCast',
    'Calls back with each hit between two points, nearest first, while it returns true.',
    [t.callback([world, rayInfo], t.truthy), p.vector, p.vector],
    (self, handler, start, ended) => {
      const hits = self.space.castRay(start, ended).map((hit) => ({ ...hit, start, ended, contact: hit.point }));
      forEachHit<RayInfo>(self, hits, (hit) => hit.shape, handler);
    },
  )
  .pure();

const worldOf = ({ simulation }: Scene): PhysicsWorld | undefined =>
  simulation instanceof PhysicsWorld ? simulation : undefined;

export const physicsScenes = extendClass('cc.Scene', Scene)
  .constructs(
    'createWithPhysics',
    'A scene with a physics world.',
    [],
    (lua) => new PhysicsWorld(new Scene(lua.engine)).scene,
  )
  .query('initWithPhysics', 'Gives it a physics world.', [], t.boolean, (scene) =>
    Boolean(worldOf(scene) ?? new PhysicsWorld(scene)),
  )
  .mutates()
  .query('getPhysicsWorld', 'Its physics world, if it has one.', [], t.optional(world), worldOf);
