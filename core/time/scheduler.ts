import { CollectedRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { Task, Timer } from './task.ts';

export type { Task };

export interface TaskOptions {
  /** Within a frame, lower runs first, and equals run in the order scheduled. The default is 0. */
  readonly priority?: number;
  /** The task is paused and resumed with this node, waits while it is off stage, and ends at its cleanup. */
  readonly target?: Node;
}

/** The priority of actions, which run before every update. */
export const ACTION_PRIORITY = -Infinity;

/** A longer chain of tasks that schedule one another goes on in the next frame, so that it cannot stall the game. */
const MAX_CHAIN_DEPTH = 8;

/** The tasks of one priority, in the order scheduled. */
interface Level {
  readonly priority: number;
  tasks: Task[];
}

/** Calls tasks by priority, and then timers from the newest to the oldest. */
export class Scheduler extends CollectedRef {
  /** Multiplies the time that every task and action sees. */
  timeScale = 1;
  /** From the lowest priority. It is replaced and never changed, so that an update can go on through it. */
  private levels: readonly Level[] = [];
  private timers: Task[] = [];
  private updates = 0;
  private updating = false;
  /** The task that is being called, and its index in its level. */
  private current: Task | undefined = undefined;
  private index = 0;
  /** What that call has scheduled. */
  private readonly added = new Set<Task>();

  constructor(private readonly report: (error: unknown) => void) {
    super();
  }

  /** A copy, with the timers. */
  get allTasks(): Task[] {
    return [...this.levels.flatMap(({ tasks }) => tasks), ...this.timers];
  }

  /** A task that is scheduled by another may run in the same update: see `runsInThisUpdate`. */
  schedule(callback: (seconds: number) => void, { priority = 0, target }: TaskOptions = {}): Task {
    const task = new Task(callback, priority, target).retain();
    const { current } = this;
    target?.attach(task);
    task.firstUpdate = this.updates + 1;
    if (current) {
      task.chainDepth = current.firstUpdate === this.updates ? current.chainDepth + 1 : 1;
      if (this.runsInThisUpdate(task, current)) task.firstUpdate--;
      else task.chainDepth = 0;
      this.added.add(task);
    }
    this.levelFor(priority).tasks.push(task);
    return task;
  }

  scheduleTimer(callback: (seconds: number) => void, interval: number): Task {
    const timer = new Timer(callback, interval).retain();
    this.timers.push(timer);
    return timer;
  }

  update(seconds: number): void {
    if (this.updating) throw new Error('cannot update a scheduler from one of its own callbacks');
    this.updating = true;
    this.updates++;
    const scaled = seconds * this.timeScale;
    let anyCancelled = false;
    for (let at = 0; at < this.levels.length; at++) {
      const { levels } = this;
      anyCancelled = this.updateLevel(levels[at], scaled) || anyCancelled;
      if (levels !== this.levels) at = this.levels.indexOf(levels[at]);
    }
    this.current = undefined;
    const { timers } = this;
    for (let at = timers.length - 1; at >= 0; at--) anyCancelled = this.advance(timers[at], scaled) || anyCancelled;
    if (anyCancelled) this.dropCancelled();
    this.updating = false;
  }

  /** Ends all but the stepping of actions, which end with their nodes. */
  cancelAll(): void {
    for (const task of this.allTasks) if (task.target || task.priority !== ACTION_PRIORITY) task.cancel();
  }

  /** Returns whether any of its tasks is cancelled. */
  private updateLevel({ tasks }: Level, seconds: number): boolean {
    let anyCancelled = false;
    for (let index = 0; index < tasks.length; index++) {
      const task = tasks[index];
      if (task.firstUpdate > this.updates) continue;
      this.current = task;
      this.index = index;
      if (this.advance(task, seconds)) anyCancelled = true;
      if (this.added.size > 0) this.added.clear();
    }
    return anyCancelled;
  }

  /** Returns whether the task is cancelled. */
  private advance(task: Task, seconds: number): boolean {
    try {
      if (!task.cancelled && !task.paused) task.advance(seconds);
    } catch (error) {
      this.report(error);
    }
    return task.cancelled;
  }

  /**
   * Cocos has a list for each sign of priority, and has chosen the next task of a list before it calls the current one.
   * So a new task runs at once if it is in a later list, or comes after that next task.
   */
  private runsInThisUpdate({ priority, chainDepth, target }: Task, current: Task): boolean {
    if (chainDepth > MAX_CHAIN_DEPTH || (chainDepth > 1 && target === current.target)) return false;
    const sign = Math.sign(current.priority);
    if (Math.sign(priority) !== sign) return Math.sign(priority) > sign;
    return this.levels.some(({ priority: level, tasks }) => {
      if (level < current.priority || level > priority) return false;
      for (let index = level === current.priority ? this.index + 1 : 0; index < tasks.length; index++) {
        if (this.added.has(tasks[index])) break;
        if (!tasks[index].cancelled) return true;
      }
      return false;
    });
  }

  private levelFor(priority: number): Level {
    const at = this.levels.findLastIndex((level) => level.priority <= priority);
    if (this.levels[at]?.priority === priority) return this.levels[at];
    this.levels = this.levels.toSpliced(at + 1, 0, { priority, tasks: [] });
    return this.levels[at + 1];
  }

  private dropCancelled(): void {
    const isLive = (task: Task): boolean => !task.cancelled;
    for (const level of this.levels) level.tasks = level.tasks.filter(isLive);
    this.levels = this.levels.filter(({ tasks }) => tasks.length > 0);
    this.timers = this.timers.filter(isLive);
  }
}
