import type { Declaration } from '../tolua/declare.ts';
import { clippingClasses } from './clipping.ts';
import { drawNodeClass } from './draw-node.ts';
import { glNameBindings } from './gl-names.ts';
import { imageBindings } from './image.ts';
import { layerClasses } from './layers.ts';
import { programStateBindings } from './program-state.ts';
import { matrixBindings } from './matrix.ts';
import { primitiveBindings } from './primitives.ts';
import { programBindings } from './programs.ts';
import { renderTextureBindings } from './render-texture.ts';
import { batchedSprite, spriteBatchNodeClass } from './sprite-batch-node.ts';

export const drawingBindings: Declaration[] = [
  ...clippingClasses,
  drawNodeClass,
  ...layerClasses,
  spriteBatchNodeClass,
  batchedSprite,
  ...renderTextureBindings,
  ...imageBindings,
  ...matrixBindings,
  ...primitiveBindings,
  ...programBindings,
  ...programStateBindings,
  ...glNameBindings,
];
