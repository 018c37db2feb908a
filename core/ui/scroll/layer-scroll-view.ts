import { ActionManager } from '../../actions/action-manager.ts';
import type { Action } from '../../actions/action.ts';
import { CallFunc } from '../../actions/call-func.ts';
import { Sequence } from '../../actions/sequence.ts';
import { MoveTo } from '../../actions/move.ts';
import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import { TouchListener } from '../../events/listeners.ts';
import { clamp, lerp, type Point, type Rect, type Size } from '../../math/geometry.ts';
import { swapRef } from '../../ref.ts';
import { Dirty } from '../../scene/dirty.ts';
import { Layer } from '../../scene/layer.ts';
import type { Node } from '../../scene/node.ts';
import type { Task } from '../../time/scheduler.ts';
import { type ClippingContainer, containsPoint, isClippedAt } from '../hit-test.ts';
import { keepAlive } from '../keep-alive.ts';
import { everyFrame, tween } from '../tween.ts';
import { enableWheelScrolling, type WheelTarget } from './mouse-wheel.ts';
import {
  AXES,
  type Axis,
  type Direction,
  flatten,
  FRAME_SECONDS,
  isDrag,
  lengthOf,
  minus,
  plus,
  times,
  ZERO,
} from './scrolling.ts';

/** How long a bounce takes, and any change that is `animated`. */
export const ANIMATION_SECONDS = 0.15;
/** Past an end, content follows the finger by this much. */
const RESISTANCE = 0.35;
/** The share of its speed that gliding content keeps in each frame. */
const DECELERATION = 0.95;
/** How far past an end content glides, as a share of the view. */
const OVERSHOOT = 0.2;

/** The scroll view that is no widget: a window on any node, which two fingers can zoom. Its size is the window's. */
export class LayerScrollView extends Layer implements WheelTarget, ClippingContainer {
  onScroll: ((view: LayerScrollView) => void) | undefined = undefined;
  onZoom: ((view: LayerScrollView) => void) | undefined = undefined;
  minZoom = 1;
  maxZoom = 1;
  bounces = true;
  /** Whether one finger is down. */
  held = false;
  /** Whether that finger has moved far enough to be dragging. */
  touchMoved = false;
  protected fingers: Touch[] = [];
  protected _direction: Direction = 'both';

  private readonly listener = new TouchListener({
    began: (touch) => this.touchBegan(touch),
    moved: (touch) => keepAlive(this).touchMove(touch),
    ended: (touch) => keepAlive(this).touchEnded(touch, true),
    cancelled: (touch) => keepAlive(this).touchEnded(touch, false),
  });
  /** Retained apart from being a child, so that it outlives a script's `removeFromParent`. */
  private container!: Node;
  /** In the view's space: where the finger was when the content last followed it, or the middle of two fingers. */
  private touchPoint = ZERO;
  /** Between two fingers when they came down, in the content's space; 0 for one finger. */
  private gap = 0;
  /** The content's last move, in points a frame. */
  private speed = ZERO;
  private animation: { readonly action: Action; readonly to: Point; readonly reports: Task } | undefined = undefined;
  private gliding: Task | undefined = undefined;
  private zooming: Task | undefined = undefined;

  constructor(engine: Engine, size: Size) {
    super(engine);
    this.size = size;
    this.content = new Layer(engine);
    this.clips = this.swallowsTouches = true;
    engine.dispatcher.add(this.listener, this);
    enableWheelScrolling(this);
  }

  get content(): Node {
    return this.container;
  }
  set content(content: Node) {
    const previous = this.container as Node | undefined;
    if (content === previous) return;
    super.addChild(content);
    content.ignoresAnchor = false;
    content.setAnchor(0, 0);
    this.container = swapRef(previous, content);
    if (previous) super.removeChild(previous);
  }

  get direction(): Direction {
    return this._direction;
  }
  set direction(direction: Direction) {
    if (direction === this._direction) return;
    this._direction = direction;
    this.directionChanged();
  }

  protected directionChanged(): void {}

  /** Sets the window's size. */
  resizeView(size: Size): void {
    this.size = size;
  }

  get clips(): boolean {
    return this.isGroup;
  }
  set clips(clips: boolean) {
    this.isGroup = clips;
    this.invalidate(Dirty.Appearance);
  }

  /** Turning it off cancels the touches that are down, and turning it on has it swallow them again. */
  get touchEnabled(): boolean {
    return this.listener.enabled;
  }
  set touchEnabled(enabled: boolean) {
    this.listener.enabled = enabled;
    if (enabled) this.swallowsTouches = true;
    else this.dropFingers();
  }

