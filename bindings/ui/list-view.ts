import type { Gravity } from '../../core/ui/layout/layout-parameter.ts';
import { CENTER_ANCHOR, ListView, MAGNETIC_TYPES } from '../../core/ui/scroll/list-view.ts';
import type { Widget } from '../../core/ui/widget.ts';
import { delegateProperties } from '../members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { listen, maybeWidget, SIDE_NAMES, widget } from './common.ts';
import { scrollHandler } from './scroll-view.ts';

const { integer, number, point } = t;
const anchor = t.optional(point, CENTER_ANCHOR);

const indexOf = (list: ListView, item: Widget | undefined): number => (item ? list.items.indexOf(item) : -1);

export const listViewClass = defineClass(
  'ccui.ListView',
  ListView,
  'ccui.ScrollView',
  'A line of widgets that scrolls.',
)
  .constructs('create', 'An empty vertical list.', [], (lua) => new ListView(lua.engine))
  .method(
    'addEventListener',
    'Calls back with the list and a ccui.ListViewEventType when an item that takes touches is pressed and tapped.',
    [t.callback([t.object(ListView), t.enumeration('ccui.ListViewEventType', ['began', 'ended'])])],
    (self, handler) => listen(self, 'onSelect', handler),
  )
  .method('addScrollViewEventListener', 'As addEventListener of ccui.ScrollView.', [scrollHandler], (self, handler) =>
    listen(self, 'onScroll', handler),
  )
  .method('setItemModel', 'Sets what default items are cloned from.', [widget], (self, model) => (self.model = model))
  .method('pushBackDefaultItem', 'Adds a clone of the model.', [], (self) => self.insertDefault())
  .method('insertDefaultItem', 'Inserts one at an index, from 0.', [integer], (self, at) => self.insertDefault(at))
  .method('pushBackCustomItem', 'Adds an item.', [widget], (self, item) => self.insert(item))
  .method('insertCustomItem', 'Inserts one at an index, from 0.', [widget, integer], (self, item, at) =>
    self.insert(item, at),
  )
  .method('removeItem', 'Removes the item at an index, if there is one.', [integer], (self, at) => self.removeItem(at))
  .method('removeLastItem', 'Removes the last item.', [], (self) => self.removeItem(self.items.length - 1))
  .method('removeAllItems', 'Removes all.', [], (self) => self.removeAllChildren())
  .getter('Items', 'A list of the items.', t.list(widget), 'items')
  .query('getItem', 'The item at an index, if any.', [integer], maybeWidget, (self, index) => self.items[index])
  .query('getIndex', "An item's index; -1 for any other.", [maybeWidget], integer, indexOf)
  .getter('CurSelectedIndex', 'The index of the item last touched, or -1.', integer, 'selectedIndex')
  .property(
    'MagneticType',
    'Where in the view an item comes to rest.',
    t.enumeration('magnetic type', MAGNETIC_TYPES),
    'magneticType',
  )
  .method('setCurSelectedIndex', 'Selects an item, and calls back.', [integer], (self, at) => self.select(at))
  .method(
    'jumpToItem',
    'Puts an item in view: index, anchor of the view, anchor of the item.',
    [integer, anchor, anchor],
    (self, at, viewAnchor, itemAnchor) => self.jumpToItem(at, viewAnchor, itemAnchor),
  )
  .method(
    'scrollToItem',
    'The same, over some seconds.',
    [integer, anchor, anchor, t.optional(number)],
    (self, at, viewAnchor, itemAnchor, seconds) => self.scrollToItem(at, viewAnchor, itemAnchor, seconds),
  )
  .property('ScrollDuration', 'The seconds that scrollToItem takes by default.', number, 'scrollSeconds')
  .query(
    'getClosestItemToPosition',
    "The item whose anchor is nearest a container's point.",
    [point, anchor],
    maybeWidget,
    (self, to, of) => self.items[self.indexNear(to, of)],
  )
  .query(
    'getClosestItemToPositionInCurrentView',
    'The same, for an anchor of the view.',
    [point, anchor],
    maybeWidget,
    (self, to, of) => self.items[self.indexInView(to, of)],
  )
  .method(
    'setPadding',
    'Sets the padding at the left, top, right and bottom.',
    [number, number, number, number],
    (self, left, top, right, bottom) => self.restyle({ padding: { left, top, right, bottom } }),
  );

for (const [name, x, y, across] of [
  ['Center', 0.5, 0.5, undefined],
  ['Leftmost', 0, 0.5, 'vertical'],
  ['Rightmost', 1, 0.5, 'vertical'],
  ['Topmost', 0.5, 1, 'horizontal'],
  ['Bottommost', 0.5, 0, 'horizontal'],
] as const) {
  listViewClass.query(
    `get${name}ItemInCurrentView`,
    'The item nearest that anchor of the view.',
    [],
    maybeWidget,
    (self) => (self.direction === across ? undefined : self.items[self.indexInView({ x, y }, CENTER_ANCHOR)]),
  );
}

const gravity = t.enumeration<Gravity>('ccui.ListViewGravity', [
  'left',
  'right',
  'centerHorizontal',
  'top',
  'bottom',
  'centerVertical',
]);
const style = delegateProperties(
  listViewClass,
  (self) => self.style,
  (self, change) => self.restyle(change),
);
style('Gravity', 'Where items sit across the list.', gravity, 'gravity');
style('ItemsMargin', 'The gap between items.', number, 'gap');
delegateProperties(listViewClass, (self) => self)(
  'MagneticAllowedOutOfBoundary',
  'Whether the first and last items can get there.',
  t.boolean,
  'magneticOutOfBounds',
  'getMagneticAllowedOutOfBoundary',
);

const padding = delegateProperties(
  listViewClass,
  (self) => self.style.padding,
  (self, change) => self.restyle({ padding: { ...self.style.padding, ...change } }),
);
for (const [name, side] of SIDE_NAMES) padding(`${name}Padding`, `The padding at the ${side}.`, number, side);
