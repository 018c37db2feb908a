import type { Binder } from '../../bindings/tolua/binder.ts';
import type { LuaTable } from '../../vm/vm.ts';
import { RedDots } from '../red-dots.ts';
import { el, type View } from './dom.ts';
import { type RowText, TreeList } from './tree-list.ts';

/** The paths of each tree of red dots, with their counts and rules. */
export class RedDotsView implements View {
  readonly element: HTMLElement;
  private readonly dots: RedDots;
  private readonly list: TreeList<LuaTable>;
  private readonly hint = el('p', { className: 'hint' }, 'The game has no tree of moonstage.red_dots.');

  constructor(lua: Binder) {
    const dots = (this.dots = new RedDots(lua));
    this.list = new TreeList<LuaTable>('Red dots', {
      roots: () => dots.trees(),
      hasChildren: (table) => dots.hasChildren(table),
      childrenOf: (table) => dots.childrenOf(table),
      startsOpen: (table, depth) => depth < 2 || dots.read(table).count > 0,
      describe: (table) => this.describe(table),
    });
    this.element = el('div', { className: 'dots' }, this.hint, this.list.element);
  }

  refresh(): void {
    this.hint.hidden = this.dots.trees().length > 0;
    this.list.refresh();
  }

  private describe(table: LuaTable): RowText {
    const { dots } = this;
    if (dots.isTree(table))
      return { main: `Tree ${dots.trees().indexOf(table) + 1}`, name: '', note: '', className: '' };
    const { path, count, shown, rule } = dots.read(table);
    return {
      main: path.slice(path.lastIndexOf('/') + 1),
      name: count > 0 ? String(count) : '',
      note: shown ? rule : `hidden ${rule}`.trim(),
      className: shown ? '' : 'dim',
    };
  }
}