  get swallowsTouches(): boolean {
    return this.listener.swallows;
  }
  set swallowsTouches(swallows: boolean) {
    this.listener.swallows = swallows;
  }

  /** The position of the content. */
  get offset(): Point {
    return { x: this.container.x, y: this.container.y };
  }

  /** The offset at which the content's lower left corner meets the view's. */
  get maxOffset(): Point {
    const { anchorInPoints: anchor, scaleX, scaleY, ignoresAnchor } = this.container;
    return ignoresAnchor ? ZERO : { x: anchor.x * scaleX, y: anchor.y * scaleY };
  }

  /** The offset at which their upper right corners meet. */
  get minOffset(): Point {
    const [{ width, height, scaleX, scaleY }, { x, y }] = [this.container, this.maxOffset];
    return { x: x + this.width - width * scaleX, y: y + this.height - height * scaleY };
  }

  private get axes(): readonly Axis[] {
    return AXES.filter(
      (axis) => this._direction === 'both' || this._direction === (axis === 'x' ? 'horizontal' : 'vertical'),
    );
  }

  /** A view that bounces may be put past its ends, and stays there. */
  jumpTo(offset: Point): void {
    const { minOffset: min, maxOffset: max, bounces } = keepAlive(this);
    const [x, y] = AXES.map((axis) =>
      bounces && Number.isFinite(offset[axis])
        ? offset[axis]
        : Math.max(min[axis], Math.min(max[axis], offset[axis] || 0)),
    );
    // Adding zero turns -0, which Lua would print as such, into 0.
    this.container.setPosition(x + 0, y + 0);
    this.contentMoved();
  }

  /** As in Cocos, this is an action of the content, which a script can stop there. */
  scrollTo(to: Point, seconds: number): void {
    if (!Number.isFinite(to.x + to.y)) return this.jumpTo(to);
    this.stopAnimation();
    const reports = everyFrame(this, () => (this.held || action.dead ? reports.cancel() : this.contentMoved()));
    const finish = (): void => {
      reports.cancel();
      if (!this.dead) this.contentMoved();
    };
    const action = new Sequence([new MoveTo(seconds, to), new CallFunc(finish)]);
    this.animation = { action, to, reports };
    this.engine.service(ActionManager).run(this.container, action);
  }

  stopAnimation(): void {
    const { animation } = this;
    if (!animation) return;
    this.animation = undefined;
    animation.reports.cancel();
    if (!animation.action.dead) this.engine.service(ActionManager).stop(animation.action);
    this.contentMoved();
  }

  contentMoved(): void {
    this.onScroll?.(keepAlive(this));
  }

  /** The nearest offset within the ends. Content that is smaller than the view rests at its upper left. */
  private limit(offset: Point): Point {
    const { minOffset: min, maxOffset: max, axes } = this;
    return {
      x: axes.includes('x') ? Math.min(Math.max(offset.x, min.x), max.x) : offset.x,
      y: axes.includes('y') ? Math.max(Math.min(offset.y, max.y), min.y) : offset.y,
    };
  }

  /** One frame of Cocos's deceleration, or the share of one that `seconds` is. */
  private glide(seconds: number): void {
    if (this.held) return this.gliding?.cancel();
    const kept = DECELERATION ** (seconds / FRAME_SECONDS);
    const to = plus(this.offset, times(this.speed, (1 - kept) / (1 - DECELERATION)));
    this.speed = times(this.speed, kept);
    this.jumpTo(to);
    const { minOffset: min, maxOffset: max, speed, offset } = this;
    const margin = times({ x: this.width, y: this.height }, this.bounces ? OVERSHOOT : 0);
    const isPast = this.axes.some(
      (axis) => to[axis] >= max[axis] + margin[axis] || to[axis] <= min[axis] - margin[axis],
    );
    if (!isPast && Math.max(Math.abs(speed.x), Math.abs(speed.y)) > 1) return;
    this.gliding?.cancel();
    const rest = this.limit(offset);
    if (rest.x !== offset.x || rest.y !== offset.y) this.scrollTo(rest, ANIMATION_SECONDS);
  }

  turnWheel(by: Point): boolean {
    const heading = this.animation && !this.animation.action.dead ? this.animation.to : undefined;
    const to = this.limit(plus(heading ?? this.offset, by));
    if (!heading && lengthOf(minus(to, this.offset)) < 1e-3) return false;
    this.gliding?.cancel();
    this.scrollTo(to, ANIMATION_SECONDS);
    return true;
  }

