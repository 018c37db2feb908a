import type { Engine } from '../engine.ts';
import type { Touch } from '../events/events.ts';
import { TouchListener } from '../events/listeners.ts';
import type { Color } from '../math/color.ts';
import { type Point, type Rect, rectContains, type Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { Layer } from '../scene/layer.ts';
import type { Node } from '../scene/node.ts';
import { isClippedAt } from '../ui/hit-test.ts';
import { keepAlive } from '../ui/keep-alive.ts';

/** The values combine as bits. */
export const ControlEvent = {
  TOUCH_DOWN: 1,
  DRAG_INSIDE: 2,
  DRAG_OUTSIDE: 4,
  DRAG_ENTER: 8,
  DRAG_EXIT: 16,
  TOUCH_UP_INSIDE: 32,
  TOUCH_UP_OUTSIDE: 64,
  TOUCH_CANCEL: 128,
  VALUE_CHANGED: 256,
} as const;

export const ControlState = { NORMAL: 1, HIGH_LIGHTED: 2, DISABLED: 4, SELECTED: 8 } as const;

/** The tint of a part that a finger is on. */
export const PRESSED_COLOR: Color = Object.freeze({ r: 166, g: 166, b: 166 });

/** The single events of a combination. */
export const eventsIn = (events: number): number[] => Object.values(ControlEvent).filter((each) => events & each);

/** The opacity of a part that fades while its control is disabled. */
export const opacityFor = (enabled: boolean): number => (enabled ? 255 : 128);

export const middleOf = ({ width, height }: Size): [number, number] => [width / 2, height / 2];

/** The size of the smallest box around two. */
export function sizeAround(a: Rect, b: Rect): Size {
  return {
    width: Math.max(a.x + a.width, b.x + b.width) - Math.min(a.x, b.x),
    height: Math.max(a.y + a.height, b.y + b.height) - Math.min(a.y, b.y),
  };
}

/** The base of the controls that came before `ccui`'s widgets. `Parts` are the nodes that one is made of. */
export class Control<Parts extends { [K in keyof Parts]: Node } = object> extends Layer {
  /** By single event. Each is given the whole combination that was sent. */
  readonly handlers = new Map<number, (events: number) => void>();
  /** The control that this one is a part of hears its changes of value here. */
  onValueChanged: (() => void) | undefined = undefined;
  /** It owns them, whether or not they are its children. Change them with `setParts`. */
  readonly parts: Partial<Parts> = {};
  state: number = ControlState.NORMAL;
  enabled = true;
  selected = false;
  highlighted = false;

  constructor(engine: Engine) {
    super(engine);
    const listener = new TouchListener({
      began: (touch) => this.takes(touch) && keepAlive(this).touchBegan(touch),
      moved: (touch) => keepAlive(this).touchMoved(touch),
      ended: (touch) => keepAlive(this).touchEnded(touch),
      cancelled: (touch) => keepAlive(this).touchCancelled(touch),
    });
    listener.swallows = true;
    engine.dispatcher.add(listener, this);
  }

  setParts(parts: Partial<Parts>): void {
    for (const name of Object.keys(parts) as (keyof Parts)[]) this.parts[name] = swapRef(this.parts[name], parts[name]);
  }

  setEnabled(enabled: boolean): void {
    this.enabled = enabled;
    this.state = enabled ? ControlState.NORMAL : ControlState.DISABLED;
    this.layOut();
  }

  setSelected(selected: boolean): void {
    this.selected = selected;
    this.layOut();
  }

  setHighlighted(highlighted: boolean): void {
    this.highlighted = highlighted;
    this.layOut();
  }

  /** Makes its parts show its state. */
  layOut(): void {}

  send(events: number): void {
    keepAlive(this);
    if (events & ControlEvent.VALUE_CHANGED) this.onValueChanged?.();
    for (const event of eventsIn(events)) this.handlers.get(event)?.(events);
  }

  /** In the control's own space. */
  locationOf(touch: Touch): Point {
    return this.fromWorld(touch.location);
  }

  contains(touch: Touch): boolean {
    return rectContains(this.touchBox, this.parent?.fromWorld(touch.location) ?? touch.location);
  }

  /** In its parent's space. */
  protected get touchBox(): Rect {
    return this.boundingBox;
  }

  /** Returns whether it follows the touch. */
  protected touchBegan(_touch: Touch): boolean {
    return false;
  }

  protected touchMoved(_touch: Touch): void {}

  protected touchEnded(_touch: Touch): void {}

  protected touchCancelled(touch: Touch): void {
    this.touchEnded(touch);
  }

  protected override dispose(): void {
    super.dispose();
    for (const name of Object.keys(this.parts) as (keyof Parts)[])
      this.parts[name]?.release('its control was destroyed');
  }

  private takes(touch: Touch): boolean {
    return this.enabled && this.shown && this.contains(touch) && !isClippedAt(this, touch.location);
  }
}
