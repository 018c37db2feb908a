import type { Declaration } from '../tolua/declare.ts';
import { animateClasses } from './animate.ts';
import { baseClasses } from './base.ts';
import { compoundClasses } from './compounds.ts';
import { easeClasses } from './eases.ts';
import { instantClasses } from './instants.ts';
import { intervalClasses } from './intervals.ts';
import { runningClasses } from './running.ts';

export const actionBindings: Declaration[] = [
  ...baseClasses,
  ...runningClasses,
  ...intervalClasses,
  ...instantClasses,
  ...compoundClasses,
  ...easeClasses,
  ...animateClasses,
];
