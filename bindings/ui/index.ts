import type { Declaration } from '../tolua/declare.ts';
import { widgetConstants } from './constants.ts';
import { menuClass } from './menu.ts';
import { olderScale9SpriteClass, scale9SpriteClass } from './scale9-sprite.ts';
import { widgetClass } from './widget.ts';

export const uiBindings: Declaration[] = [
  widgetConstants,
  widgetClass,
  scale9SpriteClass,
  olderScale9SpriteClass,
  menuClass,
];
