import { Ref } from '../ref.ts';
import { type Attachment, type Node, Pause } from '../scene/node.ts';
import { roundElapsed } from './elapsed.ts';

/** A call in each frame. The scheduler owns it until it is cancelled. */
export class Task extends Ref implements Attachment {
  readonly pausedBy = Pause.Tasks;
  paused: boolean;
  cancelled = false;
  /** @internal The number of the scheduler's first update that may call it. */
  firstUpdate = 0;
  /** @internal How many tasks of one update led to it, each by scheduling the next. */
  chainDepth = 0;

  constructor(
    public callback: (seconds: number) => void,
    readonly priority = 0,
    readonly target?: Node,
  ) {
    super();
    this.paused = target !== undefined && !target.running;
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

  advance(seconds: number): void {
    this.callback(seconds);
  }
}

/**
 * A call at an interval, which gets the interval as its argument. As in Cocos, its first update only starts its clock,
 * and it calls at most once in an update: calls that it owes are made in those that follow.
 */
export class Timer extends Task {
  private readonly interval: number;
  private elapsed: number | undefined = undefined;

  /** @param interval In seconds. With none, it calls in each frame, with the frame's seconds. */
  constructor(callback: (seconds: number) => void, interval: number) {
    super(callback);
    this.interval = interval;
  }

  override advance(seconds: number): void {
    const { interval, elapsed } = this;
    if (elapsed === undefined) return void (this.elapsed = 0);
    if (!(interval > 0)) return this.callback(seconds);
    this.elapsed = roundElapsed(elapsed + Math.fround(seconds));
    const due = roundElapsed(interval);
    if (this.elapsed < due) return;
    this.elapsed = roundElapsed(this.elapsed - due);
    this.callback(interval);
  }
}
