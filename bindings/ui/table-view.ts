import { Node } from '../../core/scene/node.ts';
import { TableViewCell } from '../../core/ui/scroll/cell-pool.ts';
import { LayerScrollView } from '../../core/ui/scroll/layer-scroll-view.ts';
import { TableView } from '../../core/ui/scroll/table-view.ts';
import type { LuaFunction } from '../../vm/vm.ts';
import { setNodeHandler, nodeHandler } from '../scene/scheduling.ts';
import type { Binder } from '../tolua/binder.ts';
import { Callback } from '../tolua/callbacks.ts';
import type { Codec, Codecs, Values } from '../tolua/codec.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { VIEW_SLOTS, withContainer } from './layer-scroll-view.ts';

const table = t.object(TableView);
const cell = t.object(TableViewCell);
const row = t.integer;

/** In the order of their constants. */
const SLOTS = [
  ...VIEW_SLOTS,
  'touched',
  'highlighted',
  'unhighlighted',
  'recycling',
  'sizeOf',
  'cellFor',
  'count',
] as const;
const slot = t.enumeration('table callback type', SLOTS);

function register(view: TableView, fn: LuaFunction, key: (typeof SLOTS)[number], lua: Binder): void {
  const own = <const A extends Codecs, R = undefined>(
    args: A,
    result?: Codec<R>,
  ): ((...values: Values<A>) => R | undefined) => new Callback<Values<A>, R>(fn, args, result, lua).ownedBy(view, key);
  const { delegate } = view;
  if (key === 'onScroll' || key === 'onZoom') view[key] = own([t.object(LayerScrollView)]);
  else if (key === 'count') delegate.count = own([table], t.integer);
  else if (key === 'sizeOf') delegate.sizeOf = own([table, row], t.tuple(t.number, t.number));
  else if (key === 'cellFor') delegate.cellFor = own([table, row], cell);
  else delegate[key] = own([table, cell]);
}

/** Its arguments and results depend on the type that it is registered as. */
const anyCallback = { ...t.callback([]), type: 'function' };

const tableClass = defineClass('cc.TableView', TableView, 'cc.ScrollView', 'A list that holds only the cells in view.')
  .constructs(
    'create',
    'A vertical table of this size, filled from the bottom up.',
    [t.optional(t.size, { width: 0, height: 0 }), t.optional(t.object(Node))],
    (lua, size, content) => withContainer(new TableView(lua.engine, size), content),
  )
  .method(
    'registerScriptHandler',
    'Sets the callback of a type, such as cc.NUMBER_OF_CELLS_IN_TABLEVIEW or cc.TABLECELL_TOUCHED.',
    [anyCallback, slot],
    (self, handler, key, lua) => register(self, handler.fn, key, lua),
  )
  .method('registerScriptHandler', 'As on any node.', [nodeHandler], setNodeHandler)
  .method('unregisterScriptHandler', 'Drops one of those callbacks.', [t.optional(slot)], (self, key, lua) =>
    lua.disown(self, key ?? 'node'),
  )
  .inert('setDataSource', 'The registered callbacks are the source.')
  .method(
    'setVerticalFillOrder',
    'cc.TABLEVIEW_FILL_TOPDOWN or _BOTTOMUP.',
    [t.enumeration('fill order', [true, false])],
    (self, topDown) => {
      self.topDown = topDown;
    },
  )
  .query('getVerticalFillOrder', 'The fill order.', [], t.integer, (self) => Number(!self.topDown))
  .method(
    'reloadData',
    'Asks for the count, the sizes and the cells again, and goes back to the top or left; true keeps the place.',
    [t.optional(t.boolean, false)],
    (self, keepsPlace) => self.reload(keepsPlace),
  )
  .query('dequeueCell', 'A cell to use again, if there is one.', [], t.optional(cell), (self) => self.cellPool.take())
  .mutates()
  .query('cellAtIndex', 'The cell of a row, from 0, if it is in view.', [row], t.optional(cell), (self, at) =>
    self.cellAt(at),
  )
  .pure()
  .method('updateCellAtIndex', 'Asks again for the cell of a row.', [row], (self, at) => self.update(at))
  .method('_updateContentSize', 'Measures the rows again, and keeps the place.', [], (self) => self.reload(true))
  .method('scrollViewDidScroll', 'Has the right cells in view, as after a move.', [], (self) => self.contentMoved())
  .inert('scrollViewDidZoom', 'It does nothing in Cocos either.')
  .method('insertCellAtIndex', 'Shows a row that has been added to the data.', [row], (self, at) => self.insert(at))
  .method('removeCellAtIndex', 'Closes the gap of a row that leaves the data.', [row], (self, at) => self.remove(at));

const cellClass = defineClass(
  'cc.TableViewCell',
  TableViewCell,
  'cc.Node',
  'A row of a table, which is used again for others.',
)
  .constructs('create', 'An empty cell.', [], (lua) => new TableViewCell(lua.engine))
  .constructs('new', 'As create.', [], (lua) => new TableViewCell(lua.engine))
  .property('Idx', 'The row that it shows, from 0; -1 while it is out of use.', row, 'index')
  .method('reset', 'Sets the row to -1.', [], (self) => (self.index = -1));

const constants = defineNamespace('cc', '').constants({
  ...numbered('NONE HORIZONTAL VERTICAL BOTH', 'SCROLLVIEW_DIRECTION_', -1),
  ...numbered('TOPDOWN BOTTOMUP', 'TABLEVIEW_FILL_'),
  ...numbered('SCROLL ZOOM', 'SCROLLVIEW_SCRIPT_'),
  ...numbered(
    'TOUCHED HIGH_LIGHT UNHIGH_LIGHT WILL_RECYCLE SIZE_FOR_INDEX SIZE_AT_INDEX',
    'TABLECELL_',
    SLOTS.indexOf('touched'),
  ),
  TABLECELL_AT_INDEX: SLOTS.indexOf('cellFor'),
  NUMBER_OF_CELLS_IN_TABLEVIEW: SLOTS.indexOf('count'),
});

export const tableViewClasses = [tableClass, cellClass, constants];
