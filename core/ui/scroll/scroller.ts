import type { Touch } from '../../events/events.ts';
import { clamp, lerp, type Point } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import type { Task } from '../../time/scheduler.ts';
import { type DragHost, type DragTarget, TAP_SLOP } from '../gesture-arena.ts';
import { keepAlive } from '../keep-alive.ts';
import { VelocityTracker } from './velocity-tracker.ts';
import { stepInertia, dragPosition, type Range } from './inertia.ts';

export type Direction = 'none' | 'vertical' | 'horizontal' | 'both';
export type Axis = keyof Point;
export type Limits = Readonly<Record<Axis, Range>>;
export const AXES: readonly Axis[] = ['x', 'y'];

/** `dragged` follows each move of a drag; `stopped` ends inertia or an animation that nothing interrupted. */
export type ScrollerEvent = 'dragBegan' | 'dragged' | 'dragEnded' | 'stopped';

/** What a `Scroller` needs from its view. */
export interface Scrollable extends Node, DragHost {
  /** The node that moves. Its position is the offset. */
  readonly content: Node;
  readonly limits: Limits;
  /** Whether a pointer at a point of world space can reach the view. */
  isReachableAt(point: Point): boolean;
  contentMoved(from: Point): void;
  handleScrollerEvent?(event: ScrollerEvent): void;
  /** For a view that snaps: the offset to go to, now that the finger has lifted at this velocity. */
  snapTarget?(velocity: Point): Point | undefined;
  /** For a view that snaps: the next offset to rest at, towards the end (1) or the start (-1). */
  stepTarget?(direction: number): Point | undefined;
}

export const SNAP_SECONDS = 0.4;
export const ZERO: Point = Object.freeze({ x: 0, y: 0 });

const easeOut = (fraction: number): number => 1 - (1 - fraction) ** 5;

/** Moves a view's content: under a finger, gliding after it, springing back from past an end, or on request. */
export class Scroller implements DragTarget {
  direction: Direction = 'vertical';
  bounces = false;
  inertia = true;
  /** Whether the finger has moved far enough to be dragging. */
  dragging = false;

  private touch: Touch | undefined = undefined;
  /** Where the finger was when the content last followed it, in world space. */
  private finger = ZERO;
  private motion: Task | undefined = undefined;
  private animation: { readonly from: Point; readonly to: Point } | undefined = undefined;
  private readonly velocityTracker: VelocityTracker;

  constructor(readonly view: Scrollable) {
    this.velocityTracker = new VelocityTracker(view.engine);
  }

  get offset(): Point {
    return { x: this.view.content.x, y: this.view.content.y };
  }
  set offset({ x, y }: Point) {
    const from = this.offset;
    if (x === from.x && y === from.y) return;
    // Adding zero turns -0, which Lua would print as such, into 0.
    this.view.content.setPosition(x + 0, y + 0);
    keepAlive(this.view).contentMoved(from);
  }

  /** Whether a finger is down on the view. */
  get held(): boolean {
    return this.touch !== undefined;
  }

  /** Whether the content is moving by itself. */
  get moving(): boolean {
    return this.motion?.cancelled === false;
  }

  /** Where the animation in progress ends, or else where the content is. */
  get destination(): Point {
    return this.moving && this.animation ? this.animation.to : this.offset;
  }

  scrolls(axis: Axis): boolean {
    return this.direction === 'both' || this.direction === (axis === 'x' ? 'horizontal' : 'vertical');
  }

  /** The nearest offset within the limits. */
  limit(offset: Point): Point {
    const { x, y } = this.view.limits;
    return { x: clamp(offset.x || 0, x.min, x.max), y: clamp(offset.y || 0, y.min, y.max) };
  }

  /** As `limit`, but an axis that does not scroll keeps its present value. */
  confine(offset: Point): Point {
    const within = this.limit(offset);
    return this.along((axis) => within[axis]);
  }

  private along(value: (axis: Axis) => number, rest = this.offset): Point {
    return { x: this.scrolls('x') ? value('x') : rest.x, y: this.scrolls('y') ? value('y') : rest.y };
  }

  stop(): void {
    this.motion?.cancel();
    this.animation = undefined;
  }

  jumpTo(offset: Point): void {
    this.stop();
    this.offset = offset;
  }

  /**
   * Moves the content, and the animation in progress with it, to make up for a change of its size. The result is
   * within the limits, unless a finger or a bounce is going to bring it back.
   */
  rebase(offset: Point): void {
    const { animation } = this;
    const [x, y] = [offset.x - this.offset.x, offset.y - this.offset.y];
    const moved = (point: Point): Point => ({ x: point.x + x, y: point.y + y });
    if (animation) this.animation = { from: moved(animation.from), to: this.limit(moved(animation.to)) };
    const loose = this.bounces && (this.held || (this.moving && !animation));
    this.offset = loose ? offset : this.limit(offset);
  }

