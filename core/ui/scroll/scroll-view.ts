import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import { lerp, type Point, type Size } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import { GestureArena } from '../gesture-arena.ts';
import { type LayoutType, Layout } from '../layout/layout.ts';
import { ScrollBars } from './scroll-bars.ts';
import { type Direction, type Limits, Scroller, type ScrollerEvent, type Scrollable } from './scroller.ts';
import { enableWheelScrolling } from './mouse-wheel.ts';

/** The order gives the numbers that Cocos2d-x 3.17 sends. */
export const SCROLL_EVENTS = [
  'scrollToTop',
  'scrollToBottom',
  'scrollToLeft',
  'scrollToRight',
  'scrolling',
  'bounceTop',
  'bounceBottom',
  'bounceLeft',
  'bounceRight',
  'containerMoved',
  'scrollingBegan',
  'scrollingEnded',
  'autoscrollEnded',
] as const;
export type ScrollEvent = (typeof SCROLL_EVENTS)[number];

const EVENT_OF: Readonly<Record<ScrollerEvent, ScrollEvent>> = {
  dragBegan: 'scrollingBegan',
  dragged: 'scrolling',
  dragEnded: 'scrollingEnded',
  stopped: 'autoscrollEnded',
};

/** The limit of the offset at which each edge of the content shows. */
const EDGES = [
  { edge: 'Top', axis: 'y', end: 'min' },
  { edge: 'Bottom', axis: 'y', end: 'max' },
  { edge: 'Left', axis: 'x', end: 'max' },
  { edge: 'Right', axis: 'x', end: 'min' },
] as const;

/** The panel that moves, and is the real parent of a scroll view's children. */
class InnerContainer extends Layout {
  onRequest: (() => void) | undefined = undefined;
  onRemoval: (() => void) | undefined = undefined;

  override requestLayout(): void {
    super.requestLayout();
    this.onRequest?.();
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    super.removeChild(child, cleanup);
    this.onRemoval?.();
  }

  override removeAllChildren(cleanup?: boolean): void {
    super.removeAllChildren(cleanup);
    this.onRemoval?.();
  }
}

