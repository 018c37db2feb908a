import type { Engine } from '../../engine.ts';
import type { TouchPhase } from '../../events/events.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { swapRef } from '../../ref.ts';
import type { Node } from '../../scene/node.ts';
import { arrangeInLine } from '../layout/arrange.ts';
import { type Gravity, type Margin, NO_MARGIN } from '../layout/parameters.ts';
import { Widget } from '../widget.ts';
import { FRICTION } from './physics.ts';
import { ScrollView } from './scroll-view.ts';
import { type Axis, type Limits, STILL } from './scroller.ts';

/** Where in the view an item comes to rest. `bothEnds` is the edge that the list was moving towards. */
export const MAGNETS = ['none', 'center', 'bothEnds', 'left', 'right', 'top', 'bottom'] as const;
export type Magnet = (typeof MAGNETS)[number];

export interface ListStyle {
  readonly gravity: Gravity;
  /** Between items. */
  readonly gap: number;
  readonly padding: Margin;
  readonly magnet: Magnet;
  /** Whether the first and the last item can reach the magnet, although that leaves part of the view empty. */
  readonly magnetPassesEnds: boolean;
}

export const MIDDLE: Point = Object.freeze({ x: 0.5, y: 0.5 });
const MAGNET_SPOTS: Partial<Record<Magnet, number>> = { center: 0.5, left: 0, right: 1, top: 1, bottom: 0 };

/** A spot is a point given as fractions of a size. */
function spotOf({ boundingBox: box }: Widget, spot: Point): Point {
  return { x: box.x + box.width * spot.x, y: box.y + box.height * spot.y };
}

