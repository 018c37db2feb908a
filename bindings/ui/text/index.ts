import type { Declaration } from '../../tolua/declare.ts';
import { editBoxClass, editBoxConstants } from './edit-box.ts';
import { richElementClasses } from './rich-elements.ts';
import { richTextClass } from './rich-text.ts';
import { textFieldClass } from './text-field.ts';
import { textAtlasClass, textBmFontClass, textClass } from './text.ts';

export const textWidgetBindings: Declaration[] = [
  textClass,
  textAtlasClass,
  textBmFontClass,
  textFieldClass,
  editBoxClass,
  editBoxConstants,
  ...richElementClasses,
  richTextClass,
];
