import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import { clamp, type Edges, type Point } from '../../math/geometry.ts';
import { swapRef } from '../../ref.ts';
import type { Node } from '../../scene/node.ts';
import { keepAlive } from '../keep-alive.ts';
import { type Gravity, LinearLayoutParameter, type Margin, NO_MARGIN } from '../layout/layout-parameter.ts';
import { Widget } from '../widget.ts';
import { ScrollView } from './scroll-view.ts';
import { type Direction, flatten, lengthOf, minus, plus, ZERO } from './scrolling.ts';

export const CENTER_ANCHOR: Point = Object.freeze({ x: 0.5, y: 0.5 });

/** The point of an item that comes to rest on the same point of the view. In the order of Cocos's numbers. */
const MAGNETIC_ANCHORS = {
  none: ZERO,
  center: CENTER_ANCHOR,
  bothEnds: { x: 0, y: 1 },
  left: { x: 0, y: 0.5 },
  right: { x: 1, y: 0.5 },
  top: { x: 0.5, y: 1 },
  bottom: { x: 0.5, y: 0 },
} as const;
export type MagneticType = keyof typeof MAGNETIC_ANCHORS;
export const MAGNETIC_TYPES = Object.keys(MAGNETIC_ANCHORS) as MagneticType[];

export interface ListStyle {
  readonly gravity: Gravity;
  /** Between items. */
  readonly gap: number;
  readonly padding: Margin;
}

const GRAVITIES_ACROSS: Partial<Record<Direction, readonly Gravity[]>> = {
  vertical: ['left', 'right', 'centerHorizontal'],
  horizontal: ['top', 'bottom', 'centerVertical'],
};

/** The point of an item at an anchor, which is given as fractions of its unscaled size. */
function anchorPointOf({ boundingBox: box, width, height }: Widget, anchor: Point): Point {
  return { x: box.x + width * anchor.x, y: box.y + height * anchor.y };
}

/** A scroll view that lines its widgets up. As in Cocos, each new layout takes it back to its start. */
export class ListView extends ScrollView {
  onSelect: ((list: ListView, phase: 'began' | 'ended') => void) | undefined = undefined;
  /** -1 for none. */
  selectedIndex = -1;
  /** How long scrolling to an item takes, unless a caller says otherwise. */
  scrollSeconds = 1;
  /** Whether the first and the last item can reach the magnetic position, although that leaves part of the view empty. */
  magneticOutOfBounds = true;
  style: ListStyle = { gravity: 'centerVertical', gap: 0, padding: NO_MARGIN };
  protected itemsNeedLayout = true;
  private _magneticType: MagneticType = 'none';
  /** The list owns them. One that is removed from its parent, and not from the list, stays among them. */
  private _items: Widget[] = [];
  private _model: Widget | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.direction = 'vertical';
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

  override get direction(): Direction {
    return super.direction;
  }
  override set direction(direction: Direction) {
    if (direction === 'vertical' || direction === 'horizontal') this.layoutType = direction;
    super.direction = direction;
  }

  get magneticType(): MagneticType {
    return this._magneticType;
  }
  set magneticType(type: MagneticType) {
    this._magneticType = type;
    this.snap();
  }

  restyle(change: Partial<ListStyle>): void {
    const before = JSON.stringify(this.style);
    this.style = { ...this.style, ...change };
    if (JSON.stringify(this.style) !== before) this.requestLayout();
  }

  /** @param laysOut False leaves the list as long as it was, as `addChild` does in Cocos. */
  insert(item: Widget, index = this._items.length, laysOut = true): void {
    if (!(index >= 0 && index <= this._items.length)) {
      throw new RangeError(`cannot insert at ${index} in a list of ${this._items.length} items`);
    }
    // The item is listed before its `enter` handler runs.
    this._items.splice(index, 0, item.retain());
    try {
      if (laysOut && !item.parent) this.prepareItem(item, index);
      this.content.addChild(item);
    } catch (refusal) {
      this.engine.pool.hold(this._items.splice(index, 1)[0]).release();
      throw refusal;
    }
    if (this.selectedIndex >= index) this.selectedIndex++;
    if (laysOut) this.requestLayout();
  }

  /** Inserts a clone of the model. */
  insertDefault(index?: number): void {
    if (!this._model) return this.engine.warn('a list has no default item until setItemModel gives it one');
    this.insert(this.engine.pool.hold(this._model.clone()), index);
  }

