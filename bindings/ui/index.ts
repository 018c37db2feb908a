import { namedMembers } from './class-names.ts';
import { focusClasses } from './focus.ts';
import { protectedNodeClass } from './protected-node.ts';
import { widgetCompat } from '../compat/widgets.ts';
import type { Declaration } from '../tolua/declare.ts';
import { buttonClass } from './button.ts';
import { checkButtonClasses } from './check-buttons.ts';
import { widgetConstants } from './constants.ts';
import { helperTable } from './helper.ts';
import { imageViewClass, loadingBarClass } from './images.ts';
import { layoutComponentClass } from './layout-component.ts';
import { layoutClasses } from './layout.ts';
import { listViewClass } from './list-view.ts';
import { menuItemClasses } from './menu-items.ts';
import { menuClass } from './menu.ts';
import { pageViewClass } from './page-view.ts';
import { scale9SpriteClass } from './scale9-sprite.ts';
import { layerScrollViewClass } from './layer-scroll-view.ts';
import { scrollViewClass } from './scroll-view.ts';
import { sliderClass } from './slider.ts';
import { tabClasses } from './tab-control.ts';
import { tableViewClasses } from './table-view.ts';
import { textWidgetBindings } from './text/index.ts';
import { widgetClass } from './widget.ts';

const current: Declaration[] = [
  widgetConstants,
  protectedNodeClass,
  widgetClass,
  ...focusClasses,
  scale9SpriteClass,
  buttonClass,
  imageViewClass,
  loadingBarClass,
  sliderClass,
  ...tabClasses,
  ...checkButtonClasses,
  ...layoutClasses,
  layoutComponentClass,
  helperTable,
  scrollViewClass,
  listViewClass,
  pageViewClass,
  layerScrollViewClass,
  ...tableViewClasses,
  menuClass,
  ...menuItemClasses,
  ...textWidgetBindings,
];

export const uiBindings: Declaration[] = [...current, ...namedMembers(current), ...widgetCompat(current)];
