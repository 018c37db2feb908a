import { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import { aliasesFor, WIDGET_ALIASES } from './aliases.ts';

/** The older names of the widgets in `current`. They load with the widgets. */
export function widgetCompat(current: readonly Declaration[]): Declaration[] {
  return [
    defineClass('cc.Scale9Sprite', Scale9Sprite, 'ccui.Scale9Sprite', 'The older name of ccui.Scale9Sprite.'),
    ...aliasesFor(current, WIDGET_ALIASES),
  ];
}
