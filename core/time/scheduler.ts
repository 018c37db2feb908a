import { Ref } from '../ref.ts';
import { type Attachment, type Node, Pause } from '../scene/node.ts';

export interface TaskOptions {
  /** Seconds between calls. The default, 0, is every frame. */
  readonly interval?: number;
  /** Within a frame, lower runs first, and equals run in the order scheduled. The default is 0. */
  readonly priority?: number;
  /** The task does not run while this node is paused or off stage, and ends at its cleanup. */
  readonly target?: Node;
}

/** The priority of actions, which run before every update. */
export const ACTION_PRIORITY = -Infinity;
/** The priority of script timers, which run after every update. */
export const TIMER_PRIORITY = Infinity;

/** Sixty steps of 1/60 fall a rounding error short of a second. */
const TOLERANCE = 1e-9;
/** Of one task in one frame, so that a tiny interval cannot stall the game. */
const MAX_CALLS = 1000;

/** A repeating call. The scheduler owns it until it is cancelled. */
export class Task extends Ref implements Attachment {
  readonly interval: number;
  readonly priority: number;
  readonly target: Node | undefined;
  paused = false;
  cancelled = false;
  private elapsed = 0;

  /** @param callback Gets the seconds that its call stands for: the interval, or else the frame's. */
  constructor(
    public callback: (seconds: number) => void,
    { interval = 0, priority = 0, target }: TaskOptions,
  ) {
    super();
    this.interval = interval;
    this.priority = priority;
    this.target = target;
  }

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    this.target?.detach(this);
    this.release('it was unscheduled');
  }

  nodeCleanedUp(): void {
    this.cancel();
  }

  nodeDied(): void {
    this.cancel();
  }

  /** Calls once for each interval that has passed. */
  advance(seconds: number): void {
    if (this.cancelled || this.paused || this.target?.isPaused(Pause.Tasks)) return;
    if (!(this.interval > 0)) return this.callback(seconds);
    this.elapsed = Math.min(this.elapsed + seconds, MAX_CALLS * this.interval);
    while (this.elapsed >= this.interval * (1 - TOLERANCE) && !this.cancelled) {
      this.elapsed -= this.interval;
      this.callback(this.interval);
    }
  }
}

export class Scheduler {
  /** Multiplies the time that every task and action sees. */
  timeScale = 1;
  private tasks: Task[] = [];
  private added: Task[] = [];

  constructor(private readonly report: (error: unknown) => void) {}

  /** A copy. */
  get allTasks(): Task[] {
    return this.tasks.concat(this.added);
  }

  /** A task scheduled during an update first runs in the next one. */
  schedule(callback: (seconds: number) => void, options: TaskOptions = {}): Task {
    const task = new Task(callback, options).retain();
    task.target?.attach(task);
    this.added.push(task);
    return task;
  }

  update(seconds: number): void {
    if (this.added.length > 0) {
      this.tasks = this.tasks.concat(this.added).sort(byPriority);
      this.added = [];
    }
    const scaled = seconds * this.timeScale;
    let anyCancelled = false;
    for (const task of this.tasks) {
      try {
        task.advance(scaled);
      } catch (error) {
        this.report(error);
      }
      anyCancelled ||= task.cancelled;
    }
    if (anyCancelled) this.tasks = this.tasks.filter((task) => !task.cancelled);
  }

  cancelAll(): void {
    for (const task of this.allTasks) task.cancel();
  }
}

function byPriority(a: Task, b: Task): number {
  return a.priority === b.priority ? 0 : a.priority < b.priority ? -1 : 1;
}
