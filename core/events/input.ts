import type { Point } from '../math/geometry.ts';
import {
  type Acceleration,
  EventAcceleration,
  EventKeyboard,
  EventMouse,
  EventTouch,
  type GameEvent,
  MouseButton,
  type MousePhase,
  Touch,
  type TouchPhase,
} from './events.ts';

interface TouchReport {
  readonly phase: TouchPhase;
  /** Where each pointer is, by the platform's own number for it. */
  readonly pointers: Map<number, Point>;
}

/** No platform gives a finger this number. */
const MOUSE_POINTER = -1;
const ORIGIN: Point = { x: 0, y: 0 };

/** Queues what a platform, a driver or a test reports, and dispatches it as a frame starts. Points are in design coordinates. */
export class Input {
  /** The platform reports motion only while this is set, and at most once in the interval, in seconds. */
  readonly accelerometer = { enabled: false, interval: 1 / 60 };
  /** Where the mouse was last reported. */
  cursor: Point | undefined = undefined;
  /** Types into the field that is being edited, and returns whether there is one. The first text field sets it. */
  type: (keys: string) => boolean = () => false;
  private queue: (TouchReport | GameEvent)[] = [];
  private readonly touches = new Map<number, Touch>();
  private readonly keysDown = new Set<number>();
  private heldButton: number = MouseButton.None;

  constructor(private readonly dispatch: (event: GameEvent) => void) {}

  /** Fingers that do the same thing in a row make one event. */
  touch(phase: TouchPhase, pointer: number, location: Point): void {
    const last = this.queue.at(-1);
    if (last && 'pointers' in last && last.phase === phase && !last.pointers.has(pointer)) {
      last.pointers.set(pointer, location);
    } else {
      this.queue.push({ phase, pointers: new Map([[pointer, location]]) });
    }
  }

  /** The left button is a touch as well. */
  mouse(phase: Exclude<MousePhase, 'scroll'>, location: Point, button: number = this.heldButton): void {
    if (phase === 'move') this.touch('moved', MOUSE_POINTER, location);
    else if (button === MouseButton.Left) this.touch(phase === 'down' ? 'began' : 'ended', MOUSE_POINTER, location);
    if (phase !== 'move') this.heldButton = phase === 'down' ? button : MouseButton.None;
    this.queue.push(new EventMouse(phase, location, this.cursor ?? location, button, ORIGIN));
    this.cursor = location;
  }

  scroll(location: Point, notches: Point): void {
    this.queue.push(new EventMouse('scroll', location, this.cursor ?? location, MouseButton.None, notches));
  }

  /** A key's repeats are dropped, and so is the release of one that was not down. */
  key(key: number, pressed: boolean): void {
    if (this.keysDown.has(key) === pressed) return;
    if (pressed) this.keysDown.add(key);
    else this.keysDown.delete(key);
    this.queue.push(new EventKeyboard(key, pressed));
  }

  accelerate(acceleration: Acceleration): void {
    if (this.accelerometer.enabled) this.queue.push(new EventAcceleration(acceleration));
  }

  /** Lets go of every key, for when the game will not hear of their release. */
  releaseKeys(): void {
    for (const key of this.keysDown) this.key(key, false);
  }

  deliver(): void {
    if (this.queue.length === 0) return;
    const queue = this.queue;
    this.queue = [];
    for (const item of queue) {
      if ('pointers' in item) this.deliverTouches(item);
      else this.dispatch(item);
    }
  }

  private deliverTouches({ phase, pointers }: TouchReport): void {
    if (phase === 'began') {
      // A pointer that begins again has lost its end, as a button let go outside the window does.
      const lost = [...pointers].filter(([pointer]) => this.touches.has(pointer));
      if (lost.length > 0) this.deliverTouches({ phase: 'cancelled', pointers: new Map(lost) });
    }
    const changed: Touch[] = [];
    for (const [pointer, location] of pointers) {
      if (phase === 'began') this.touches.set(pointer, new Touch(this.freeTouchId(), location));
      const touch = this.touches.get(pointer);
      if (!touch) continue;
      touch.previous = touch.location;
      touch.location = location;
      if (phase === 'ended' || phase === 'cancelled') this.touches.delete(pointer);
      changed.push(touch);
    }
    if (changed.length > 0) this.dispatch(new EventTouch(phase, changed));
  }

  /** The touches that have begun and not ended. */
  get heldTouches(): Touch[] {
    return [...this.touches.values()];
  }

  private freeTouchId(): number {
    const taken = this.heldTouches.map((touch) => touch.id);
    let id = 0;
    while (taken.includes(id)) id++;
    return id;
  }
}
