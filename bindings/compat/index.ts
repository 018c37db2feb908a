import type { Declaration } from '../tolua/declare.ts';
import { initializers } from './initializers.ts';
import { labelClasses } from './labels.ts';
import { layerInput } from './layer-input.ts';

export const compatBindings: readonly Declaration[] = [...labelClasses, layerInput, ...initializers];
