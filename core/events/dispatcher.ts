import mitt from 'mitt';
import { compareDrawOrder } from '../scene/draw-order.ts';
import type { Node } from '../scene/node.ts';
import {
  EventAcceleration,
  EventCustom,
  EventKeyboard,
  EventMouse,
  EventTouch,
  type GameEvent,
  type Touch,
} from './events.ts';
import {
  type AccelerationListener,
  customChannel,
  type CustomListener,
  type KeyboardListener,
  type Listener,
  type MouseListener,
  type MultiTouchListener,
  type TouchListener,
} from './listeners.ts';

function byPrecedence(a: Listener, b: Listener): number {
  return a.node && b.node ? compareDrawOrder(b.node, a.node) : a.priority - b.priority;
}

/**
 * Routes events to listeners: negative priorities first, then those of nodes from front to back, then positive
 * priorities. A listener added during a dispatch waits for the next; one removed is not called again.
 */
export class EventDispatcher {
  enabled = true;
  /** Every custom event by name, for TypeScript that needs no place in the order. */
  readonly custom = mitt<Record<string, EventCustom>>();
  private readonly channels = new Map<string, Set<Listener>>();

  constructor(private readonly report: (error: unknown) => void) {
    this.custom.on('*', (name, event) => {
      // For an event named "*", mitt makes one more call, with the event in place of the name.
      if (typeof name !== 'string') return;
      this.deliver<CustomListener>(customChannel(name), event, (listener) => listener.handler?.(event));
    });
  }

  /** @param place A node, whose listeners are paused while it is off stage, or a fixed priority other than 0. */
  add<T extends Listener>(listener: T, place: Node | number): T {
    if (listener.remove) throw new Error('this listener has already been added; add a clone of it');
    if (place === 0) throw new Error('a fixed priority cannot be 0, which stands for the scene graph');
    listener.node = typeof place === 'number' ? undefined : place;
    listener.priority = typeof place === 'number' ? place : 0;
    listener.node?.attach(listener);
    const channel = this.channels.get(listener.channel) ?? new Set();
    this.channels.set(listener.channel, channel.add(listener.retain()));
    listener.remove = () => {
      listener.node?.detach(listener);
      listener.remove = listener.node = undefined;
      channel.delete(listener);
      if (channel.size === 0) this.channels.delete(listener.channel);
      listener.release('it was removed from the dispatcher');
    };
    return listener;
  }

  /** A copy, in the order of adding: one channel's listeners, or all. */
  listeners(channel?: string): Listener[] {
    if (channel !== undefined) return [...(this.channels.get(channel) ?? [])];
    return [...this.channels.values()].flatMap((listeners) => [...listeners]);
  }

  dispatch(event: GameEvent): void {
    if (!this.enabled) return;
    event.stopped = false;
    if (event instanceof EventCustom) {
      this.custom.emit(event.name, event);
    } else if (event instanceof EventTouch) {
      this.dispatchTouches(event);
    } else if (event instanceof EventMouse) {
      this.deliver<MouseListener>('mouse', event, (listener) => listener.on[event.phase]?.(event));
    } else if (event instanceof EventKeyboard) {
      const phase = event.pressed ? 'pressed' : 'released';
      this.deliver<KeyboardListener>('keyboard', event, (listener) => listener.on[phase]?.(event.key, event));
    } else if (event instanceof EventAcceleration) {
      this.deliver<AccelerationListener>('acceleration', event, (listener) => listener.handler?.(event));
    }
  }

  private dispatchTouches(event: EventTouch): void {
    const free = event.touches.filter((touch) => !this.dispatchTouch(touch, event));
    if (free.length === 0) return;
    this.deliver<MultiTouchListener>('touches', event, (listener) => listener.on[event.phase]?.(free, event));
  }

  /** Returns whether the touch was swallowed. */
  private dispatchTouch(touch: Touch, event: EventTouch): boolean {
    const began = event.phase === 'began';
    let swallowed = false;
    const call = (listener: TouchListener): void => {
      const result = listener.on[event.phase]?.(touch, event);
      if (began && !result) return;
      listener.claimed.add(touch);
      swallowed = listener.swallows;
    };
    this.deliver('touch', event, call, (listener) => !swallowed && (began || listener.claimed.has(touch)));
    return swallowed;
  }

  private deliver<T extends Listener>(
    channel: string,
    event: GameEvent,
    call: (listener: T) => void,
    wanted: (listener: T) => boolean = () => true,
  ): void {
    const listeners = (this.listeners(channel) as T[]).filter((listener) => listener.active && wanted(listener));
    for (const listener of listeners.sort(byPrecedence)) {
      if (event.stopped) return;
      if (!listener.active || !wanted(listener)) continue;
      event.currentTarget = listener.node;
      // A handler may remove its own listener and go on using it.
      listener.retain();
      try {
        call(listener);
      } catch (error) {
        this.report(error);
      }
      listener.release('it was removed from the dispatcher');
    }
  }
}
