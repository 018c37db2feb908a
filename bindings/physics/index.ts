/** This module brings in the physics library: only `import()` may name it in what a game loads. */

import { aliasesFor, PHYSICS_ALIASES } from '../compat/aliases.ts';
import { componentBindings } from '../scene/components.ts';
import type { Declaration } from '../tolua/declare.ts';
import { bodyClass, nodeBodies } from './body.ts';
import { contactClasses } from './contacts.ts';
import { jointClasses } from './joints.ts';
import { shapeClasses } from './shapes.ts';
import { physicsScenes, worldClass } from './world.ts';

const current: readonly Declaration[] = [
  worldClass,
  physicsScenes,
  bodyClass,
  nodeBodies,
  ...shapeClasses,
  ...contactClasses,
  ...jointClasses,
];

export const physicsBindings: readonly Declaration[] = [
  ...current,
  ...aliasesFor([...componentBindings, ...current], PHYSICS_ALIASES),
];
