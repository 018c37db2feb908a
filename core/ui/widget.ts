import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { TouchListener } from '../events/listeners.ts';
import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Focus } from './focus.ts';
import { containsPoint, isClippedAt } from './hit-test.ts';
import { keepAlive } from './keep-alive.ts';
import type { LayoutParameter } from './layout/layout-parameter.ts';
import { WidgetBase } from './widget-base.ts';

export const WIDGET_STATES = ['normal', 'pressed', 'disabled'] as const;
export type WidgetState = (typeof WIDGET_STATES)[number];

const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });

/** A node that can be pressed, disabled, laid out and cloned. A subclass's constructor takes only the engine. */
export class Widget extends WidgetBase {
  private static readonly touchHandlers: TouchListener['on'] = {
    began: (touch, { currentTarget }) => (currentTarget as Widget).touchBegan(touch),
    moved: (touch, { currentTarget }) => keepAlive(currentTarget as Widget).handleTouch('moved', touch),
    ended: (touch, { currentTarget }) => keepAlive(currentTarget as Widget).handleTouch('ended', touch),
    cancelled: (touch, { currentTarget }) => keepAlive(currentTarget as Widget).handleTouch('cancelled', touch),
  };

  /** A press that lifts elsewhere, or that became a drag, ends with `cancelled`. */
  onTouch: ((sender: Widget, phase: TouchPhase) => void) | undefined = undefined;
  onClick: ((sender: Widget) => void) | undefined = undefined;
  /** Whether the widgets around it hear of its touches. A scroll view among them may then take one over. */
  propagatesTouches = true;
  focusEnabled = true;
  /** How the widget is placed by the layout that it is in. */
  layoutParameter: LayoutParameter | undefined = undefined;
  // Cocos Studio's bookkeeping.
  actionTag = 0;
  callbackName = '';
  callbackType = '';
  /** Where the latest touch was in each phase, in world space. */
  readonly touchPoints: Record<TouchPhase, Point> = { began: ORIGIN, moved: ORIGIN, ended: ORIGIN, cancelled: ORIGIN };

  private listener: TouchListener | undefined = undefined;
  private _focused = false;
  private _enabled = true;
  private _highlighted = false;
  private _state: WidgetState = 'normal';
  /** The latest touch that is down on the widget. */
  private heldTouch: Touch | undefined = undefined;
  private cloneHooks: Map<string, (copy: Widget) => void> | undefined = undefined;

  /** The node that draws the content. */
  get virtualRenderer(): Node {
    return this;
  }

  /** A disabled widget and its descendants take no touches. */
  get enabled(): boolean {
    return this._enabled;
  }
  set enabled(enabled: boolean) {
    this._enabled = this.bright = enabled;
  }

  /** Whether it looks enabled. */
  get bright(): boolean {
    return this._state !== 'disabled';
  }
  set bright(bright: boolean) {
    this._state = bright ? 'normal' : 'disabled';
    this.stateChanged();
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
    return this._focused;
  }
  set focused(focused: boolean) {
    this._focused = focused;
    if (focused) this.engine.service(Focus).widget = this;
  }

  requestFocus(): void {
    const focus = this.engine.service(Focus);
    focus.move(focus.widget, this);
  }

  get touchEnabled(): boolean {
    return this.listener?.remove !== undefined;
  }
  set touchEnabled(enabled: boolean) {
    if (enabled === this.touchEnabled) return;
    this.abandonTouch();
    this.listener?.remove?.();
    if (!enabled) return;
    const listener = new TouchListener(Widget.touchHandlers);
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

  private get takesTouches(): boolean {
    for (let ancestor = this.parent; ancestor; ancestor = ancestor.parent) {
      if (!ancestor.visible || (ancestor instanceof Widget && !ancestor.enabled)) return false;
    }
    return this.enabled && this.visible;
  }

  /** Whether a pointer at a point of world space can reach the widget. */
  isReachableAt(point: Point): boolean {
    return this.takesTouches && this.hitTest(point) && !isClippedAt(this, point);
  }

  protected touchBegan(touch: Touch): boolean {
    if (this.takesTouches) this.touchPoints.began = touch.location;
    if (!this.isReachableAt(touch.location)) return false;
    this.heldTouch = touch;
    keepAlive(this).handleTouch('began', touch);
    return true;
  }

  /** Handles a touch that began on the widget, which lives to the end of the frame whatever its callbacks do. */
  protected handleTouch(phase: TouchPhase, touch: Touch): void {
    const isDown = phase === 'began' || phase === 'moved';
    this.touchPoints[phase] = touch.location;
    if (isDown) this.highlighted = this.hitTest(touch.location);
    else this.heldTouch = undefined;
    if (this.propagatesTouches) this.propagateTouch(phase, this, touch);
    const reported = phase === 'ended' && !this._highlighted ? 'cancelled' : phase;
    if (!isDown) this.highlighted = false;
    this.touched(reported, touch);
  }

  /** Tells the parent of a touch. As in Cocos, a parent that is no widget ends the chain. */
  propagateTouch(phase: TouchPhase, sender: Widget, touch: Touch): void {
    if (this.parent instanceof Widget) this.parent.interceptTouch(phase, sender, touch);
  }

  /** Hears of a touch on a widget inside this one. */
  interceptTouch(phase: TouchPhase, sender: Widget, touch: Touch): void {
    this.propagateTouch(phase, sender, touch);
  }

  /** Calls the callbacks of a phase. `ended` is a click. */
  protected touched(phase: TouchPhase, _touch: Touch): void {
    if (phase === 'ended' && this.focusEnabled) this.requestFocus();
    this.onTouch?.(this, phase);
    if (phase === 'ended') this.onClick?.(this);
  }

  override exit(): void {
    this.abandonTouch();
    super.exit();
  }

  /** Ends a press of which it will hear no more, so that neither it nor a list around it stays pressed. */
  private abandonTouch(): void {
    const { heldTouch } = this;
    if (!heldTouch) return;
    this.heldTouch = undefined;
    this.listener?.claimed?.delete(heldTouch);
    this.highlighted = false;
    if (this.propagatesTouches) this.propagateTouch('cancelled', this, heldTouch);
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
    this.enabled = model.enabled;
    this.bright = model.bright;
    this.visible = model.visible;
    this.touchEnabled = model.touchEnabled;
    this.propagatesTouches = model.propagatesTouches;
    this.focusEnabled = model.focusEnabled;
    this.localZ = model.localZ;
    this.tag = model.tag;
    this.name = model.name;
    this.actionTag = model.actionTag;
    this.onTouch = model.onTouch;
    this.onClick = model.onClick;
    this.color = model.color;
    this.opacity = model.opacity;
    this.cascadesColor = model.cascadesColor;
    this.cascadesOpacity = model.cascadesOpacity;
    this.layoutParameter = model.layoutParameter?.clone();
  }

  protected copyChildren(model: this): void {
    for (const child of model.children) if (child instanceof Widget) this.addChild(child.clone());
  }

  protected override dispose(): void {
    const focus = this.engine.service(Focus);
    if (focus.widget === this) focus.widget = undefined;
    super.dispose();
  }
}
