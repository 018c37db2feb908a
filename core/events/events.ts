import type { Point } from '../math/geometry.ts';
import { CollectedRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';

export class GameEvent extends CollectedRef {
  /** The node of the listener being called, if it has one. */
  currentTarget: Node | undefined = undefined;
  /** Once set, no further listener is called. It is never cleared. */
  stopped = false;
}

/** One finger, or the mouse with its left button down. It is one object from its start to its end. */
export class Touch extends CollectedRef {
  previous: Point;
  start: Point;

  /** @param id The lowest number that no other finger has. Points are in design coordinates. */
  constructor(
    public id: number,
    public location: Point,
  ) {
    super();
    this.previous = this.start = location;
  }

  get delta(): Point {
    return { x: this.location.x - this.previous.x, y: this.location.y - this.previous.y };
  }
}

/** The order is that of `cc.EventCode`. */
export const TOUCH_PHASES = ['began', 'moved', 'ended', 'cancelled'] as const;
export type TouchPhase = (typeof TOUCH_PHASES)[number];

export class EventTouch extends GameEvent {
  constructor(
    public phase: TouchPhase,
    readonly touches: readonly Touch[],
  ) {
    super();
  }
}

export type MousePhase = 'down' | 'up' | 'move' | 'scroll';
/** Cocos's numbers. */
export const MouseButton = { None: -1, Left: 0, Right: 1, Middle: 2 } as const;

export class EventMouse extends GameEvent {
  /** @param scroll In notches of the wheel; y is positive towards the user. */
  constructor(
    readonly phase: MousePhase,
    public location: Point,
    public previous: Point,
    public button: number,
    public scroll: Point,
  ) {
    super();
  }
}

export class EventKeyboard extends GameEvent {
  /** @param key One of `KEY_CODES`. */
  constructor(
    readonly key: number,
    readonly pressed: boolean,
  ) {
    super();
  }
}

/** In multiples of gravity, along the screen's axes. The timestamp is in seconds. */
export interface Acceleration {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly timestamp: number;
}

export class EventAcceleration extends GameEvent {
  constructor(readonly acceleration: Acceleration) {
    super();
  }
}

export class EventCustom extends GameEvent {
  constructor(
    readonly name: string,
    readonly data?: unknown,
  ) {
    super();
  }
}
