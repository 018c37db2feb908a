import type { Declaration } from '../tolua/declare.ts';
import { buttonClass } from './button.ts';
import { widgetConstants } from './constants.ts';
import { menuItemClasses } from './menu-items.ts';
import { menuClass } from './menu.ts';
import { olderScale9SpriteClass, scale9SpriteClass } from './scale9-sprite.ts';
import { widgetClass } from './widget.ts';

export const uiBindings: Declaration[] = [
  widgetConstants,
  widgetClass,
  scale9SpriteClass,
  olderScale9SpriteClass,
  buttonClass,
  menuClass,
  ...menuItemClasses,
];
