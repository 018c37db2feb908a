import type { Declaration } from '../tolua/declare.ts';
import { clippingClasses } from './clipping.ts';
import { drawNodeClass } from './draw-node.ts';
import { imageTexture } from './image-texture.ts';
import { layerClasses } from './layers.ts';
import { matrixBindings } from './matrix.ts';
import { primitiveBindings } from './primitives.ts';
import { batchedSprite, spriteBatchNodeClass } from './sprite-batch-node.ts';
import { visitBindings } from './visit.ts';

export const drawingBindings: Declaration[] = [
  ...clippingClasses,
  drawNodeClass,
  ...layerClasses,
  spriteBatchNodeClass,
  batchedSprite,
  ...matrixBindings,
  ...primitiveBindings,
  ...visitBindings,
  imageTexture,
];