  /** Does nothing if there is no such item. So do `select`, `jumpToItem` and `scrollToItem`. */
  removeItem(index: number, cleanup?: boolean): void {
    if (!(index in this._items)) return;
    const [item] = this._items.splice(index, 1);
    if (this.selectedIndex >= index) this.selectedIndex = this.selectedIndex > index ? this.selectedIndex - 1 : -1;
    this.requestLayout();
    super.removeChild(item, cleanup);
    item.release('it was removed from its list');
  }

  override addChild(child: Node, localZ?: number): void {
    if (!(child instanceof Widget)) return super.addChild(child, localZ);
    if (localZ !== undefined && !child.parent) child.localZ = localZ;
    this.insert(child, undefined, false);
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    const index = this._items.lastIndexOf(child as Widget);
    if (index >= 0) this.removeItem(index, cleanup);
    else super.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup?: boolean): void {
    const items = this._items.splice(0);
    this.selectedIndex = -1;
    super.removeAllChildren(cleanup);
    for (const item of items) item.release('it was removed from its list');
  }

  /** Calls `onSelect`, as a tap does. */
  select(index: number): void {
    if (!(index in this._items)) return;
    this.selectedIndex = index;
    this.onSelect?.(this, 'ended');
  }

  override requestLayout(): void {
    this.itemsNeedLayout = true;
    super.requestLayout();
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    this.requestLayout();
  }

  /** Gives an item the gravity and the margins of its place. */
  protected prepareItem(item: Widget, index: number): void {
    const { direction, style } = this;
    const { gravity, gap, padding } = style;
    const own = item.layoutParameter;
    const parameter = own instanceof LinearLayoutParameter ? own : (item.layoutParameter = new LinearLayoutParameter());
    if (GRAVITIES_ACROSS[direction]?.includes(gravity)) parameter.gravity = gravity;
    const { left, top, right, bottom } = padding;
    if (direction === 'vertical') parameter.margin = { left, top: index > 0 ? gap : top, right, bottom: 0 };
    if (direction === 'horizontal') parameter.margin = { left: index > 0 ? gap : left, top, right: 0, bottom };
  }

  protected override updateLayout(): void {
    if (!this.itemsNeedLayout) return;
    const { items, direction, width, height } = keepAlive(this);
    const { gap, padding } = this.style;
    items.forEach((item, index) => {
      item.localZ = index;
      this.prepareItem(item, index);
    });
    const side = direction === 'vertical' ? 'height' : 'width';
    const ends = direction === 'vertical' ? padding.top + padding.bottom : padding.left + padding.right;
    const length = items.length > 0 ? items.reduce((sum, item) => sum + gap + item[side], ends - gap) : 0;
    // What the callback of the move changes is laid out in the next frame.
    this.itemsNeedLayout = false;
    if (direction in GRAVITIES_ACROSS) this.innerSize = { width, height, [side]: length };
    this.content.requestLayout();
    this.content.layOut();
  }

  override jumpToPercent(percent: Partial<Point>): void {
    this.layOut();
    super.jumpToPercent(percent);
  }

  jumpToItem(index: number, viewAnchor = CENTER_ANCHOR, itemAnchor = CENTER_ANCHOR): void {
    const item: Widget | undefined = this._items[index];
    if (!item) return;
    this.layOut();
    const offset = this.offsetOf(item, viewAnchor, itemAnchor);
    this.jumpTo(this.bounces ? offset : plus(offset, this.overshoot(minus(offset, this.offset))));
  }

  /** @param seconds Below zero for `scrollSeconds`. */
  scrollToItem(index: number, viewAnchor = CENTER_ANCHOR, itemAnchor = CENTER_ANCHOR, seconds = -1): void {
    const item: Widget | undefined = this._items[index];
    if (item) this.scrollTo(this.offsetOf(item, viewAnchor, itemAnchor), seconds >= 0 ? seconds : this.scrollSeconds);
  }

  /** The offset that puts an anchor of an item on an anchor of the view. */
  protected offsetOf(item: Widget, viewAnchor: Point, itemAnchor: Point): Point {
    return minus({ x: this.width * viewAnchor.x, y: this.height * viewAnchor.y }, anchorPointOf(item, itemAnchor));
  }

