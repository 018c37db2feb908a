import type { Declaration } from '../tolua/declare.ts';
import { baseActionClasses } from './base-actions.ts';
import { effectClasses } from './effects.ts';
import { gridClasses } from './grids.ts';

export const gridBindings: readonly Declaration[] = [...gridClasses, ...baseActionClasses, ...effectClasses];
