import { Ref } from '../ref.ts';
import { type Attachment, type Node, Pause } from '../scene/node.ts';
import type {
  EventAcceleration,
  EventCustom,
  EventKeyboard,
  EventMouse,
  EventTouch,
  MousePhase,
  Touch,
  TouchPhase,
} from './events.ts';

/** The dispatcher owns a listener from `add` until `remove`, or until its node dies. */
export abstract class Listener extends Ref implements Attachment {
  /** Listeners of one channel hear the same events. */
  abstract readonly channel: string;
  readonly pausedBy = Pause.Listeners;
  paused = false;
  enabled = true;
  /** Either a node gives the listener its place in the order, or a priority other than 0 does. */
  node: Node | undefined = undefined;
  priority = 0;
  /** Set while it is added. */
  remove: (() => void) | undefined = undefined;

  get active(): boolean {
    return this.remove !== undefined && this.enabled && !this.paused;
  }

  nodeDied(): void {
    this.remove?.();
  }
}

/** Hears each touch apart. It follows only those that its `began` handler claimed by returning true. */
export class TouchListener extends Listener {
  readonly channel = 'touch';
  /** Whether a claimed touch is kept from the listeners after this one. */
  swallows = false;
  claimed: WeakSet<Touch> | undefined = undefined;

  constructor(readonly on: Partial<Record<TouchPhase, (touch: Touch, event: EventTouch) => boolean | void>> = {}) {
    super();
  }
}

/** Hears together all the touches that no `TouchListener` swallowed. */
export class MultiTouchListener extends Listener {
  readonly channel = 'touches';

  constructor(readonly on: Partial<Record<TouchPhase, (touches: readonly Touch[], event: EventTouch) => void>> = {}) {
    super();
  }
}

export class MouseListener extends Listener {
  readonly channel = 'mouse';

  constructor(readonly on: Partial<Record<MousePhase, (event: EventMouse) => void>> = {}) {
    super();
  }
}

export class KeyboardListener extends Listener {
  readonly channel = 'keyboard';

  constructor(readonly on: Partial<Record<'pressed' | 'released', (key: number, event: EventKeyboard) => void>> = {}) {
    super();
  }
}

export class AccelerationListener extends Listener {
  readonly channel = 'acceleration';

  constructor(public handler?: (event: EventAcceleration) => void) {
    super();
  }
}

export class CustomListener extends Listener {
  readonly channel: string;

  constructor(
    readonly eventName: string,
    public handler?: (event: EventCustom) => void,
  ) {
    super();
    this.channel = customChannel(eventName);
  }
}

export function customChannel(eventName: string): string {
  return `custom:${eventName}`;
}
