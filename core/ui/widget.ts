import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { TouchListener } from '../events/listeners.ts';
import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Gestures } from './gestures.ts';
import { covers, isClippedAt } from './hit-test.ts';
import { keepAlive } from './keep-alive.ts';
import type { LayoutParameter } from './layout/parameters.ts';
import { WidgetBox } from './widget-box.ts';

export const LOOKS = ['normal', 'pressed', 'disabled'] as const;
export type Look = (typeof LOOKS)[number];

const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });

/** The one widget that was last clicked, or asked for the focus. */
export class Focus {
  widget: Widget | undefined = undefined;
}

/** A node that can be pressed, disabled, laid out and cloned. A subclass's constructor takes only the engine. */
export class Widget extends WidgetBox {
  /** A press that lifts elsewhere, or that became a drag, ends with `cancelled`. */
  onTouch: ((sender: Widget, phase: TouchPhase) => void) | undefined = undefined;
  onClick: ((sender: Widget) => void) | undefined = undefined;
  /** Whether the lists around the widget hear of its touches, and may take them over. */
  propagatesTouches = true;
  focusEnabled = true;
  // Cocos Studio's bookkeeping.
  actionTag = 0;
  callbackName = '';
  callbackType = '';
  /** Where the latest touch was in each phase, in world space. */
  readonly touchPoints: Record<TouchPhase, Point> = { began: ORIGIN, moved: ORIGIN, ended: ORIGIN, cancelled: ORIGIN };

  private listener: TouchListener | undefined = undefined;
  private parameter: LayoutParameter | undefined = undefined;
  private usable = true;
  private lit = false;
  private shownLook: Look = 'normal';
  /** The touch that is down on the widget, and one that began there and has become a list's drag. */
  private heldTouch: Touch | undefined = undefined;
  private lostTouch: Touch | undefined = undefined;
  private cloneHooks: Map<string, (copy: Widget) => void> | undefined = undefined;

  /** The node that draws the content. */
  get virtualRenderer(): Node {
    return this;
  }

  /** What the widget asks of the layout that it is in. */
  get layoutParameter(): LayoutParameter | undefined {
    return this.parameter;
  }
  set layoutParameter(parameter: LayoutParameter | undefined) {
    this.parameter = parameter;
    if (this.parent instanceof Widget) this.parent.childResized();
  }

  /** A disabled widget and its descendants take no touches. */
  get enabled(): boolean {
    return this.usable;
  }
  set enabled(enabled: boolean) {
    this.usable = this.bright = enabled;
    if (!enabled) this.lit = false;
  }

  /** Whether it looks enabled. */
  get bright(): boolean {
    return this.shownLook !== 'disabled';
  }
  set bright(bright: boolean) {
    this.look = bright ? 'normal' : 'disabled';
  }

  get highlighted(): boolean {
    return this.lit;
  }
  set highlighted(highlighted: boolean) {
    if (highlighted === this.lit) return;
    this.lit = highlighted;
    if (this.bright) this.look = highlighted ? 'pressed' : 'normal';
  }

  get look(): Look {
    return this.shownLook;
  }
  set look(look: Look) {
    if (look === this.shownLook) return;
    this.shownLook = look;
    this.showLook();
  }

  protected showLook(): void {}

  get focused(): boolean {
    return this.engine.service(Focus).widget === this;
  }
  set focused(focused: boolean) {
    if (focused !== this.focused) this.engine.service(Focus).widget = focused ? this : undefined;
  }

  get touchEnabled(): boolean {
    return this.listener?.remove !== undefined;
  }
  set touchEnabled(enabled: boolean) {
    if (enabled === this.touchEnabled) return;
    this.listener?.remove?.();
    this.forgetTouch();
    if (!enabled) return;
    const listener = new TouchListener({
      began: (touch) => this.begin(touch),
      moved: (touch) => this.hear('moved', touch),
      ended: (touch) => this.hear('ended', touch),
      cancelled: (touch) => this.hear('cancelled', touch),
    });
    listener.swallows = true;
    this.listener = this.engine.dispatcher.add(listener, this);
  }

  /** As in Cocos, it can be set only while touch is enabled, and enabling touch turns it on. */
  get swallowsTouches(): boolean {
    return this.touchEnabled && this.listener?.swallows === true;
  }
  set swallowsTouches(swallows: boolean) {
    if (this.listener) this.listener.swallows = swallows;
  }