  /** The item whose anchor is nearest to a point of the content's space, found by halving as in Cocos; -1 for none. */
  indexNear(point: Point, itemAnchor: Point): number {
    const distance = (index: number): number => lengthOf(minus(point, anchorPointOf(this._items[index], itemAnchor)));
    let [low, high] = [0, this._items.length - 1];
    while (high > low) {
      const [middle, lowIsNearer] = [(low + high) >> 1, distance(low) <= distance(high)];
      if (lowIsNearer) high = middle;
      else low = middle > low ? middle : high;
    }
    return high;
  }

  /** The item nearest to an anchor of the view, once the content has moved a further `ahead`. */
  indexInView(viewAnchor: Point, itemAnchor: Point, ahead = ZERO): number {
    const inView = { x: this.width * viewAnchor.x, y: this.height * viewAnchor.y };
    return this.indexNear(minus(inView, plus(this.offset, ahead)), itemAnchor);
  }

  protected override get bounds(): Edges {
    const { items, width, height, _magneticType: type } = this;
    if (!this.magneticOutOfBounds || items.length === 0 || type === 'none' || type === 'bothEnds') return super.bounds;
    const before = type === 'center' ? 0.5 : Number(type === 'right' || type === 'bottom');
    const [first, last] = [items[0], items[items.length - 1]];
    return {
      left: (width - first.width) * before,
      top: height - (height - first.height) * before,
      right: width - (width - last.width) * (1 - before),
      bottom: (height - last.height) * (1 - before),
    };
  }

  /** Scrolls the nearest item to the magnetic position. */
  protected snap(): void {
    const anchor = MAGNETIC_ANCHORS[this._magneticType];
    if (this._magneticType !== 'none') this.scrollToItem(this.indexInView(anchor, anchor), anchor, anchor);
  }

  protected override glide(by: Point, velocity: Point): void {
    const along = flatten(by, this.direction);
    let type = this._magneticType;
    if (type === 'none' || this._items.length === 0 || lengthOf(this.overshoot(along)) > 0)
      return super.glide(by, velocity);
    if (type === 'bothEnds')
      type = this.direction === 'horizontal' ? (by.x > 0 ? 'left' : 'right') : by.y > 0 ? 'bottom' : 'top';
    const anchor = MAGNETIC_ANCHORS[type];
    const item = this._items[this.indexInView(anchor, anchor, along)];
    super.glide(minus(this.offsetOf(item, anchor, anchor), this.offset), velocity);
  }

  protected override lift(touch: Touch): void {
    super.lift(touch);
    this.settle();
  }

  /** Called when a finger has lifted. */
  protected settle(): void {
    if (!this.autoScrolling) this.snap();
  }

  /** A magnetic list moves by one item. A touchpad sends a stream of small turns, which should not each count. */
  override turnWheel(by: Point): boolean {
    if (this._magneticType === 'none') return super.turnWheel(by);
    if (this.autoScrolling) return true;
    const anchor = MAGNETIC_ANCHORS[this._magneticType];
    const from = this.indexInView(anchor, anchor);
    const to = clamp(from + Math.sign(by.y - by.x), 0, this._items.length - 1);
    if (to !== from) this.scrollToItem(to, anchor, anchor);
    return to !== from;
  }

  override interceptTouch(phase: TouchPhase, sender: Widget, touch: Touch): void {
    super.interceptTouch(phase, sender, touch);
    if (!this.touchEnabled || phase === 'moved') return;
    let item: Node | undefined = sender;
    while (item && item.parent !== this.content) item = item.parent;
    if (item) this.selectedIndex = this._items.indexOf(item as Widget);
    if (sender.highlighted) this.onSelect?.(keepAlive(this), phase === 'began' ? 'began' : 'ended');
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    const { style, scrollSeconds, onSelect, _magneticType, magneticOutOfBounds } = model;
    Object.assign(this, { style, scrollSeconds, onSelect, _magneticType, magneticOutOfBounds, model: model.model });
  }

  protected override copyChildren(model: this): void {
    for (const item of model._items) this.insert(item.clone());
    this.onScroll = model.onScroll;
  }

  protected override dispose(): void {
    this.model = undefined;
    super.dispose();
    for (const item of this._items.splice(0)) item.release('its list was destroyed');
  }
}
