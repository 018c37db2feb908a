import { ORIGIN } from '../../core/physics/geometry.ts';
import { PhysicsJoint } from '../../core/physics/joint.ts';
import {
  DistanceJoint,
  FixedJoint,
  GrooveJoint,
  LimitJoint,
  PinJoint,
  SpringJoint,
} from '../../core/physics/linear-joints.ts';
import {
  GearJoint,
  MotorJoint,
  RatchetJoint,
  RotaryLimitJoint,
  RotarySpringJoint,
} from '../../core/physics/rotary-joints.ts';
import { PhysicsWorld } from '../../core/physics/world.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import * as p from './codecs.ts';

const JOINT = 'cc.PhysicsJoint';
const { body, finite, vector } = p;
const anchored = [body, body, vector, vector] as const;
const ANCHOR_A = "The anchor, in the first body's space.";
const ANCHOR_B = "The anchor, in the second body's space.";
const angle = t.optional(finite, 0);

export const jointClasses: readonly Declaration[] = [
  defineClass<PhysicsJoint>(JOINT, PhysicsJoint, undefined, 'Ties two bodies, once it is added to their world.')
    .getter('BodyA', 'The first body.', body, 'bodyA')
    .getter('BodyB', 'The second body.', body, 'bodyB')
    .getter('World', 'The world that it is in.', t.optional(t.object(PhysicsWorld)), 'world')
    .property('Tag', "A number of the game's own.", t.integer, 'tag')
    .property('MaxForce', 'The greatest force that it uses.', p.limit, 'maxForce')
    .getter('Enabled', 'Whether it is enabled.', t.boolean, 'enabled')
    .method('setEnable', 'Enables or disables it.', [t.boolean], (joint, on) => (joint.enabled = on))
    .getter('CollisionEnabled', 'Whether its bodies collide.', t.boolean, 'collides')
    .method('setCollisionEnable', 'Lets its bodies collide.', [t.boolean], (joint, on) => (joint.collides = on))
    .method('removeFormWorld', "Leaves its world. The spelling is Cocos's.", [], (joint) =>
      joint.world?.removeJoint(joint),
    ),

  defineClass(`${JOINT}Fixed`, FixedJoint, JOINT, 'Welds two bodies.').constructs(
    'construct',
    'At a point of the world.',
    [body, body, vector],
    (_, ...args) => new FixedJoint(...args),
  ),

  defineClass(`${JOINT}Pin`, PinJoint, JOINT, 'A hinge.')
    .constructs('construct', 'At a point of the world.', [body, body, vector], (_, a, b, pivot) =>
      Object.assign(new PinJoint(a, b, ORIGIN, ORIGIN), { pivot }),
    )
    .constructs('construct', 'Between an anchor on each body.', anchored, (_, ...args) => new PinJoint(...args)),

  defineClass(`${JOINT}Limit`, LimitJoint, JOINT, 'Bounds the distance between two anchors, as a rope does.')
    .constructs('construct', 'No further apart than they are.', anchored, (_, ...args) => new LimitJoint(...args))
    .constructs('construct', 'Between two distances.', [...anchored, finite, p.amount], (_, a, b, onA, onB, min, max) =>
      Object.assign(new LimitJoint(a, b, onA, onB), { min, max }),
    )
    .property('Anchr1', ANCHOR_A, vector, 'anchorA')
    .property('Anchr2', ANCHOR_B, vector, 'anchorB')
    .property('Min', 'The least distance.', finite, 'min')
    .property('Max', 'The greatest distance.', p.amount, 'max'),

  defineClass(`${JOINT}Distance`, DistanceJoint, JOINT, 'A rod between two anchors.')
    .constructs('construct', 'As long as they are apart.', anchored, (_, ...args) => new DistanceJoint(...args))
    .property('Distance', 'Its length.', finite, 'distance'),

  defineClass(`${JOINT}Spring`, SpringJoint, JOINT, 'A spring between two anchors.')
    .constructs(
      'construct',
      'Of a stiffness and a damping.',
      [...anchored, finite, finite],
      (_, a, b, onA, onB, stiffness, damping) => Object.assign(new SpringJoint(a, b, onA, onB), { stiffness, damping }),
    )
    .property('Anchr1', ANCHOR_A, vector, 'anchorA')
    .property('Anchr2', ANCHOR_B, vector, 'anchorB')
    .property('RestLength', 'The length at which it does not pull.', finite, 'restLength')
    .property('Stiffness', 'Its force for each point of stretch.', finite, 'stiffness')
    .property('Damping', 'How it resists motion.', finite, 'damping'),

  defineClass(`${JOINT}Groove`, GrooveJoint, JOINT, "Slides the second body's anchor along a line on the first.")
    .constructs(
      'construct',
      "From the line's ends and the anchor.",
      [...anchored, vector],
      (_, a, b, start, grooveEnd, onB) => Object.assign(new GrooveJoint(a, b, start, onB), { grooveEnd }),
    )
    .property('GrooveA', 'Where the line starts.', vector, 'anchorA')
    .property('GrooveB', 'Where the line ends.', vector, 'grooveEnd')
    .property('Anchr2', ANCHOR_B, vector, 'anchorB'),

  defineClass(`${JOINT}RotarySpring`, RotarySpringJoint, JOINT, 'A spring between two angles.')
    .constructs(
      'construct',
      'Of a stiffness and a damping.',
      [body, body, finite, finite],
      (_, a, b, stiffness, damping) => Object.assign(new RotarySpringJoint(a, b), { stiffness, damping }),
    )
    .property('RestAngle', 'The radians at which it does not pull.', finite, 'restAngle')
    .property('Stiffness', 'Its torque for each radian.', finite, 'stiffness')
    .property('Damping', 'How it resists turning.', finite, 'damping'),

  defineClass(`${JOINT}RotaryLimit`, RotaryLimitJoint, JOINT, 'Bounds the angle between two bodies.')
    .constructs('construct', 'Between two angles, in radians.', [body, body, angle, angle], (_, a, b, min, max) =>
      Object.assign(new RotaryLimitJoint(a, b), { min, max }),
    )
    .property('Min', 'The least angle.', finite, 'min')
    .property('Max', 'The greatest angle.', finite, 'max'),

  defineClass(`${JOINT}Ratchet`, RatchetJoint, JOINT, 'Lets the second body turn one way only.')
    .constructs(
      'construct',
      'From a phase and the angle of a click.',
      [body, body, finite, p.nonZero],
      (_, a, b, phase, ratchet) => Object.assign(new RatchetJoint(a, b), { phase, ratchet }),
    )
    .property('Angle', 'The click that it cannot turn back past, in radians.', finite, 'angle')
    .property('Phase', 'The angle of the first click.', finite, 'phase')
    .property('Ratchet', 'The angle between clicks; its sign is the free direction.', p.nonZero, 'ratchet'),

  defineClass(`${JOINT}Gear`, GearJoint, JOINT, 'Keeps two angles in proportion.')
    .constructs('construct', 'From a phase and a ratio.', [body, body, finite, p.nonZero], (_, a, b, phase, ratio) =>
      Object.assign(new GearJoint(a, b), { phase, ratio }),
    )
    .property('Phase', 'The angle between them, in radians.', finite, 'phase')
    .property('Ratio', 'Turns of the first body for each of the second.', p.nonZero, 'ratio'),

  defineClass(`${JOINT}Motor`, MotorJoint, JOINT, 'Turns the first body against the second.')
    .constructs('construct', 'At a rate.', [body, body, finite], (_, a, b, rate) =>
      Object.assign(new MotorJoint(a, b), { rate }),
    )
    .property('Rate', 'In radians a second.', finite, 'rate'),
];
