import { imageBindings } from './image.ts';
import { renderTextureBindings } from './render-texture.ts';

export const offscreenBindings = [...renderTextureBindings, ...imageBindings];
