import type { Engine } from '../../engine.ts';
import type { TouchPhase } from '../../events/events.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { swapRef } from '../../ref.ts';
import type { Node } from '../../scene/node.ts';
import { type Gravity, type Margin, NO_MARGIN } from '../layout/layout-parameter.ts';
import { layOutLinear } from '../layout/linear-layout.ts';
import { Widget } from '../widget.ts';
import { FRICTION } from './inertia.ts';
import { ScrollView } from './scroll-view.ts';
import { type Axis, type Limits, ZERO } from './scroller.ts';

/** Where in the view an item comes to rest. `bothEnds` is the edge that the list was moving towards. */
export const MAGNETIC_TYPES = ['none', 'center', 'bothEnds', 'left', 'right', 'top', 'bottom'] as const;
export type MagneticType = (typeof MAGNETIC_TYPES)[number];

export interface ListStyle {
  readonly gravity: Gravity;
  /** Between items. */
  readonly gap: number;
  readonly padding: Margin;
  readonly magneticType: MagneticType;
  /**
   * Whether the first and the last item can reach the magnetic position, although that leaves part of the view empty.
   */
  readonly magneticOutOfBounds: boolean;
}

export const CENTER_ANCHOR: Point = Object.freeze({ x: 0.5, y: 0.5 });
const MAGNETIC_ANCHORS: Partial<Record<MagneticType, number>> = { center: 0.5, left: 0, right: 1, top: 1, bottom: 0 };

/** The point of an item's bounding box at an anchor, which is given as fractions of its size. */
function anchorPointOf({ boundingBox: box }: Widget, anchor: Point): Point {
  return { x: box.x + box.width * anchor.x, y: box.y + box.height * anchor.y };
}

