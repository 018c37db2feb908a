import type { Declaration } from '../tolua/declare.ts';
import { animationCacheClass, animationClass, animationFrameClass } from './animations.ts';
import { asyncFrames, asyncTextures } from './async-loading.ts';
import { fileUtilsClass } from './file-utils.ts';
import { spriteFrameCacheClass, spriteFrameClass } from './sprite-frames.ts';
import { imageSettings, textureCacheClass, textureClass, textureConstants } from './textures.ts';
import { userDefaultClass } from './user-default.ts';

export const assetBindings: Declaration[] = [
  textureClass,
  textureCacheClass,
  textureConstants,
  imageSettings,
  spriteFrameClass,
  spriteFrameCacheClass,
  asyncTextures,
  asyncFrames,
  animationFrameClass,
  animationClass,
  animationCacheClass,
  fileUtilsClass,
  userDefaultClass,
];
