import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { TouchListener } from '../events/listeners.ts';
import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { GestureArena } from './gesture-arena.ts';
import { containsPoint, isClippedAt } from './hit-test.ts';
import { keepAlive } from './keep-alive.ts';
import type { LayoutParameter } from './layout/layout-parameter.ts';
import { WidgetBase } from './widget-base.ts';

export const WIDGET_STATES = ['normal', 'pressed', 'disabled'] as const;
export type WidgetState = (typeof WIDGET_STATES)[number];

const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });

/** The one widget that was last clicked, or asked for the focus. */
export class Focus {
  widget: Widget | undefined = undefined;
}

/** A node that can be pressed, disabled, laid out and cloned. A subclass's constructor takes only the engine. */
export class Widget extends WidgetBase {
  /** A press that lifts elsewhere, or that became a drag, ends with `cancelled`. */
  onTouch: ((sender: Widget, phase: TouchPhase) => void) | undefined = undefined;
  onClick: ((sender: Widget) => void) | undefined = undefined;
  /** Whether the lists around the widget get its touches, and may take them over. */
  propagatesTouches = true;
  focusEnabled = true;
  // Cocos Studio's bookkeeping.
  actionTag = 0;
  callbackName = '';
  callbackType = '';
  /** Where the latest touch was in each phase, in world space. */
  readonly touchPoints: Record<TouchPhase, Point> = { began: ORIGIN, moved: ORIGIN, ended: ORIGIN, cancelled: ORIGIN };

  private listener: TouchListener | undefined = undefined;
  private _layoutParameter: LayoutParameter | undefined = undefined;
  private _enabled = true;
  private _highlighted = false;
  private _state: WidgetState = 'normal';
  /** The touch that is down on the widget, and one that began there and has become a list's drag. */
  private heldTouch: Touch | undefined = undefined;
  private draggedTouch: Touch | undefined = undefined;
  private cloneHooks: Map<string, (copy: Widget) => void> | undefined = undefined;

  /** The node that draws the content. */
  get virtualRenderer(): Node {
    return this;
  }

  /** How the widget is placed by the layout that it is in. */
  get layoutParameter(): LayoutParameter | undefined {
    return this._layoutParameter;
  }
  set layoutParameter(_layoutParameter: LayoutParameter | undefined) {
    this._layoutParameter = _layoutParameter;
    if (this.parent instanceof Widget) this.parent.childResized();
  }

  /** A disabled widget and its descendants take no touches. */
  get enabled(): boolean {
    return this._enabled;
  }
  set enabled(enabled: boolean) {
    this._enabled = this.bright = enabled;
    if (!enabled) this._highlighted = false;
  }

  /** Whether it looks enabled. */
  get bright(): boolean {
    return this._state !== 'disabled';
  }
  set bright(bright: boolean) {
    this.state = bright ? 'normal' : 'disabled';
  }

  get highlighted(): boolean {
    return this._highlighted;
  }
  set highlighted(highlighted: boolean) {
    if (highlighted === this._highlighted) return;
    this._highlighted = highlighted;
    if (this.bright) this.state = highlighted ? 'pressed' : 'normal';
  }

  get state(): WidgetState {
    return this._state;
  }
  set state(state: WidgetState) {
    if (state === this._state) return;
    this._state = state;
    this.stateChanged();
  }

  protected stateChanged(): void {}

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
      began: (touch) => this.touchBegan(touch),
      moved: (touch) => this.handleTouch('moved', touch),
      ended: (touch) => this.handleTouch('ended', touch),
      cancelled: (touch) => this.handleTouch('cancelled', touch),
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
    return containsPoint(this, point);
  }

  /** Whether a pointer at a point of world space can reach the widget. */
  isReachableAt(point: Point): boolean {
    if (!this.enabled || !this.shown) return false;
    for (let ancestor = this.parent; ancestor; ancestor = ancestor.parent) {
      if (ancestor instanceof Widget && !ancestor.enabled) return false;
    }
    return this.hitTest(point) && !isClippedAt(this, point);
  }

  private touchBegan(touch: Touch): boolean {
    if (!this.isReachableAt(touch.location)) return false;
    this.heldTouch = touch;
    this.offerDrag(touch);
    this.handleTouch('began', touch);
    return true;
  }

  /** Lets the lists around the widget turn a touch into a drag. */
  protected offerDrag(touch: Touch): void {
    if (!this.propagatesTouches) return;
    const press = { cancelPress: () => this.cancelPress(touch), keepsTouch: () => !this.propagatesTouches };
    this.engine.service(GestureArena).offer(touch, this.parent, press);
  }

  protected cancelPress(touch: Touch): void {
    if (this.dead || touch !== this.heldTouch) return;
    this.draggedTouch = touch;
    this.highlighted = false;
  }

  private handleTouch(phase: TouchPhase, touch: Touch): void {
    keepAlive(this);
    this.touchPoints[phase] = touch.location;
    if (phase === 'began' || phase === 'moved') {
      this.highlighted = this.enabled && touch !== this.draggedTouch && this.hitTest(touch.location);
    }
    const reported = phase === 'ended' && !this._highlighted ? 'cancelled' : phase;
    if (reported === 'ended' || reported === 'cancelled') this.forgetTouch();
    for (let ancestor = this.propagatesTouches ? this.parent : undefined; ancestor; ancestor = ancestor.parent) {
      if (ancestor instanceof Widget) ancestor.descendantTouched(reported, this);
    }
    this.touched(reported, touch);
  }

  protected descendantTouched(_phase: TouchPhase, _sender: Widget): void {}

  /** Calls the callbacks of a phase. `ended` is a click. The widget lives to the end of the frame, whatever they do. */
  protected touched(phase: TouchPhase, _touch: Touch): void {
    if (phase === 'ended' && this.focusEnabled) this.focused = true;
    this.onTouch?.(this, phase);
    if (phase === 'ended') this.onClick?.(this);
  }

  /** A widget off stage gets no more touch events, so the press ends here. */
  override exit(): void {
    const { heldTouch, draggedTouch } = this;
    if (heldTouch) this.listener?.claimed.delete(heldTouch);
    if (draggedTouch) this.handleTouch('cancelled', draggedTouch);
    this.forgetTouch();
    super.exit();
  }

  private forgetTouch(): void {
    if (this.heldTouch) this.highlighted = false;
    this.heldTouch = this.draggedTouch = undefined;
  }

  /** A copy of the widget and of its children that are widgets. It shares their callbacks. */
  clone(): this {
    const copy = new (this.constructor as new (engine: Engine) => this)(this.engine);
    copy.copyFrom(this);
    copy.copyGeometry(this);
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
