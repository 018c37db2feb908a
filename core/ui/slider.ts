import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { clamp, type Point } from '../math/geometry.ts';
import { containsPoint } from './hit-test.ts';
import { type StateImages, showStateImage } from './state-images.ts';
import { ProtectedNode } from './protected-node.ts';
import { ProgressImage } from './progress-image.ts';
import { WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';
import { WIDGET_STATES } from './widget.ts';

/** The order is that of `ccui.SliderEventType`. */
export const SLIDER_EVENTS = ['changed', 'down', 'up', 'cancelled'] as const;
export type SliderEvent = (typeof SLIDER_EVENTS)[number];

/** Keeps a finger exactly on a whole value from being truncated to the one below. */
const TOLERANCE = 1e-6;

/** A ball to drag along a bar, which picks a whole number from 0 to `maximum`. */
export class Slider extends Scale9Widget {
  onSlide: ((slider: Slider, event: SliderEvent) => void) | undefined = undefined;
  readonly bar = new WidgetImage(this, -3);
  readonly progress = new ProgressImage(this);
  readonly ball = new ProtectedNode(this.engine);
  readonly balls: StateImages = {
    normal: new WidgetImage(this.ball),
    pressed: new WidgetImage(this.ball),
    disabled: new WidgetImage(this.ball),
  };
  /** How much the ball scales up when it has no pressed image. */
  zoomScale = 0.1;
  protected readonly images = [this.bar, this.progress];
  private _value = 0;
  private _maximum = 100;

  constructor(engine: Engine) {
    super(engine);
    this.addProtectedChild(this.ball, -1);
    this.touchEnabled = true;
  }

  /** As in Cocos, setting it calls `onSlide` too. */
  get value(): number {
    return this._value;
  }
  set value(value: number) {
    const previous = this._value;
    this._value = clamp(Math.trunc(value) || 0, 0, this._maximum);
    this.sizeChanged();
    if (this._value !== previous) this.onSlide?.(this, 'changed');
  }

  get maximum(): number {
    return this._maximum;
  }
  set maximum(maximum: number) {
    this._maximum = Math.max(0, maximum);
    this.sizeChanged();
  }

  override hitTest(point: Point): boolean {
    return super.hitTest(point) || containsPoint(this.balls.normal, point);
  }

  /** Only the value hears of a move: neither the touch callback nor a list around the slider does. */
  protected override handleTouch(phase: TouchPhase, touch: Touch): void {
    if (phase === 'moved') this.touchPoints.moved = touch.location;
    else super.handleTouch(phase, touch);
    const held = phase === 'began' || phase === 'moved';
    if (held) this.value = (this.fromWorld(touch.location).x / this.width) * this._maximum + TOLERANCE;
    if (phase !== 'moved') this.onSlide?.(this, phase === 'began' ? 'down' : phase === 'ended' ? 'up' : 'cancelled');
  }

  protected override sizeChanged(): void {
    const fraction = this._maximum > 0 ? this._value / this._maximum : 0;
    this.bar.fitTo(this);
    this.progress.setProgress(this, Math.min(1, fraction));
    this.ball.setPosition(this.width * fraction, this.height / 2);
  }

  protected override stateChanged(): void {
    showStateImage(this.balls, this.state, this.zoomScale);
  }

  protected override copyFrom(model: this): void {
    const { _value, _maximum, zoomScale, onSlide } = model;
    Object.assign(this, { _value, _maximum, zoomScale, onSlide });
    for (const state of WIDGET_STATES) this.balls[state].copyFrom(model.balls[state]);
    super.copyFrom(model);
  }
}
