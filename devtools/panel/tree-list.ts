import { el, setText } from './dom.ts';

/** In CSS pixels, as the style sheet has it. */
const ROW_HEIGHT = 22;
const INDENT = 12;

export interface RowText {
  readonly main: string;
  readonly name: string;
  readonly note: string;
  readonly className: string;
}

export interface TreeSource<T> {
  roots(): readonly T[];
  hasChildren(item: T): boolean;
  childrenOf(item: T): readonly T[];
  /** Until the user folds or unfolds it. */
  startsOpen(item: T, depth: number): boolean;
  describe(item: T): RowText;
  onSelect?(item: T): void;
  onHover?(item: T | undefined): void;
}

/** A tree of any size, which has elements only for the visible rows. */
export class TreeList<T extends object> {
  selected: T | undefined = undefined;
  readonly element: HTMLElement;
  private readonly rows = el('div');
  private readonly opened = new WeakMap<T, boolean>();
  private items: T[] = [];
  private depths: number[] = [];
  private first = 0;

  constructor(
    label: string,
    private readonly source: TreeSource<T>,
  ) {
    this.element = el('div', { className: 'tree', role: 'tree', ariaLabel: label, tabIndex: 0 }, this.rows);
    this.element.onscroll = () => this.paint();
    this.element.onkeydown = (event) => this.onKey(event);
    this.element.onpointerleave = () => source.onHover?.(undefined);
  }

  /** Reads the unfolded part of the tree again. */
  refresh(): void {
    [this.items, this.depths] = [[], []];
    const visit = (item: T, depth: number): void => {
      this.items.push(item);
      this.depths.push(depth);
      if (this.isOpen(item, depth)) for (const child of this.source.childrenOf(item)) visit(child, depth + 1);
    };
    for (const root of this.source.roots()) visit(root, 0);
    this.rows.style.height = `${this.items.length * ROW_HEIGHT}px`;
    this.paint();
  }

  /** Selects an item, and scrolls to it. */
  reveal(item: T, ancestors: readonly T[] = []): void {
    this.selected = item;
    for (const ancestor of ancestors) this.opened.set(ancestor, true);
    this.refresh();
    this.source.onSelect?.(item);
    const { element } = this;
    const top = this.items.indexOf(item) * ROW_HEIGHT;
    // One that is named with its ancestors comes to the middle, among its neighbours.
    if (ancestors.length > 0) element.scrollTop = top - (element.clientHeight - ROW_HEIGHT) / 2;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
    this.paint();
  }

  private isOpen(item: T, depth: number): boolean {
    return this.source.hasChildren(item) && (this.opened.get(item) ?? this.source.startsOpen(item, depth));
  }

  private toggle(index: number): void {
    this.opened.set(this.items[index], !this.isOpen(this.items[index], this.depths[index]));
    this.refresh();
  }

  private paint(): void {
    const { element, rows, items, source } = this;
    this.first = Math.floor(element.scrollTop / ROW_HEIGHT);
    const count = Math.max(0, Math.min(items.length - this.first, Math.ceil(element.clientHeight / ROW_HEIGHT) + 1));
    while (rows.children.length > count) rows.lastChild?.remove();
    while (rows.children.length < count) rows.append(this.newRow(rows.children.length));
    for (const [slot, row] of ([...rows.children] as HTMLElement[]).entries()) {
      const index = this.first + slot;
      const [item, depth] = [items[index], this.depths[index]];
      const { main, name, note, className } = source.describe(item);
      row.className = className;
      row.ariaLevel = String(depth + 1);
      row.ariaSelected = String(item === this.selected);
      row.ariaExpanded = source.hasChildren(item) ? String(this.isOpen(item, depth)) : null;
      Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, paddingLeft: `min(${depth * INDENT}px, 60%)` });
      [main, name, note].forEach((text, i) => setText(row.children[i + 1], text.slice(0, 200)));
    }
  }

  private newRow(slot: number): HTMLElement {
    const spans = ['twist', 'main', 'name', 'note'].map((className) => el('span', { className }));
    const row = el('div', { role: 'treeitem' }, ...spans);
    const toggle = (): void => this.toggle(this.first + slot);
    row.onclick = ({ target }) => (target === spans[0] ? toggle() : this.reveal(this.items[this.first + slot]));
    row.ondblclick = ({ target }) => target === spans[0] || toggle();
    row.onpointermove = () => this.source.onHover?.(this.items[this.first + slot]);
    return row;
  }

  private onKey(event: KeyboardEvent): void {
    const { items, depths } = this;
    const at = this.selected ? items.indexOf(this.selected) : -1;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const isOpen = at >= 0 && this.isOpen(items[at], depths[at]);
    const moves: Readonly<Record<string, () => number>> = {
      ArrowUp: () => at - 1,
      ArrowDown: () => at + 1,
      ArrowLeft: () => depths.findLastIndex((depth, i) => i < at && depth < depths[at]),
      ArrowRight: () => (isOpen ? at + 1 : at),
      PageUp: () => at - page,
      PageDown: () => at + page,
      Home: () => 0,
      End: () => items.length - 1,
    };
    if (!(event.key in moves) || items.length === 0) return;
    event.preventDefault();
    if (at >= 0 && event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) return this.toggle(at);
    this.reveal(items[Math.max(0, Math.min(items.length - 1, moves[event.key]()))]);
  }
}
