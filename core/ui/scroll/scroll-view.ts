import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import type { Point } from '../../math/geometry.ts';
import type { Task } from '../../time/scheduler.ts';
import { keepAlive } from '../keep-alive.ts';
import type { Widget } from '../widget.ts';
import { AutoScroll } from './auto-scroll.ts';
import { enableWheelScrolling, NOTCH_SECONDS, type WheelTarget } from './mouse-wheel.ts';
import { ScrollBars } from './scroll-bars.ts';
import { ScrollContainer } from './scroll-container.ts';
import { type Direction, flatten, isDrag, lengthOf, minus, plus, times } from './scrolling.ts';
import { VelocityTracker } from './velocity-tracker.ts';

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

const BOUNCE_SECONDS = 1;
/** A flick goes as far as the finger would in this time. */
const FLICK_SECONDS = 0.7;
/** Past an end, content follows the finger by this much. */
const RESISTANCE = 0.5;
const FLOAT_EPSILON = 2 ** -23;

const isZero = ({ x, y }: Point): boolean => x === 0 && y === 0;

/** A window on a larger panel of widgets. */
export class ScrollView extends ScrollContainer implements WheelTarget {
  onScroll: ((view: ScrollView, event: ScrollEvent) => void) | undefined = undefined;
  bounces = false;
  inertia = true;
  /** Whether a finger has moved the content, and is still down. */
  scrolling = false;
  /** The share of an automatic scroll that may be left when it jumps to its end. */
  stopEpsilon = FLOAT_EPSILON;
  readonly flick = new VelocityTracker(this.engine);
  readonly bars: ScrollBars = new ScrollBars(this);
  private _direction: Direction = 'vertical';
  private pressed = false;
  /** Whether the touch reached it through a child. It then ignores its own listener's calls for that touch. */
  private intercepts = false;
  private motion: AutoScroll | undefined = undefined;
  private task: Task | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = true;
    this.propagatesTouches = false;
    this.addProtectedChild(this.bars, 2);
    enableWheelScrolling(this);
  }

  get direction(): Direction {
    return this._direction;
  }
  set direction(direction: Direction) {
    this._direction = direction;
  }

  get held(): boolean {
    return this.pressed;
  }

  get autoScrolling(): boolean {
    return this.motion !== undefined;
  }

  protected send(event: ScrollEvent): void {
    if (this.onScroll) this.onScroll(keepAlive(this), event);
  }

  protected contentMoved(): void {
    const { x, y } = this.bounces && this.onScroll ? this.overshoot() : { x: 0, y: 0 };
    if (y !== 0) this.send(y > 0 ? 'bounceTop' : 'bounceBottom');
    // Cocos never sends `bounceRight`.
    if (x < 0) this.send('bounceLeft');
    this.send('containerMoved');
  }

  /** Moves the content along the axes that scroll. */
  protected moveBy(by: Point, bouncesBack: boolean): void {
    keepAlive(this).offset = plus(this.offset, flatten(by, this.direction));
    if (this.running) this.bars.wake();
    if (bouncesBack) this.bounceBack();
  }

  jumpTo(offset: Point): void {
    this.motion = undefined;
    this.moveBy(minus(offset, this.offset), true);
  }

  /** @param eased Whether it slows down towards the end. */
  scrollTo(offset: Point, seconds: number, eased = true): void {
    const by = flatten(minus(offset, this.offset), this.direction);
    const [before, after] = [this.overshoot(), this.overshoot(by)];
    const brakes = before.x * after.x > 0 || before.y * after.y > 0;
    this.motion = new AutoScroll(this.offset, by, seconds, eased, !isZero(before), brakes);
    this.keepMoving();
  }

  /** Both percentages together are taken only by a view that scrolls both ways. */
  jumpToPercent(percent: Partial<Point>): void {
    if (this.takes(percent)) this.jumpTo(this.offsetAt(percent));
  }

  scrollToPercent(percent: Partial<Point>, seconds: number, eased = true): void {
    if (this.takes(percent)) this.scrollTo(this.offsetAt(percent), seconds, eased);
  }

  private takes({ x, y }: Partial<Point>): boolean {
    return x === undefined || y === undefined || this.direction === 'both';
  }

  stopAutoScroll(): void {
    if (!this.motion) return;
    this.motion = undefined;
    this.send('autoscrollEnded');
  }

  /** Stops following the finger. */
  stopScroll(): void {
    if (!this.scrolling) return;
    this.scrolling = this.pressed = false;
    this.bounceBack();
    this.send('scrollingEnded');
  }

  private bounceBack(): boolean {
    const back = this.bounces && this.overshoot();
    if (!back || isZero(back)) return false;
    this.scrollTo(plus(this.offset, back), BOUNCE_SECONDS);
    return true;
  }

  private keepMoving(): void {
    if (!this.motion || this.task?.cancelled === false) return;
    this.task = this.engine.scheduler.schedule((delta) => this.advance(delta), { target: this });
  }

  private advance(delta: number): void {
    if (!this.motion) return this.task?.cancel();
    const outsideAt = isZero(this.overshoot()) ? undefined : this.offset;
    const { to, done } = this.motion.advance(delta, outsideAt, this.bounces, this.stopEpsilon);
    const back = this.bounces ? { x: 0, y: 0 } : this.overshoot(minus(to, this.offset));
    const ends = done || !isZero(back);
    if (ends) this.stopAutoScroll();
    this.moveBy(minus(plus(to, back), this.offset), ends);
  }

  /** Goes on after a flick. */
  protected glide(by: Point, velocity: Point): void {
    this.scrollTo(plus(this.offset, by), (lengthOf(velocity) / 5) ** 0.25);
  }

  protected press(): void {
    this.pressed = true;
    this.motion = undefined;
    this.flick.reset();
  }

  /** The finger's last move in the view's space. As in Cocos, a move that is not all inside the view does not count. */
  private moveOf({ location, previous }: Touch): Point | undefined {
    const counts = this.pressed && this.hitTest(location) && this.hitTest(previous);
    return counts ? minus(this.fromWorld(location), this.fromWorld(previous)) : undefined;
  }

  private drag(touch: Touch): void {
    const move = this.moveOf(touch);
    if (!move) return;
    const past = this.overshoot();
    const by = this.bounces
      ? { x: move.x * (past.x ? RESISTANCE : 1), y: move.y * (past.y ? RESISTANCE : 1) }
      : plus(move, this.overshoot(move));
    const { x, y, width, height } = this.content.boundingBox;
    const reached = {
      scrollToBottom: by.y > 0 && y + by.y >= -1e-4,
      scrollToTop: by.y < 0 && y + height + by.y <= this.height + 1e-4,
      scrollToLeft: by.x > 0 && x + by.x >= -1e-4,
      scrollToRight: by.x < 0 && x + width + by.x <= this.width + 1e-4,
    };
    this.moveBy(by, false);
    if (!isZero(by)) {
      const begins = !this.scrolling;
      this.scrolling = true;
      if (begins) this.send('scrollingBegan');
      this.send('scrolling');
    }
    for (const [event, due] of Object.entries(reached)) if (due) this.send(event as keyof typeof reached);
    this.flick.record(move);
  }

  protected lift(touch: Touch): void {
    if (!this.pressed) return;
    const move = this.moveOf(touch);
    if (move) this.flick.record(move);
    this.pressed = false;
    const { velocity } = this.flick;
    if (!this.bounceBack() && this.inertia && !isZero(velocity)) this.glide(times(velocity, FLICK_SECONDS), velocity);
    if (!this.scrolling) return;
    this.scrolling = false;
    this.send('scrollingEnded');
  }

  protected override handleTouch(phase: TouchPhase, touch: Touch): void {
    super.handleTouch(phase, touch);
    const follows = !this.intercepts;
    if (phase === 'ended' || phase === 'cancelled') this.intercepts = false;
    if (!follows) return;
    if (phase === 'began') this.press();
    else if (phase === 'moved') this.drag(touch);
    else this.lift(touch);
  }

  override interceptTouch(phase: TouchPhase, sender: Widget, touch: Touch): void {
    if (!this.touchEnabled) return super.interceptTouch(phase, sender, touch);
    if (this.direction === 'none') return;
    this.touchPoints[phase === 'cancelled' ? 'ended' : phase] = touch.location;
    if (phase === 'began') {
      this.intercepts = true;
      this.press();
    } else if (phase !== 'moved') {
      this.lift(touch);
      if (sender.swallowsTouches) this.intercepts = false;
    } else if (isDrag(this, flatten(minus(touch.location, sender.touchPoints.began), this.direction))) {
      sender.highlighted = false;
      this.drag(touch);
    }
  }

  turnWheel(by: Point): boolean {
    const wanted = plus(this.motion?.destination ?? this.offset, by);
    const to = plus(wanted, this.overshoot(minus(wanted, this.offset)));
    if (!this.motion && lengthOf(minus(to, this.offset)) < 1e-3) return false;
    this.scrollTo(to, NOTCH_SECONDS);
    return true;
  }

  override enter(): void {
    this.keepMoving();
    super.enter();
  }

  override exit(): void {
    super.exit();
    this.stopScroll();
    this.stopAutoScroll();
    this.pressed = this.intercepts = false;
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    const { direction, bounces, inertia, stopEpsilon, layoutType } = model;
    Object.assign(this, { direction, bounces, inertia, stopEpsilon, layoutType });
    this.bars.copyFrom(model.bars);
    this.content.size = model.content.size;
  }

  /** The callback is copied last, so that it is not called while the copy is built. */
  protected override copyChildren(model: this): void {
    super.copyChildren(model);
    this.onScroll = model.onScroll;
  }
}
