import type { Binder } from '../../bindings/tolua/binder.ts';
import { messageOf } from '../../core/errors.ts';
import type { Node } from '../../core/scene/node.ts';
import { classNameOf, contentOf, rootsOf, search } from '../nodes.ts';
import { saveTree } from '../save-tree.ts';
import { bar, button, counted, el, setText, type View } from './dom.ts';
import { Highlight } from './highlight.ts';
import { Inspector } from './inspector.ts';
import { Picker } from './picker.ts';
import type { CanvasCoordinates } from './canvas-coordinates.ts';
import { type RowText, TreeList } from './tree-list.ts';

/** A search walks every node, so it is repeated this seldom. */
const SEARCH_MS = 2000;

function download(name: string, xml: string): void {
  const href = URL.createObjectURL(new Blob([xml], { type: 'application/xml' }));
  el('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The live scene tree, and the properties of its selected node. It owns no node, so none outlives its game. */
export class NodesView implements View {
  readonly element: HTMLElement;
  /** What lies over the game. */
  readonly overlays: readonly HTMLElement[];
  private readonly list: TreeList<Node>;
  private readonly inspector = new Inspector();
  private readonly highlight: Highlight;
  private readonly picker: Picker;
  private readonly filter = el('input', {
    type: 'search',
    placeholder: 'Name, class or text',
    ariaLabel: 'Find nodes',
  });
  private readonly total = el('span', { className: 'note' });
  private readonly notice = el('div', { className: 'notice', role: 'status', hidden: true });
  private readonly save = button('Save XML', 'Download the selected node and its descendants', () =>
    this.saveSelected(),
  );
  private found: { readonly nodes: readonly Node[]; readonly at: number } | undefined = undefined;

  constructor(
    private readonly lua: Binder,
    coordinates: CanvasCoordinates,
  ) {
    const hover = (node: Node | undefined): void => this.highlight.follow(node ?? this.selected);
    this.highlight = new Highlight(coordinates, (node) => `${classNameOf(lua, node)} ${node.name}`.trim().slice(0, 60));
    this.picker = new Picker(lua.engine, coordinates, hover, (node) => this.reveal(node));
    this.list = new TreeList<Node>('Nodes', {
      roots: () => this.found?.nodes.filter((node) => node.running) ?? rootsOf(lua.engine),
      hasChildren: (node) => !this.found && node.drawList.length > 0,
      childrenOf: (node) => node.drawList,
      startsOpen: (_, depth) => depth === 0,
      describe: (node) => this.describe(node),
      onSelect: () => this.showSelected(),
      onHover: hover,
    });
    this.filter.oninput = () => {
      this.search();
      this.list.element.scrollTop = 0;
      if (!this.found && this.selected) this.reveal(this.selected, false);
      this.refresh();
    };
    this.overlays = [this.highlight.element, this.picker.overlay];
    const tools = bar(this.picker.button, this.filter, this.total, this.save);
    const halves = el('div', { className: 'halves' }, this.list.element, this.inspector.element);
    this.element = el('div', {}, tools, this.notice, halves);
    this.element.onkeydown = ({ key }) => {
      if (key === 'Escape') this.picker.setActive(false);
    };
    this.showSelected();
  }

  get selected(): Node | undefined {
    return this.list.selected?.dead ? undefined : this.list.selected;
  }

  show(): void {
    this.highlight.follow(this.selected);
  }

  hide(): void {
    this.picker.setActive(false);
    this.highlight.follow(undefined);
  }

  refresh(): void {
    if (this.list.selected?.dead) {
      const cause = this.list.selected.deathCause;
      this.list.selected = undefined;
      this.showSelected();
      this.showNotice(`The selected node died: ${cause}.`);
    }
    if (this.found && performance.now() - this.found.at > SEARCH_MS) this.search();
    const { nodes } = this.lua.engine.sceneStats;
    setText(this.total, this.found ? `${this.found.nodes.length.toLocaleString('en')} found` : counted(nodes, 'node'));
    this.list.refresh();
    this.inspector.refresh();
  }

  private describe(node: Node): RowText {
    if (node.dead) return { main: '(dead)', name: '', note: '', className: 'dim' };
    const { length } = node.drawList;
    const note = [node.isProtected && 'part', length > 0 && `(${length.toLocaleString('en')})`, contentOf(node)];
    const className = node.shown ? '' : 'dim';
    return { main: classNameOf(this.lua, node), name: node.name, note: note.filter(Boolean).join(' '), className };
  }

  private search(): void {
    const query = this.filter.value.trim();
    this.found = query ? { nodes: search(this.lua, query), at: performance.now() } : undefined;
  }

  private reveal(node: Node, focus = true): void {
    const ancestors: Node[] = [];
    for (let above = node.parent; above; above = above.parent) ancestors.push(above);
    [this.filter.value, this.found] = ['', undefined];
    this.list.reveal(node, ancestors);
    if (focus) this.list.element.focus();
  }

  private showSelected(): void {
    const { selected } = this;
    this.showNotice('');
    this.save.disabled = !selected;
    this.inspector.inspect(selected);
    this.highlight.follow(selected);
  }

  private showNotice(text: string): void {
    Object.assign(this.notice, { textContent: text, hidden: text === '' });
  }

  private saveSelected(): void {
    const { selected } = this;
    if (!selected) return;
    try {
      const { xml, nodes, losses } = saveTree(this.lua, selected);
      const name = `${selected.name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60) || 'tree'}.xml`;
      download(name, xml);
      const lost = [...losses].map(([what, count]) => `${what} (${counted(count, 'node')})`);
      this.showNotice([`Saved ${counted(nodes, 'node')} as ${name}.`, ...lost].join('\n'));
    } catch (error) {
      this.showNotice(`Not saved: ${messageOf(error)}.`);
    }
  }
}
