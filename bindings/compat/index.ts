/** What Cocos2d-x 3 keeps from version 2, and has deprecated. The part that is Lua is in scripts/prelude. */

import type { Declaration } from '../tolua/declare.ts';
import { aliasesFor, BASE_ALIASES } from './aliases.ts';
import { drawPrimitives } from './draw-primitives.ts';
import { initializers } from './initializers.ts';
import { labelClasses } from './labels.ts';
import { layerInput } from './layer-input.ts';
import { matrixGlobals } from './matrix-globals.ts';
import { modelCacheClass } from './model-cache.ts';

/** @param current The declarations that the aliases refer to. */
export function compatBindings(current: readonly Declaration[]): Declaration[] {
  return [
    ...labelClasses,
    layerInput,
    drawPrimitives(),
    matrixGlobals,
    modelCacheClass,
    ...initializers,
    ...aliasesFor(current, BASE_ALIASES),
  ];
}
