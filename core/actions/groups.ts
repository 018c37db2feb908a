import type { Node } from '../scene/node.ts';
import { checkDuration, type FiniteAction, IntervalAction } from './action.ts';
import { TOLERANCE } from './clock.ts';

/** An action that owns and drives several others. */
export abstract class Group extends IntervalAction {
  actions: readonly FiniteAction[] = [];

  /** Takes these in place of those that it has. One that is under way starts over. */
  setActions(actions: readonly FiniteAction[]): void {
    if (actions.length === 0) throw new Error('at least one action is needed');
    const previous = this.actions;
    for (const action of actions) action.retain();
    this.actions = actions;
    this.duration = checkDuration(this.measure());
    for (const action of previous) action.release('the action that held it was given others');
    if (this.target) this.start(this.target);
  }

  /** Gives the seconds that the actions take. */
  protected abstract measure(): number;

  protected clones(): FiniteAction[] {
    return this.actions.map((action) => action.clone());
  }

  protected reverses(): FiniteAction[] {
    const reverses: FiniteAction[] = [];
    try {
      for (const action of this.actions) reverses.push(action.reverse());
    } catch (error) {
      for (const unwanted of reverses) unwanted.retain().release();
      throw error;
    }
    return reverses;
  }

  protected override dispose(): void {
    for (const action of this.actions) action.release('the action that held it ended');
  }
}

/** Runs actions one after another. However long a step is, none of them is skipped. */
export class Sequence extends Group {
  /** When each action starts, in seconds, and then when the last ends. */
  private readonly times = [0];
  private current = 0;
  /** How many have been started. An ease that swings back revisits them without starting them again. */
  private started = 0;

  constructor(actions: readonly FiniteAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    const { actions, times } = this;
    times.length = 1;
    actions.forEach((action, i) => times.push(times[i] + action.duration));
    return times[actions.length];
  }

  clone(): Sequence {
    return new Sequence(this.clones());
  }

  override reverse(): Sequence {
    return new Sequence(this.reverses().reverse());
  }

  protected override begin(): void {
    this.current = this.started = 0;
  }

  protected apply(target: Node, fraction: number): void {
    const { actions, times, starts } = this;
    const now = fraction * times[actions.length];
    this.clock.part = undefined;
    for (; times[this.current] > 0 && now < times[this.current] - TOLERANCE; this.current--) {
      if (actions[this.current].duration > 0) actions[this.current].update(0);
    }
    for (; ; this.current++) {
      const { current } = this;
      const action = actions[current];
      const length = times[current + 1] - times[current];
      const fresh = current === this.started;
      if (fresh) {
        this.started++;
        action.start(target);
      }
      const last = current === actions.length - 1;
      const over = length === 0 || now >= times[current + 1] - TOLERANCE;
      const overshoots = last && fraction > 1 && length > 0;
      if (fresh || length > 0) action.update(over && !overshoots ? 1 : this.fractionOf(current, now));
      if (starts !== this.starts) return;
      if (last || !over) return this.offerPart(current);
      action.stop();
    }
  }

  protected override end(): void {
    this.actions[this.current].stop();
  }

  private offerPart(index: number): void {
    const { clock, times, actions } = this;
    if (clock.duration !== times[actions.length]) return;
    clock.part = actions[index];
    clock.partFrom = times[index];
    clock.partTo = times[index + 1];
  }

  private fractionOf(index: number, now: number): number {
    const since = now - this.times[index];
    return Math.abs(since) < TOLERANCE ? 0 : since / (this.times[index + 1] - this.times[index]);
  }
}

/** Runs actions together, for as long as the longest takes. */
export class Spawn extends Group {
  private finished: boolean[] = [];

  constructor(actions: readonly FiniteAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    this.finished = this.actions.map(() => false);
    return this.actions.reduce((longest, action) => Math.max(longest, action.duration), 0);
  }

  clone(): Spawn {
    return new Spawn(this.clones());
  }

  /** The shorter actions wait at the start, as they waited at the end. */
  override reverse(): Spawn {
    const padded = (action: FiniteAction): FiniteAction =>
      action.duration < this.duration ? new Sequence([new Delay(this.duration - action.duration), action]) : action;
    return new Spawn(this.reverses().map(padded));
  }

  protected override begin(target: Node): void {
    this.finished.fill(false);
    for (const action of this.actions) action.start(target);
  }

  protected apply(_: Node, fraction: number): void {
    const { actions, finished, duration, starts } = this;
    const now = fraction * duration;
    for (let i = 0; i < actions.length && starts === this.starts; i++) {
      const action = actions[i];
      const length = action.duration;
      if (length > 0 && length >= duration - TOLERANCE) {
        action.update(fraction);
      } else if (length > 0 && now < length - TOLERANCE) {
        finished[i] = false;
        action.update(now / length);
      } else if (!finished[i]) {
        finished[i] = true;
        action.update(1);
        if (starts === this.starts) action.stop();
      }
    }
  }

  protected override end(): void {
    for (const action of this.actions) action.stop();
  }
}

export class Delay extends IntervalAction {
  clone(): Delay {
    return new Delay(this.duration);
  }

  override reverse(): Delay {
    return this.clone();
  }

  protected apply(): void {}
}