/** A scroll view that lines its widgets up. Adding, removing or resizing one keeps the list where it is scrolled to. */
export class ListView extends ScrollView {
  onSelect: ((list: ListView, phase: 'began' | 'ended') => void) | undefined = undefined;
  selected: Widget | undefined = undefined;
  /** How long scrolling to an item takes, unless a caller says otherwise. */
  scrollSeconds = 1;
  style: ListStyle = { gravity: 'centerVertical', gap: 0, padding: NO_MARGIN, magnet: 'none', magnetPassesEnds: true };
  protected layingOut = false;
  /** The offset that showed the top at the last layout. */
  private topOffset = 0;
  private rewinds = false;
  private rows: Widget[] = [];
  private template: Widget | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.content.onRequest = () => this.requestLayout();
    this.content.onRemoval = () => {
      this.rows = this.rows.filter((item) => item.parent === this.content);
      if (this.selected?.parent !== this.content) this.selected = undefined;
      this.requestLayout();
    };
  }

  get items(): readonly Widget[] {
    return this.rows;
  }

  /** What default items are cloned from. */
  get model(): Widget | undefined {
    return this.template;
  }
  set model(model: Widget | undefined) {
    if (model && (model === this || this.isInside(model))) throw new Error("a list's model cannot contain the list");
    this.template = swapRef(this.template, model);
  }

  protected get axis(): Axis {
    return this.direction === 'horizontal' ? 'x' : 'y';
  }

  restyle(change: Partial<ListStyle>): void {
    this.style = { ...this.style, ...change };
    this.requestLayout();
  }

  insert(item: Widget, index: number): void {
    if (!(index >= 0 && index <= this.rows.length)) {
      throw new RangeError(`cannot insert at ${index} in a list of ${this.rows.length} items`);
    }
    // The item is listed before its `enter` handler runs.
    this.rows.splice(index, 0, item);
    try {
      this.content.addChild(item);
    } catch (refusal) {
      this.rows.splice(index, 1);
      throw refusal;
    }
  }

  override addChild(child: Node, localZ?: number): void {
    if (child instanceof Widget) this.insert(child, this.rows.length);
    else super.addChild(child, localZ);
  }

  /** Goes back to the start, too, at the next layout: a script that is refilling the list must not hear of it yet. */
  override removeAllChildren(cleanup?: boolean): void {
    this.scroller.letGo();
    this.scroller.stop();
    super.removeAllChildren(cleanup);
    this.rewinds = true;
    this.requestLayout();
  }

  protected override fitContent(): void {
    this.requestLayout();
  }

  protected override refresh(): void {
    const { content, scroller } = this;
    const [x, fromTop] = this.rewinds ? [0, 0] : [content.x, content.y - this.topOffset];
    this.rewinds = false;
    this.arrangeItems();
    this.stale = false;
    this.topOffset = this.height - content.height;
    this.layingOut = true;
    scroller.rebase(this.axis === 'y' ? { x: 0, y: this.topOffset + fromTop } : { x, y: 0 });
    this.layingOut = false;
    if (this.style.magnet !== 'none' && !scroller.held && !scroller.moving) this.align();
  }

  private arrangeItems(): void {
    const { content, rows, width, height } = this;
    const { gap, padding, gravity } = this.style;
    const upright = this.axis === 'y';
    const ends = upright ? padding.top + padding.bottom : padding.left + padding.right;
    const length = rows.reduce((sum, item) => sum + gap + item.boundingBox[upright ? 'height' : 'width'], ends - gap);
    content.setSize(upright ? width : Math.max(width, length), upright ? Math.max(height, length) : height);

    // Gravity works in the room that the padding leaves, which the margins then move into place.
    const room = upright
      ? { width: width - padding.left - padding.right, height: content.height }
      : { width: content.width, height: height - padding.top - padding.bottom };
    const first = { ...NO_MARGIN, left: padding.left, top: upright ? padding.top : -padding.bottom };
    const others = upright ? { ...first, top: gap } : { ...first, left: gap };
    arrangeInLine(rows, room, upright ? 'vertical' : 'horizontal', (_, i) => ({ gravity, margin: i ? others : first }));
    rows.forEach((item, i) => (item.localZ = i));
  }

  /** Brings a list that is at rest to its magnet. */
  protected align(): void {
    this.scroller.settle();
  }

  override get limits(): Limits {
    const { rows, axis, style } = this;
    const spot = MAGNET_SPOTS[style.magnet];
    if (spot === undefined || !style.magnetPassesEnds || rows.length === 0) return super.limits;
    const at = { x: spot, y: spot };
    const ends = [rows[0], rows[rows.length - 1]].map((item) => this.offsetFor(item, at, at)[axis]);
    return { ...super.limits, [axis]: { min: Math.min(...ends), max: Math.max(...ends) } };
  }

  /** The offset that puts a spot of an item nearest to a spot of the view. */
  offsetOfItem(index: number, inView: Point, inItem: Point): Point | undefined {
    this.layOut();
    const item: Widget | undefined = this.rows[index];
    return item && this.scroller.confine(this.offsetFor(item, inView, inItem));
  }

  private offsetFor(item: Widget, inView: Point, inItem: Point): Point {
    const { x, y } = spotOf(item, inItem);
    return { x: this.width * inView.x - x, y: this.height * inView.y - y };
  }

  /** The item whose spot is nearest, along the list, to a point of the content's space. */
  itemNear(point: Point, inItem: Point): Widget | undefined {
    this.layOut();
    const { rows, axis } = this;
    const lead = (index: number): number => (spotOf(rows[index], inItem)[axis] - point[axis]) * (axis === 'x' ? 1 : -1);
    let [low, high] = [0, rows.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lead(middle) < 0) low = middle;
      else high = middle;
    }
    return high < 0 ? undefined : rows[Math.abs(lead(low)) <= Math.abs(lead(high)) ? low : high];
  }

  /** The item nearest to a spot of the view, once the content has moved a further `ahead`. */
  itemInView(inView: Point, inItem: Point, ahead = STILL): Widget | undefined {
    this.layOut();
    const { x, y } = this.content;
    return this.itemNear({ x: this.width * inView.x - x - ahead.x, y: this.height * inView.y - y - ahead.y }, inItem);
  }

  private magnetSpot(heading: number): Point | undefined {
    const { magnet } = this.style;
    const atRest = this.axis === 'x' ? 0 : 1;
    const spot = magnet === 'bothEnds' ? (heading === 0 ? atRest : Number(heading < 0)) : MAGNET_SPOTS[magnet];
    return spot === undefined ? undefined : { x: spot, y: spot };
  }

  snapTarget(velocity: Point): Point | undefined {
    const spot = this.magnetSpot(velocity[this.axis]);
    const item = spot && this.itemInView(spot, spot, { x: velocity.x / FRICTION, y: velocity.y / FRICTION });
    return spot && item && this.offsetFor(item, spot, spot);
  }

  stepTarget(direction: number): Point | undefined {
    const spot = this.magnetSpot(0);
    const item = spot && this.itemInView(spot, spot);
    if (!spot || !item) return undefined;
    return this.offsetFor(this.rows[clamp(this.rows.indexOf(item) + direction, 0, this.rows.length - 1)], spot, spot);
  }

  protected override descendantTouched(phase: TouchPhase, sender: Widget): void {
    if (!this.touchEnabled || (phase !== 'began' && phase !== 'ended')) return;
    this.selected = this.rows.find((item) => item === sender || sender.isInside(item));
    if (this.selected) this.onSelect?.(this, phase);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    const { style, scrollSeconds, onSelect } = model;
    Object.assign(this, { style, scrollSeconds, onSelect, model: model.model });
  }

  protected override copyChildren(model: this): void {
    for (const item of model.rows) this.addChild(item.clone());
    this.onScroll = model.onScroll;
  }

  protected override dispose(): void {
    this.model = undefined;
    this.rows = [];
    super.dispose();
  }
}
