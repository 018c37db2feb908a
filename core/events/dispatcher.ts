import mitt from 'mitt';
import { CollectedRef } from '../ref.ts';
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

const REMOVED = 'it was removed from the dispatcher';

interface CallOrder<T> {
  readonly first: readonly T[];
  readonly ofNodes: readonly T[];
  readonly last: readonly T[];
}

const byPriority = (a: Listener, b: Listener): number => a.priority - b.priority;

function isInRunningScene(node: Node): boolean {
  const { runningScene } = node.engine.director;
  return node === runningScene || (runningScene !== undefined && node.isInside(runningScene));
}

/** From front to back, and then those whose nodes are outside the running scene, such as the notification node. */
function inSceneOrder<T extends Listener>(listeners: readonly T[]): T[] {
  const [inside, outside]: T[][] = [[], []];
  for (const listener of listeners) (isInRunningScene(listener.node as Node) ? inside : outside).push(listener);
  return [...inside.sort((a, b) => compareDrawOrder(b.node as Node, a.node as Node)), ...outside];
}

/**
 * Routes events to listeners: negative priorities first, then those of nodes from front to back, then positive
 * priorities. A listener added during a dispatch waits until the outermost one is over; one removed is not called again.
 */
export class EventDispatcher extends CollectedRef {
  enabled = true;
  /** Every custom event by name, for TypeScript that needs no place in the order. */
  readonly custom = mitt<Record<string, EventCustom>>();
  private readonly channels = new Map<string, Set<Listener>>();
  private readonly waiting = new Set<Listener>();
  /** The channels in which a fixed priority has changed since their last event. */
  private readonly unsorted = new Set<string>();
  private depth = 0;

  constructor(private readonly report: (error: unknown) => void) {
    super();
    this.custom.on('*', (name, event) => {
      // For an event named "*", mitt makes one more call, with the event in place of the name.
      if (typeof name !== 'string') return;
      this.callEach(this.inOrder<CustomListener>(customChannel(name)), event, (listener) => {
        listener.handler?.(event);
      });
    });
  }

  /** @param place A node, whose listeners rest while it is off stage, or a fixed priority other than 0. */
  add<T extends Listener>(listener: T, place: Node | number): T {
    if (listener.remove) throw new Error('this listener has already been added; add a clone of it');
    if (place === 0) throw new Error('a fixed priority cannot be 0, which stands for the scene graph');
    listener.node = typeof place === 'number' ? undefined : place;
    listener.priority = typeof place === 'number' ? place : 0;
    listener.paused = listener.node?.running === false;
    listener.node?.attach(listener);
    listener.retain().remove = () => this.remove(listener);
    if (this.depth > 0) this.waiting.add(listener);
    else this.insert(listener);
    return listener;
  }

  /** Among its new equals, it keeps its place in the order of the last event. */
  setPriority(listener: Listener, priority: number): void {
    if (listener.node || priority === 0) throw new Error('only a fixed priority can be changed, and never to 0');
    listener.priority = priority;
    this.unsorted.add(listener.channel);
  }

  /** Whether an event of this channel would find a listener now. */
  hasListeners(channel: string): boolean {
    return this.channels.has(channel);
  }

  /** A copy: one channel's listeners, or all. */
  listeners(channel?: string): Listener[] {
    if (channel === undefined) return [...this.channels.values(), this.waiting].flatMap((listeners) => [...listeners]);
    return [...(this.channels.get(channel) ?? []), ...[...this.waiting].filter((each) => each.channel === channel)];
  }

  /** Dispatches a custom event, which it makes only if something listens. */
  announce(name: string): void {
    if (this.hasListeners(customChannel(name)) || this.custom.all.has(name)) this.dispatch(new EventCustom(name));
  }

  dispatch(event: GameEvent): void {
    if (this.enabled) this.deliver(event);
  }

  /** Dispatches even while the dispatcher is off, as in a transition: for news that a game must not miss. */
  deliver(event: GameEvent): void {
    this.depth++;
    try {
      this.route(event);
    } finally {
      if (--this.depth === 0) this.insertWaiting();
    }
  }