/** A window on a larger panel of widgets. */
export class ScrollView extends Layout implements Scrollable {
  onScroll: ((view: ScrollView, event: ScrollEvent) => void) | undefined = undefined;
  readonly content = new InnerContainer(this.engine);
  readonly scroller: Scroller = new Scroller(this);
  readonly bars = new ScrollBars(this.scroller);

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = this.clips = this.content.cascadesColor = this.content.cascadesOpacity = true;
    this.addProtectedChild(this.content, 1);
    this.addProtectedChild(this.bars, 2);
    enableWheelScrolling(this.scroller);
  }

  get direction(): Direction {
    return this.scroller.direction;
  }
  set direction(direction: Direction) {
    this.scroller.direction = direction;
    this.requestLayout();
  }

  get dragTarget(): Scroller | undefined {
    return this.touchEnabled ? this.scroller : undefined;
  }

  get limits(): Limits {
    const { width, height, anchorInPoints: anchor } = this.content;
    return {
      x: { min: Math.min(0, this.width - width) + anchor.x, max: anchor.x },
      y: { min: this.height - height + anchor.y, max: Math.max(0, this.height - height) + anchor.y },
    };
  }

  /** It is never less than the view's size. Setting it goes back to the upper left, as in Cocos. */
  get innerSize(): Size {
    this.layoutIfNeeded();
    return this.content.size;
  }
  set innerSize({ width, height }: Size) {
    this.content.setSize(Math.max(width, this.width), Math.max(height, this.height));
    const { x, y } = this.limits;
    this.scroller.jumpTo({ x: x.max, y: y.min });
  }

  /** How far it is scrolled from the left and from the top, each from 0 to 100. */
  get percent(): Point {
    this.layOut();
    const [{ x, y }, { offset }] = [this.limits, this.scroller];
    const share = (distance: number, range: number): number => (range > 0 ? (100 * distance) / range : 0);
    return { x: share(x.max - offset.x, x.max - x.min), y: share(offset.y - y.min, y.max - y.min) };
  }

  /** The offset at these percentages, on the axes that scroll. An absent one stays as it is. */
  private offsetAt(percent: Partial<Point>): Point {
    this.layOut();
    const [{ x, y }, { offset }] = [this.limits, this.scroller];
    return this.scroller.confine({
      x: percent.x === undefined ? offset.x : lerp(x.max, x.min, percent.x / 100),
      y: percent.y === undefined ? offset.y : lerp(y.min, y.max, percent.y / 100),
    });
  }

  jumpToPercent(percent: Partial<Point>): void {
    this.scroller.jumpTo(this.offsetAt(percent));
  }

  /** @param eased Whether it slows down towards the end. */
  scrollToPercent(percent: Partial<Point>, seconds: number, eased = true): void {
    this.scroller.animateTo(this.offsetAt(percent), seconds, eased);
  }

  /** Stops inertia or an animation, and reports that it ended. */
  stopAutoScroll(): void {
    if (!this.scroller.moving) return;
    this.scroller.stop();
    this.handleScrollerEvent('stopped');
  }

  contentMoved(from: Point): void {
    if (!this.onScroll) return;
    const { limits } = this;
    const { offset, dragging, moving, bounces } = this.scroller;
    for (const { edge, axis, end } of EDGES) {
      const [wasPast, isPast] = [from, offset].map((at) => (at[axis] - limits[axis][end]) * (end === 'max' ? 1 : -1));
      if (isPast > 0 && bounces) this.onScroll(this, `bounce${edge}`);
      const arrives = isPast >= 0 && isPast > wasPast && (dragging || (moving && wasPast < 0));
      if (arrives) this.onScroll(this, `scrollTo${edge}`);
    }
    this.onScroll(this, 'containerMoved');
  }

  handleScrollerEvent(event: ScrollerEvent): void {
    this.onScroll?.(this, EVENT_OF[event]);
  }

  /** The view's own press goes on while it is dragged, so that scripts get `ended` when the finger lifts. */
  protected override offerDrag(touch: Touch): void {
    const cancelPress = (): void => {
      if (!this.scroller.follows(touch)) this.cancelPress(touch);
    };
    this.engine.service(GestureArena).offer(touch, this, { cancelPress });
  }

  override exit(): void {
    this.scroller.releaseTouch();
    super.exit();
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    this.fitContent();
  }

  protected fitContent(): void {
    this.innerSize = this.content.size;
  }

  override get layoutType(): LayoutType {
    return this.content.layoutType;
  }
  override set layoutType(layoutType: LayoutType) {
    this.content.layoutType = layoutType;
  }

  override layOut(): void {
    super.layOut();
    this.content.layOut();
  }

  protected override updateLayout(): void {
    this.content.requestLayout();
  }

  override get children(): Node[] {
    return this.content.children;
  }

  override get childCount(): number {
    return this.content.childCount;
  }

  override findChild(matches: (child: Node) => boolean): Node | undefined {
    return this.content.findChild(matches);
  }

  override addChild(child: Node, localZ?: number): void {
    this.content.addChild(child, localZ);
  }

  /** The inner container and the bars cannot be removed: the view does not work without them. */
  override removeChild(child: Node, cleanup?: boolean): void {
    this.content.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup?: boolean): void {
    this.content.removeAllChildren(cleanup);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    const { direction, bounces, inertia } = model.scroller;
    Object.assign(this.scroller, { direction, bounces, inertia });
    this.bars.copyFrom(model.bars);
    this.content.size = model.content.size;
  }

  /** The callback is copied last, so that it is not called while the copy is built. */
  protected override copyChildren(model: this): void {
    super.copyChildren(model);
    this.onScroll = model.onScroll;
  }
}