/** A scroll view that lines its widgets up. Adding, removing or resizing one keeps the list where it is scrolled to. */
export class ListView extends ScrollView {
  onSelect: ((list: ListView, phase: 'began' | 'ended') => void) | undefined = undefined;
  selected: Widget | undefined = undefined;
  /** How long scrolling to an item takes, unless a caller says otherwise. */
  scrollSeconds = 1;
  style: ListStyle = {
    gravity: 'centerVertical',
    gap: 0,
    padding: NO_MARGIN,
    magneticType: 'none',
    magneticOutOfBounds: true,
  };
  protected layingOut = false;
  /** The offset that showed the top at the last layout. */
  private topOffset = 0;
  private rewinds = false;
  private _items: Widget[] = [];
  private _model: Widget | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.content.onRequest = () => this.requestLayout();
    this.content.onRemoval = () => {
      this._items = this._items.filter((item) => item.parent === this.content);
      if (this.selected?.parent !== this.content) this.selected = undefined;
      this.requestLayout();
    };
  }

  get items(): readonly Widget[] {
    return this._items;
  }

  /** What default items are cloned from. */
  get model(): Widget | undefined {
    return this._model;
  }
  set model(model: Widget | undefined) {
    if (model && (model === this || this.isInside(model))) throw new Error("a list's model cannot contain the list");
    this._model = swapRef(this._model, model);
  }

  protected get axis(): Axis {
    return this.direction === 'horizontal' ? 'x' : 'y';
  }

  restyle(change: Partial<ListStyle>): void {
    this.style = { ...this.style, ...change };
    this.requestLayout();
  }

  insert(item: Widget, index: number): void {
    if (!(index >= 0 && index <= this._items.length)) {
      throw new RangeError(`cannot insert at ${index} in a list of ${this._items.length} items`);
    }
    // The item is listed before its `enter` handler runs.
    this._items.splice(index, 0, item);
    try {
      this.content.addChild(item);
    } catch (refusal) {
      this._items.splice(index, 1);
      throw refusal;
    }
  }

  /** Inserts a clone of the model. */
  insertDefault(index = this._items.length): void {
    if (!this._model) return this.engine.warn('a list has no default item until setItemModel gives it one');
    this.insert(this.engine.pool.hold(this._model.clone()), index);
  }

  /** Does nothing if there is no such item. So do `select`, `jumpToItem` and `scrollToItem`. */
  removeItem(index: number): void {
    if (index in this._items) this.removeChild(this._items[index]);
  }

  /** Calls `onSelect`, as a tap does. */
  select(index: number): void {
    if (!(index in this._items)) return;
    this.selected = this._items[index];
    this.onSelect?.(this, 'ended');
  }

  jumpToItem(index: number, viewAnchor = CENTER_ANCHOR, itemAnchor = CENTER_ANCHOR): void {
    const offset = this.offsetOfItem(index, viewAnchor, itemAnchor);
    if (offset) this.scroller.jumpTo(offset);
  }

  /** @param seconds Below zero for `scrollSeconds`. */
  scrollToItem(index: number, viewAnchor = CENTER_ANCHOR, itemAnchor = CENTER_ANCHOR, seconds = -1): void {
    const offset = this.offsetOfItem(index, viewAnchor, itemAnchor);
    if (offset) this.scroller.animateTo(offset, seconds >= 0 ? seconds : this.scrollSeconds);
  }

  override addChild(child: Node, localZ?: number): void {
    if (child instanceof Widget) this.insert(child, this._items.length);
    else super.addChild(child, localZ);
  }

  /**
   * Also scrolls to the start, but at the next layout, so that a script that is refilling the list gets no event yet.
   */
  override removeAllChildren(cleanup?: boolean): void {
    this.scroller.releaseTouch();
    this.scroller.stop();
    super.removeAllChildren(cleanup);
    this.rewinds = true;
    this.requestLayout();
  }

  protected override fitContent(): void {
    this.requestLayout();
  }

  protected override updateLayout(): void {
    const { content, scroller } = this;
    const [x, fromTop] = this.rewinds ? [0, 0] : [content.x, content.y - this.topOffset];
    this.rewinds = false;
    this.arrangeItems();
    this.needsLayout = false;
    this.topOffset = this.height - content.height;
    this.layingOut = true;
    scroller.rebase(this.axis === 'y' ? { x: 0, y: this.topOffset + fromTop } : { x, y: 0 });
    this.layingOut = false;
    if (this.style.magneticType !== 'none' && !scroller.held && !scroller.moving) this.align();
  }

  private arrangeItems(): void {
    const { content, items, width, height } = this;
    const { gap, padding, gravity } = this.style;
    const vertical = this.axis === 'y';
    const ends = vertical ? padding.top + padding.bottom : padding.left + padding.right;
    const length = items.reduce((sum, item) => sum + gap + item.boundingBox[vertical ? 'height' : 'width'], ends - gap);
    content.setSize(vertical ? width : Math.max(width, length), vertical ? Math.max(height, length) : height);

    // Gravity works in the area that the padding leaves, which the margins then move into place.
    const area = vertical
      ? { width: width - padding.left - padding.right, height: content.height }
      : { width: content.width, height: height - padding.top - padding.bottom };
    const first = { ...NO_MARGIN, left: padding.left, top: vertical ? padding.top : -padding.bottom };
    const others = vertical ? { ...first, top: gap } : { ...first, left: gap };
    layOutLinear(items, area, vertical ? 'vertical' : 'horizontal', (_, i) => ({
      gravity,
      margin: i ? others : first,
    }));
    items.forEach((item, i) => (item.localZ = i));
  }

  /** Snaps a list that is at rest to its magnetic position. */
  protected align(): void {
    this.scroller.settle();
  }

  override get limits(): Limits {
    const { items, axis, style } = this;
    const anchor = MAGNETIC_ANCHORS[style.magneticType];
    if (anchor === undefined || !style.magneticOutOfBounds || items.length === 0) return super.limits;
    const at = { x: anchor, y: anchor };
    const ends = [items[0], items[items.length - 1]].map((item) => this.offsetFor(item, at, at)[axis]);
    return { ...super.limits, [axis]: { min: Math.min(...ends), max: Math.max(...ends) } };
  }

  /** The offset that puts an anchor of an item nearest to an anchor of the view. */
  offsetOfItem(index: number, viewAnchor: Point, itemAnchor: Point): Point | undefined {
    this.layOut();
    const item: Widget | undefined = this._items[index];
    return item && this.scroller.confine(this.offsetFor(item, viewAnchor, itemAnchor));
  }

  private offsetFor(item: Widget, viewAnchor: Point, itemAnchor: Point): Point {
    const { x, y } = anchorPointOf(item, itemAnchor);
    return { x: this.width * viewAnchor.x - x, y: this.height * viewAnchor.y - y };
  }

  /** The item whose anchor is nearest, along the list, to a point of the content's space. */
  itemNear(point: Point, itemAnchor: Point): Widget | undefined {
    this.layOut();
    const { items, axis } = this;
    const lead = (index: number): number =>
      (anchorPointOf(items[index], itemAnchor)[axis] - point[axis]) * (axis === 'x' ? 1 : -1);
    let [low, high] = [0, items.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lead(middle) < 0) low = middle;
      else high = middle;
    }
    return high < 0 ? undefined : items[Math.abs(lead(low)) <= Math.abs(lead(high)) ? low : high];
  }

  /** The item nearest to an anchor of the view, once the content has moved a further `ahead`. */
  itemInView(viewAnchor: Point, itemAnchor: Point, ahead = ZERO): Widget | undefined {
    this.layOut();
    const { x, y } = this.content;
    return this.itemNear(
      { x: this.width * viewAnchor.x - x - ahead.x, y: this.height * viewAnchor.y - y - ahead.y },
      itemAnchor,
    );
  }

  private magneticAnchor(heading: number): Point | undefined {
    const { magneticType } = this.style;
    const atRest = this.axis === 'x' ? 0 : 1;
    const anchor =
      magneticType === 'bothEnds' ? (heading === 0 ? atRest : Number(heading < 0)) : MAGNETIC_ANCHORS[magneticType];
    return anchor === undefined ? undefined : { x: anchor, y: anchor };
  }

  snapTarget(velocity: Point): Point | undefined {
    const anchor = this.magneticAnchor(velocity[this.axis]);
    const item = anchor && this.itemInView(anchor, anchor, { x: velocity.x / FRICTION, y: velocity.y / FRICTION });
    return anchor && item && this.offsetFor(item, anchor, anchor);
  }

  stepTarget(direction: number): Point | undefined {
    const anchor = this.magneticAnchor(0);
    const item = anchor && this.itemInView(anchor, anchor);
    if (!anchor || !item) return undefined;
    return this.offsetFor(
      this._items[clamp(this._items.indexOf(item) + direction, 0, this._items.length - 1)],
      anchor,
      anchor,
    );
  }

  protected override descendantTouched(phase: TouchPhase, sender: Widget): void {
    if (!this.touchEnabled || (phase !== 'began' && phase !== 'ended')) return;
    this.selected = this._items.find((item) => item === sender || sender.isInside(item));
    if (this.selected) this.onSelect?.(this, phase);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    const { style, scrollSeconds, onSelect } = model;
    Object.assign(this, { style, scrollSeconds, onSelect, model: model.model });
  }

  protected override copyChildren(model: this): void {
    for (const item of model._items) this.addChild(item.clone());
    this.onScroll = model.onScroll;
  }

  protected override dispose(): void {
    this.model = undefined;
    this._items = [];
    super.dispose();
  }
}
