import { PHYSICS_INFINITY } from '../../core/physics/constants.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const BODY_MATERIAL = { density: 0.1, restitution: 0.5, friction: 0.5 };

const part = t.optional(t.number);
const material = t.record<Partial<typeof BODY_MATERIAL>>('cc.PhysicsMaterial', {
  density: part,
  restitution: part,
  friction: part,
});

const inCc = defineNamespace('cc', 'The engine.')
  .constants({
    PHYSICSBODY_MATERIAL_DEFAULT: BODY_MATERIAL,
    PHYSICSSHAPE_MATERIAL_DEFAULT: { ...BODY_MATERIAL, density: 0 },
  })
  .func(
    'PhysicsMaterial',
    'A density, a restitution and a friction.',
    [part, part, part],
    material,
    (_, density, restitution, friction) => ({ density, restitution, friction }),
  )
  .pure();

/** What needs no physics library, and so is always there. */
export const physicsConstants = [inCc, defineNamespace('_G', 'Globals.').constants({ PHYSICS_INFINITY })];
