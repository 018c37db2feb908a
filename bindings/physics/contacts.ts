import type { Point } from '../../core/math/geometry.ts';
import {
  PhysicsContact,
  CONTACT_PHASES,
  type ContactData,
  ContactListener,
  ContactPreSolve,
  ContactSolve,
} from '../../core/physics/contact.ts';
import type { PhysicsShape } from '../../core/physics/shapes.ts';
import { handlerPhase } from '../events/handler-types.ts';
import type { Binder } from '../tolua/binder.ts';
import { shareCallback } from '../tolua/callbacks.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import * as p from './codecs.ts';

const POINT_MAX = 4;

const contactData = t.optional(
  t.mapped(
    t.record<ContactData & { count: number; POINT_MAX: number }>('cc.PhysicsContactData', {
      points: t.list<Point>(t.point),
      normal: t.point,
      count: t.integer,
      POINT_MAX: t.integer,
    }),
    (data): ContactData => data,
    (data) => ({ ...data, count: data.points.length, POINT_MAX }),
  ),
);

const handler = t.callback([t.object(PhysicsContact), t.optional(t.object(ContactSolve))], t.nonZero);
const handlerType = handlerPhase('EVENT_PHYSICS_CONTACT_', CONTACT_PHASES);

function clone(listener: ContactListener, lua: Binder): ContactListener {
  const copy = new ContactListener(listener.wants);
  for (const phase of CONTACT_PHASES) copy.on[phase] = shareCallback(lua, listener, copy, phase);
  lua.handles.wrap(copy, lua.handles.for(listener).bound);
  return copy;
}

function between<T>(one: T, other: T, of: (shape: PhysicsShape) => T | undefined): ContactListener {
  return new ContactListener((a, b) => (of(a) === one && of(b) === other) || (of(a) === other && of(b) === one));
}

const LISTENER = 'cc.EventListenerPhysicsContact';

export const contactClasses = [
  defineClass('cc.PhysicsContact', PhysicsContact, 'cc.EventCustom', 'Two shapes that touch.')
    .getter('ShapeA', 'One shape.', p.shape, 'shapeA')
    .getter('ShapeB', 'The other.', p.shape, 'shapeB')
    .getter('ContactData', 'The points, and the normal from A to B.', contactData, 'current')
    .getter('PreContactData', 'The data before that.', contactData, 'previous')
    .getter(
      'EventCode',
      'From 1: begin, presolve, postsolve, separate.',
      t.enumeration('event code', Object.fromEntries(CONTACT_PHASES.map((phase, i) => [i + 1, phase]))),
      'phase',
    ),

  defineClass('cc.PhysicsContactPostSolve', ContactSolve, undefined, 'How a contact was solved in this step.')
    .getter('Restitution', 'How much it bounced.', t.number, 'restitution')
    .getter('Friction', 'The friction that applied.', t.number, 'friction')
    .getter('SurfaceVelocity', 'How the surfaces moved.', t.point, 'surfaceVelocity'),

  defineClass('cc.PhysicsContactPreSolve', ContactPreSolve, undefined, 'How a contact will be solved in this step.')
    .property('Restitution', 'How much it bounces.', p.finite, 'restitution')
    .property('Friction', 'The friction to apply.', p.finite, 'friction')
    .property('SurfaceVelocity', "How A's surface moves, as a conveyor's does.", p.vector, 'surfaceVelocity')
    .method('ignore', 'Lets the shapes pass through each other until they separate.', [], (solve) => solve.ignore()),

  defineClass(LISTENER, ContactListener, 'cc.EventListenerCustom', 'Listens for the contacts that the masks report.')
    .constructs('create', 'A listener with no handlers.', [], () => new ContactListener())
    .query('clone', 'Another listener with the same handlers.', [], t.object(ContactListener), clone)
    .creates()
    .query('hitTest', 'Whether it listens for these shapes.', [p.shape, p.shape], t.boolean, (self, a, b) =>
      self.wants(a, b),
    )
    .pure()
    .method(
      'registerScriptHandler',
      'Sets the handler of one phase. Begin and presolve return true for the shapes to collide.',
      [handler, handlerType],
      (listener, callback, phase) => (listener.on[phase] = callback.ownedBy(listener, phase)),
    ),

  defineClass(`${LISTENER}WithBodies`, ContactListener, LISTENER, 'Listens for the contacts of two bodies.').constructs(
    'create',
    'For these bodies, in either order.',
    [p.body, p.body],
    (_, one, other) => between(one, other, (shape) => shape.body),
  ),
  defineClass(`${LISTENER}WithShapes`, ContactListener, LISTENER, 'Listens for the contacts of two shapes.').constructs(
    'create',
    'For these shapes, in either order.',
    [p.shape, p.shape],
    (_, one, other) => between(one, other, (shape) => shape),
  ),
  defineClass(`${LISTENER}WithGroup`, ContactListener, LISTENER, 'Listens for the contacts of a group.').constructs(
    'create',
    'For contacts with a shape of this group.',
    [t.integer],
    (_, group) => new ContactListener((a, b) => a.group === group || b.group === group),
  ),
];
