import type { Declaration } from '../tolua/declare.ts';
import { clippingClasses } from './clipping.ts';
import { drawNodeClass } from './draw-node.ts';
import { layerClasses } from './layers.ts';

export const drawingBindings: Declaration[] = [...clippingClasses, drawNodeClass, ...layerClasses];
