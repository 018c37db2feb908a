import { Layout } from '../../core/ui/layout/layout.ts';
import { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { LayerScrollView } from '../../core/ui/scroll/layer-scroll-view.ts';
import { PageView } from '../../core/ui/scroll/page-view.ts';
import { TableView } from '../../core/ui/scroll/table-view.ts';
import { Widget } from '../../core/ui/widget.ts';
import { sceneBindings } from '../scene/index.ts';
import { type Declaration, defineClass, extendClass, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { aliasesFor, WIDGET_ALIASES } from './aliases.ts';

function addWidgetToPage(view: PageView, child: Widget, index: number, makesPage: boolean): void {
  if (index >= view.items.length && makesPage) view.insert(new Layout(view.engine));
  else if (index >= view.items.length || index < 0) return;
  view.items[Math.min(index, view.items.length - 1)].addChild(child);
}

const NO_THRESHOLD = 'As from Cocos2d-x 3.10, a page turns at a flick, or when it is dragged past the middle.';

const olderPageView = extendClass('ccui.PageView', PageView)
  .method(
    'addWidgetToPage',
    'Adds a widget to the page at an index. Past the last one, it adds a page if true follows.',
    [t.object(Widget), t.integer, t.optional(t.boolean, false)],
    addWidgetToPage,
  )
  .inert('setCustomScrollThreshold', NO_THRESHOLD)
  .inert('setUsingCustomScrollThreshold', NO_THRESHOLD);

/** The older names of the widgets in `current`. They load with the widgets. */
export function widgetCompat(current: readonly Declaration[]): Declaration[] {
  return [
    defineClass('cc.Scale9Sprite', Scale9Sprite, 'ccui.Scale9Sprite', 'The older name of ccui.Scale9Sprite.'),
    olderPageView,
    extendClass('cc.ScrollView', LayerScrollView).constants(numbered('Scroll Zoom', 'kScrollView')),
    extendClass('cc.TableView', TableView).constants({
      ...numbered('ViewScroll ViewZoom CellTouched', 'kTable'),
      ...numbered('TableCellSizeForIndex TableCellSizeAtIndex NumberOfCellsInTableView', 'k', 6),
    }),
    ...aliasesFor([...current, ...sceneBindings], WIDGET_ALIASES),
  ];
}
