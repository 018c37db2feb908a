import type { Engine } from '../engine.ts';
import type { Node } from '../scene/node.ts';
import { Label } from '../text/label.ts';
import { AbstractCheckButton } from './check-box.ts';
import type { Layout } from './layout/layout.ts';
import { Widget } from './widget.ts';

/** The order is that of Cocos's numbers. */
export const DOCKS = ['top', 'left', 'bottom', 'right'] as const;

/** A header grows away from the panel. */
const ANCHORS = { top: [0.5, 0], left: [1, 0.5], bottom: [0.5, 1], right: [0, 0.5] } as const;

export interface TabStyle {
  readonly dock: (typeof DOCKS)[number];
  /** Of each header. */
  readonly width: number;
  readonly height: number;
  /** How much the selected header scales up, as a fraction of its size. */
  readonly zoom: number;
  /** Whether the headers' images are stretched to that size. */
  readonly stretches: boolean;
}

export class TabHeader extends AbstractCheckButton {
  readonly title = new Label(this.engine);

  constructor(engine: Engine) {
    super(engine);
    this.addProtectedChild(this.title, -1);
  }

  /** Among the tabs of its control; -1 without one. */
  get index(): number {
    return this.parent instanceof TabControl ? this.parent.indexOf(this) : -1;
  }

  protected clicked(): void {
    if (this.selected) return;
    this.selected = true;
    if (this.parent instanceof TabControl) this.parent.select(this.index);
    this.onChange?.(this, true);
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    this.title.setPosition(this.width / 2, this.height / 2);
  }

  protected override copyFrom(model: this): void {
    this.title.copyText(model.title);
    super.copyFrom(model);
  }
}

interface Tab {
  readonly header: TabHeader;
  readonly panel: Layout;
}

/** A row of headers, each of which shows its panel in the rest of the box. Both are protected children. */
export class TabControl extends Widget {
  onSelect: ((index: number, event: 'changed') => void) | undefined = undefined;
  style: TabStyle = { dock: 'top', width: 50, height: 20, zoom: 0.1, stretches: true };
  tabs: readonly Tab[] = [];
  private current: Tab | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.setSize(200, 200);
  }

  /** -1 for none. */
  get selectedIndex(): number {
    return this.current ? this.tabs.indexOf(this.current) : -1;
  }

  indexOf(header: TabHeader): number {
    return this.tabs.findIndex((tab) => tab.header === header);
  }

  restyle(change: Partial<TabStyle>): void {
    this.style = { ...this.style, ...change };
    this.sizeChanged();
  }

  /** The first tab is selected. */
  insert(header: TabHeader, panel: Layout, index = this.tabs.length): void {
    if (!(index >= 0 && index <= this.tabs.length)) {
      throw new RangeError(`cannot insert at ${index} among ${this.tabs.length} tabs`);
    }
    if (header.parent || panel.parent) throw new Error('cannot make a tab of a node that already has a parent');
    this.addProtectedChild(panel, -3);
    this.addProtectedChild(header, -2);
    this.tabs = this.tabs.toSpliced(index, 0, { header, panel });
    if (this.tabs.length === 1) this.select(0);
    else this.sizeChanged();
  }

  /** Removing a header or a panel removes its whole tab. */
  override removeChild(child: Node, cleanup?: boolean): void {
    const tab = this.tabs.find(({ header, panel }) => header === child || panel === child);
    if (!tab) return super.removeChild(child, cleanup);
    this.tabs = this.tabs.filter((other) => other !== tab);
    if (tab === this.current) this.current = undefined;
    this.sizeChanged();
    for (const part of [tab.header, tab.panel]) super.removeChild(part, cleanup);
  }

  /** An index that no tab has selects none. */
  select(index: number): void {
    this.current = this.tabs[index];
    this.sizeChanged();
    this.onSelect?.(this.selectedIndex, 'changed');
  }

  protected override sizeChanged(): void {
    const { dock, width, height, zoom, stretches } = this.style;
    const horizontal = dock === 'top' || dock === 'bottom';
    const edge = { top: this.height - height, left: width, bottom: height, right: this.width - width }[dock];
    const [anchorX, anchorY] = ANCHORS[dock];
    this.tabs.forEach((tab, i) => {
      const { header, panel } = tab;
      const selected = tab === this.current;
      Object.assign(header, { selected, localZ: selected ? -1 : -2, ignoresSize: !stretches, size: { width, height } });
      header.setAnchor(anchorX, anchorY);
      header.setScale(selected ? 1 + zoom : 1);
      header.setPosition(horizontal ? (i + 0.5) * width : edge, horizontal ? edge : this.height - (i + 0.5) * height);
      panel.visible = selected;
      panel.setPosition(dock === 'left' ? width : 0, dock === 'bottom' ? height : 0);
      panel.setSize(this.width - (horizontal ? 0 : width), this.height - (horizontal ? height : 0));
    });
  }

  protected override copyFrom(model: this): void {
    this.style = model.style;
    for (const { header, panel } of model.tabs) this.insert(header.clone(), panel.clone());
    this.select(model.selectedIndex);
    this.onSelect = model.onSelect;
    super.copyFrom(model);
  }
}