  /** @param eased Whether it slows down towards the end. */
  animateTo(destination: Point, seconds: number, eased = true): void {
    const start = { from: this.offset, to: destination };
    let elapsed = 0;
    this.run((delta) => {
      const { from, to } = this.animation ?? start;
      const done = seconds > 0 ? Math.min(1, (elapsed += delta) / seconds) : 1;
      const fraction = eased ? easeOut(done) : done;
      this.offset = done === 1 ? to : { x: lerp(from.x, to.x, fraction), y: lerp(from.y, to.y, fraction) };
      return done === 1;
    });
    this.animation = start;
  }

  /** Moves the content to a resting position, as when a finger lifts at this velocity. */
  settle(velocity = ZERO): void {
    const target = this.view.snapTarget?.(velocity);
    const { offset } = this;
    const end = this.confine(target ?? offset);
    const displaced = end.x !== offset.x || end.y !== offset.y;
    if (target) {
      if (displaced) this.animateTo(end, SNAP_SECONDS);
    } else if (displaced || velocity.x !== 0 || velocity.y !== 0) {
      this.startInertia(velocity);
    }
  }

  private startInertia(initial: Point): void {
    let velocity = initial;
    this.run((seconds) => {
      const { limits } = this.view;
      const [x, y] = AXES.map((axis) =>
        stepInertia({ position: this.offset[axis], velocity: velocity[axis] }, seconds, limits[axis], this.bounces),
      );
      const next = { x, y };
      velocity = this.along((axis) => next[axis].velocity, ZERO);
      this.offset = this.along((axis) => next[axis].position);
      return seconds > 0 && velocity.x === 0 && velocity.y === 0;
    });
  }

  /** Calls `advance` each frame, until it returns true or something else moves the content. */
  private run(advance: (seconds: number) => boolean): void {
    this.stop();
    const { view } = this;
    const step = (seconds: number): void => {
      if (!advance(seconds) || task.cancelled) return;
      this.stop();
      keepAlive(view).handleScrollerEvent?.('stopped');
    };
    const task = (this.motion = view.engine.scheduler.schedule(step, { target: view }));
  }

  follows(touch: Touch): boolean {
    return touch === this.touch;
  }

  /** A later finger takes over from an earlier one. */
  acceptTouch(touch: Touch): boolean {
    if (this.direction === 'none') return false;
    this.stop();
    this.velocityTracker.take();
    this.touch = touch;
    this.finger = touch.location;
    return true;
  }

  /** Of nested views, the one that scrolls the way the finger goes wins, and then one that has somewhere to go. */
  dragPriority(touch: Touch): number {
    if (touch !== this.touch || !this.view.dragTarget) return 0;
    const travel = this.travel(touch);
    const inWorld = Math.hypot(touch.location.x - this.finger.x, touch.location.y - this.finger.y);
    const useful = this.along((axis) => travel[axis], ZERO);
    if (!((Math.hypot(useful.x, useful.y) / Math.hypot(travel.x, travel.y)) * inWorld > TAP_SLOP)) return 0;
    const axis = Math.abs(travel.x) > Math.abs(travel.y) ? 'x' : 'y';
    const { min, max } = this.view.limits[axis];
    return this.scrolls(axis) ? (min < max ? 3 : 2) : 1;
  }

  private travel({ location }: Touch): Point {
    const toView = this.view.toWorldTransform().inverse();
    const [from, to] = [toView.apply(this.finger), toView.apply(location)];
    return { x: to.x - from.x, y: to.y - from.y };
  }

  drag(touch: Touch): void {
    if (touch !== this.touch) return;
    const view = keepAlive(this.view);
    if (!view.dragTarget) return this.releaseTouch();
    const travel = this.travel(touch);
    if (!Number.isFinite(travel.x + travel.y)) return;
    this.finger = touch.location;
    this.velocityTracker.record(this.along((axis) => travel[axis], ZERO));
    if (!this.dragging) {
      this.dragging = true;
      view.handleScrollerEvent?.('dragBegan');
    }
    const { limits } = view;
    this.jumpTo(this.along((axis) => dragPosition(this.offset[axis], travel[axis], limits[axis], this.bounces)));
    view.handleScrollerEvent?.('dragged');
  }

  touchEnded(touch: Touch): void {
    if (touch !== this.touch) return;
    const velocity = this.velocityTracker.take();
    this.releaseTouch(this.inertia ? velocity : ZERO);
  }

  /** Stops following the finger. */
  releaseTouch(velocity = ZERO): void {
    if (!this.touch) return;
    const { dragging } = this;
    this.touch = undefined;
    this.dragging = false;
    if (!this.moving) this.settle(velocity);
    if (dragging) keepAlive(this.view).handleScrollerEvent?.('dragEnded');
  }
}