  get zoom(): number {
    return this.container.scaleX;
  }

  /** Zooms about the middle of the view, or of two fingers. */
  zoomTo(scale: number, seconds = 0): void {
    const from = this.zoom;
    this.zooming?.cancel();
    this.zooming = tween(this, seconds, (done) => this.setZoom(lerp(from, scale, done)));
  }

  private setZoom(wanted: number): void {
    const { container, zoom } = keepAlive(this);
    const scale = clamp(wanted, this.minZoom, this.maxZoom);
    if (wanted === zoom || !(scale / zoom > 0 && Number.isFinite(scale / zoom))) return;
    const pivot = this.gap > 0 ? this.touchPoint : { x: this.width / 2, y: this.height / 2 };
    const fixed = container.ignoresAnchor ? container.anchorInPoints : ZERO;
    const [x, y] = AXES.map((axis) => lerp(pivot[axis], container[axis] + fixed[axis], scale / zoom) - fixed[axis]);
    container.setScale(scale);
    this.onZoom?.(this);
    this.jumpTo({ x, y });
  }

  /** Whether a child of the content is in the view, or touches its edge. */
  isInView(child: Node): boolean {
    const { x, y, width, height } = this.container.toParentTransform().bounds(child.boundingBox);
    return x <= this.width && y <= this.height && x + width >= 0 && y + height >= 0;
  }

  isReachableAt(point: Point): boolean {
    return this.shown && containsPoint(this, point) && !isClippedAt(this, point);
  }

  private fingerGap(): number {
    const [a, b] = this.fingers.map(({ location }) => this.container.fromWorld(location));
    return lengthOf(minus(a, b));
  }

  protected touchBegan(touch: Touch): boolean {
    // The end of an earlier touch with this id may have been missed.
    if (this.fingers.some(({ id }) => id === touch.id)) this.dropFingers();
    if (this.fingers.length >= 2 || this.touchMoved || !this.isReachableAt(touch.location)) return false;
    const [first] = (this.fingers = [...this.fingers, touch]);
    this.held = first === touch;
    this.touchPoint = this.fromWorld(times(plus(first.location, touch.location), 0.5));
    this.gap = this.held ? 0 : this.fingerGap();
    this.speed = ZERO;
    return true;
  }

  protected touchMove(touch: Touch): void {
    if (!this.visible || !this.fingers.includes(touch)) return;
    if (this.fingers.length === 2) return this.setZoom((this.zoom * this.fingerGap()) / this.gap);
    const point = this.fromWorld(touch.location);
    const move = flatten(minus(point, this.touchPoint), this._direction);
    if (!this.held || (!this.touchMoved && !isDrag(this, move))) return;
    const { offset, minOffset: min, maxOffset: max } = this;
    const [x, y] = AXES.map(
      (axis) => move[axis] * (offset[axis] >= min[axis] && offset[axis] <= max[axis] ? 1 : RESISTANCE),
    );
    this.speed = this.touchMoved ? { x, y } : ZERO;
    this.touchPoint = point;
    this.touchMoved = true;
    this.jumpTo(plus(offset, this.speed));
  }

  /** @param lifted False when the touch was cancelled. */
  protected touchEnded(touch: Touch, lifted: boolean): void {
    if (!this.fingers.includes(touch)) return;
    const glides = this.fingers.length === 1 && this.touchMoved;
    this.fingers = this.fingers.filter((finger) => finger !== touch);
    if (this.fingers.length === 0) this.held = this.touchMoved = false;
    this.gap = 0;
    if (!lifted) this.speed = ZERO;
    if (glides && this.gliding?.cancelled !== false) this.gliding = everyFrame(this, (seconds) => this.glide(seconds));
  }

  protected dropFingers(): void {
    this.fingers = [];
    this.held = this.touchMoved = false;
    this.gap = 0;
  }

  override exit(): void {
    this.dropFingers();
    super.exit();
  }

  override get groupClip(): Rect {
    return this.ownRect;
  }

  override addChild(child: Node, localZ?: number): void {
    if (child === this.container) super.addChild(child, localZ);
    else this.container.addChild(child, localZ);
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    if (child.parent === this) super.removeChild(child, cleanup);
    else this.container.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup?: boolean): void {
    this.container.removeAllChildren(cleanup);
  }

  protected override dispose(): void {
    super.dispose();
    this.container.release('its scroll view was destroyed');
  }
}
