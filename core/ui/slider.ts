import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { clamp, type Point } from '../math/geometry.ts';
import { Node } from '../scene/node.ts';
import { covers } from './hit-test.ts';
import { type Looks, showOneOf } from './looks.ts';
import { Meter } from './meter.ts';
import { Picture } from './picture.ts';
import { SlicedWidget } from './sliced-widget.ts';
import { LOOKS } from './widget.ts';

/** The order is that of `ccui.SliderEventType`. */
export const SLIDER_EVENTS = ['changed', 'down', 'up', 'cancelled'] as const;
export type SliderEvent = (typeof SLIDER_EVENTS)[number];

/** Keeps a finger exactly on a whole value from being truncated to the one below. */
const TOLERANCE = 1e-6;

/** A ball to drag along a bar, which picks a whole number from 0 to `maximum`. */
export class Slider extends SlicedWidget {
  onSlide: ((slider: Slider, event: SliderEvent) => void) | undefined = undefined;
  readonly bar = new Picture(this, -3);
  readonly progress = new Meter(this);
  readonly ball = new Node(this.engine);
  readonly balls: Looks = {
    normal: new Picture(this.ball),
    pressed: new Picture(this.ball),
    disabled: new Picture(this.ball),
  };
  /** How much the ball swells when it has no pressed picture. */
  zoomScale = 0.1;
  protected readonly pictures = [this.bar, this.progress];
  private current = 0;
  private highest = 100;

  constructor(engine: Engine) {
    super(engine);
    this.addPart(this.ball, -1);
    this.touchEnabled = true;
  }

  /** As in Cocos, setting it calls `onSlide` too. */
  get value(): number {
    return this.current;
  }
  set value(value: number) {
    const previous = this.current;
    this.current = clamp(Math.trunc(value) || 0, 0, this.highest);
    this.sizeChanged();
    if (this.current !== previous) this.onSlide?.(this, 'changed');
  }

  get maximum(): number {
    return this.highest;
  }
  set maximum(maximum: number) {
    this.highest = Math.max(0, maximum);
    this.value = this.current;
  }

  override hitTest(point: Point): boolean {
    return super.hitTest(point) || covers(this.balls.normal, point);
  }

  /** A slider keeps its drag from the lists around it. */
  protected override offerDrag(): void {}

  protected override touched(phase: TouchPhase, touch: Touch): void {
    const held = phase === 'began' || phase === 'moved';
    if (held) this.highlighted = true;
    super.touched(phase, touch);
    if (held) this.value = (this.fromWorld(touch.location).x / this.width) * this.highest + TOLERANCE;
    if (phase !== 'moved') this.onSlide?.(this, phase === 'began' ? 'down' : phase === 'ended' ? 'up' : 'cancelled');
  }

  protected override sizeChanged(): void {
    const fraction = this.highest > 0 ? this.current / this.highest : 0;
    this.bar.cover(this);
    this.progress.fillBox(this, fraction);
    this.ball.setPosition(this.width * fraction, this.height / 2);
  }

  protected override showLook(): void {
    showOneOf(this.balls, this.look, this.zoomScale);
  }

  protected override copyFrom(model: this): void {
    const { current, highest, zoomScale, onSlide } = model;
    Object.assign(this, { current, highest, zoomScale, onSlide });
    for (const look of LOOKS) this.balls[look].copyFrom(model.balls[look]);
    super.copyFrom(model);
  }
}
