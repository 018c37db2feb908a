import {
  alignInColumn,
  alignInColumnsOf,
  alignInRow,
  alignInRowsOf,
  MENU_PADDING,
} from '../../core/ui/menu/alignment.ts';
import { MenuItem } from '../../core/ui/menu/menu-item.ts';
import { Menu } from '../../core/ui/menu/menu.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const item = t.object(MenuItem);
const counts = t.rest(t.integer);
const padding = t.optional(t.number, MENU_PADDING);

function create({ engine }: Binder, items: readonly MenuItem[]): Menu {
  // The pool ends a menu that is left half built because it refused an item.
  const menu = engine.pool.hold(new Menu(engine));
  items.forEach((each, z) => menu.addChild(each, z));
  return menu;
}

const inColumn = (menu: Menu, gap: number): void => alignInColumn(menu.children, gap);
const inRow = (menu: Menu, gap: number): void => alignInRow(menu.children, gap);

export const menuClass = defineClass(
  'cc.Menu',
  Menu,
  'cc.Layer',
  'Items to choose from, around the middle of the screen.',
)
  .constructs('create', 'A menu of these items.', [t.rest(item)], create)
  .constructs('createWithArray', 'A menu of a list of items.', [t.list(item)], create)
  .query('initWithArray', 'Adds a list of items.', [t.list(item)], t.boolean, (self, items) => {
    items.forEach((each, z) => self.addChild(each, z));
    return true;
  })
  .mutates()
  .constructs('createWithItem', 'A menu of one item.', [item], (lua, only) => create(lua, [only]))
  .property('Enabled', 'Whether it takes touches.', t.boolean, 'enabled')
  .method('alignItemsVertically', 'Stacks the items from the top down.', [padding], inColumn)
  .method('alignItemsVerticallyWithPadding', 'The same, with this gap.', [t.number], inColumn)
  .method('alignItemsHorizontally', 'Lines the items up from the left.', [padding], inRow)
  .method('alignItemsHorizontallyWithPadding', 'The same, with this gap.', [t.number], inRow)
  .method('alignItemsInColumns', 'Makes rows; each number is the columns of one row.', [counts], alignInRowsOf)
  .method('alignItemsInRows', 'Makes columns; each number is the rows of one column.', [counts], alignInColumnsOf);
