import type { Declaration } from '../tolua/declare.ts';
import { animationCacheClass, animationClass, animationFrameClass } from './animations.ts';
import { fileUtilsClass } from './file-utils.ts';
import { spriteFrameCacheClass, spriteFrameClass } from './sprite-frames.ts';
import { textureCacheClass, textureClass, textureConstants } from './textures.ts';
import { userDefaultClass } from './user-default.ts';

export const assetBindings: Declaration[] = [
  textureClass,
  textureCacheClass,
  textureConstants,
  spriteFrameClass,
  spriteFrameCacheClass,
  animationFrameClass,
  animationClass,
  animationCacheClass,
  fileUtilsClass,
  userDefaultClass,
];