  /** Whether a point of world space is on the widget. */
  hitTest(point: Point): boolean {
    return covers(this, point);
  }

  /** Whether a pointer at a point of world space can reach the widget. */
  isReachableAt(point: Point): boolean {
    if (!this.enabled || !this.shown) return false;
    for (let above = this.parent; above; above = above.parent) {
      if (above instanceof Widget && !above.enabled) return false;
    }
    return this.hitTest(point) && !isClippedAt(this, point);
  }

  private begin(touch: Touch): boolean {
    if (!this.isReachableAt(touch.location)) return false;
    this.heldTouch = touch;
    this.offerDrag(touch);
    this.hear('began', touch);
    return true;
  }

  /** Lets the lists around the widget turn a touch into a drag. */
  protected offerDrag(touch: Touch): void {
    if (!this.propagatesTouches) return;
    const press = { giveWay: () => this.giveWay(touch), keeps: () => !this.propagatesTouches };
    this.engine.service(Gestures).offer(touch, this.parent, press);
  }

  protected giveWay(touch: Touch): void {
    if (this.dead || touch !== this.heldTouch) return;
    this.lostTouch = touch;
    this.highlighted = false;
  }

  private hear(phase: TouchPhase, touch: Touch): void {
    keepAlive(this);
    this.touchPoints[phase] = touch.location;
    if (phase === 'began' || phase === 'moved') {
      this.highlighted = this.enabled && touch !== this.lostTouch && this.hitTest(touch.location);
    }
    const heard = phase === 'ended' && !this.lit ? 'cancelled' : phase;
    if (heard === 'ended' || heard === 'cancelled') this.forgetTouch();
    for (let above = this.propagatesTouches ? this.parent : undefined; above; above = above.parent) {
      if (above instanceof Widget) above.descendantTouched(heard, this);
    }
    this.touched(heard, touch);
  }

  protected descendantTouched(_phase: TouchPhase, _sender: Widget): void {}

  /** Tells the callbacks of a phase. `ended` is a click. The widget lives to the end of the frame, whatever they do. */
  protected touched(phase: TouchPhase, _touch: Touch): void {
    if (phase === 'ended' && this.focusEnabled) this.focused = true;
    this.onTouch?.(this, phase);
    if (phase === 'ended') this.onClick?.(this);
  }

  /** A widget off stage hears no more of its touch, so the press ends here. */
  override exit(): void {
    const { heldTouch, lostTouch } = this;
    if (heldTouch) this.listener?.claimed.delete(heldTouch);
    if (lostTouch) this.hear('cancelled', lostTouch);
    this.forgetTouch();
    super.exit();
  }

  private forgetTouch(): void {
    if (this.heldTouch) this.highlighted = false;
    this.heldTouch = this.lostTouch = undefined;
  }

  /** A copy of the widget and of its children that are widgets. It shares their callbacks. */
  clone(): this {
    const copy = new (this.constructor as new (engine: Engine) => this)(this.engine);
    copy.copyFrom(this);
    copy.copyBox(this);
    copy.copyChildren(this);
    for (const hook of this.cloneHooks?.values() ?? []) hook(copy);
    return copy;
  }

  /** Has `hook` called with each clone, in place of an earlier hook of the same key. */
  whenCloned(key: string, hook: (copy: this) => void): void {
    (this.cloneHooks ??= new Map()).set(key, hook);
  }

  /** Takes everything but the size, the place and the children. A subclass adds its own content. */
  protected copyFrom(model: this): void {
    const { enabled, bright, visible, touchEnabled, swallowsTouches, propagatesTouches, focusEnabled } = model;
    Object.assign(this, { enabled, bright, visible, touchEnabled, swallowsTouches, propagatesTouches, focusEnabled });
    const { localZ, tag, name, actionTag, callbackName, callbackType, onTouch, onClick } = model;
    Object.assign(this, { localZ, tag, name, actionTag, callbackName, callbackType, onTouch, onClick });
    const { color, opacity, cascadesColor, cascadesOpacity } = model;
    Object.assign(this, { color, opacity, cascadesColor, cascadesOpacity });
    this.layoutParameter = model.layoutParameter?.clone();
  }

  protected copyChildren(model: this): void {
    for (const child of model.children) if (child instanceof Widget) this.addChild(child.clone());
  }

  protected override dispose(): void {
    this.focused = false;
    super.dispose();
  }
}