  private route(event: GameEvent): void {
    if (event instanceof EventCustom) {
      this.custom.emit(event.name, event);
    } else if (event instanceof EventTouch) {
      this.routeTouches(event);
    } else if (event instanceof EventMouse) {
      this.callEach(this.inOrder<MouseListener>('mouse'), event, (listener) => {
        listener.on[event.phase]?.(event);
      });
    } else if (event instanceof EventKeyboard) {
      const phase = event.pressed ? 'pressed' : 'released';
      this.callEach(this.inOrder<KeyboardListener>('keyboard'), event, (listener) => {
        listener.on[phase]?.(event.key, event);
      });
    } else if (event instanceof EventAcceleration) {
      this.callEach(this.inOrder<AccelerationListener>('acceleration'), event, (listener) => {
        listener.handler?.(event);
      });
    }
  }

  private routeTouches(event: EventTouch): void {
    const order = this.inOrder<MultiTouchListener>('touches');
    const free = event.touches.filter((touch) => !event.stopped && !this.routeTouch(touch, event));
    if (free.length === 0 || event.stopped) return;
    this.callEach(order, event, (listener) => {
      listener.on[event.phase]?.(free, event);
    });
  }

  /** Returns whether the touch was swallowed. A listener that removes itself swallows nothing. */
  private routeTouch(touch: Touch, event: EventTouch): boolean {
    const began = event.phase === 'began';
    const call = (listener: TouchListener): boolean => {
      const result = listener.on[event.phase]?.(touch, event);
      if ((began && !result) || !listener.remove) return false;
      (listener.claimed ??= new WeakSet()).add(touch);
      return listener.swallows;
    };
    const order = this.inOrder<TouchListener>('touch', (listener) => began || listener.claimed?.has(touch) === true);
    return this.callEach(order, event, call);
  }

  /** A channel's listeners in their order, which is settled before any of them is called. */
  private inOrder<T extends Listener>(channel: string, wanted: (listener: T) => boolean = () => true): CallOrder<T> {
    const listeners = this.sorted<T>(channel).filter(wanted);
    const fixed = listeners.filter(({ node }) => !node).sort(byPriority);
    return {
      first: fixed.filter(({ priority }) => priority < 0),
      ofNodes: inSceneOrder(listeners.filter(({ node }) => node)),
      last: fixed.filter(({ priority }) => priority > 0),
    };
  }

  /**
   * Calls listeners until the event is stopped or `call` returns true, and returns whether either happened. As in Cocos,
   * the nodes that get a touch or a mouse event are chosen before the first of them is called.
   */
  private callEach<T extends Listener>(
    { first, ofNodes, last }: CallOrder<T>,
    event: GameEvent,
    call: (listener: T) => unknown,
  ): boolean {
    const ends = (listener: T): boolean => this.callOne(listener, event, call);
    const endsIfActive = (listener: T): boolean => listener.active && ends(listener);
    const endsAtNodes = (): boolean =>
      event instanceof EventTouch || event instanceof EventMouse
        ? ofNodes.filter(({ active }) => active).some((listener) => listener.node && ends(listener))
        : ofNodes.some(endsIfActive);
    return first.some(endsIfActive) || endsAtNodes() || last.some(endsIfActive);
  }

  private callOne<T extends Listener>(listener: T, event: GameEvent, call: (listener: T) => unknown): boolean {
    event.currentTarget = listener.node;
    // A handler may remove its own listener and go on using it.
    listener.retain();
    try {
      return call(listener) === true || event.stopped;
    } catch (error) {
      this.report(error);
      return event.stopped;
    } finally {
      listener.release(REMOVED);
    }
  }

  private sorted<T extends Listener>(channel: string): T[] {
    const listeners = [...(this.channels.get(channel) ?? [])] as T[];
    if (this.unsorted.delete(channel) && listeners.length > 0) {
      this.channels.set(channel, new Set(listeners.sort(byPriority)));
    }
    return listeners;
  }

  private insert(listener: Listener): void {
    const channel = this.channels.get(listener.channel);
    if (channel) channel.add(listener);
    else this.channels.set(listener.channel, new Set([listener]));
  }

  private insertWaiting(): void {
    for (const listener of this.waiting) this.insert(listener);
    this.waiting.clear();
  }

  private remove(listener: Listener): void {
    listener.node?.detach(listener);
    listener.remove = listener.node = undefined;
    const channel = this.channels.get(listener.channel);
    this.waiting.delete(listener);
    channel?.delete(listener);
    if (channel?.size === 0) this.channels.delete(listener.channel);
    listener.release(REMOVED);
  }
}
