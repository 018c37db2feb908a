import type { Node } from '../scene/node.ts';
import { MIN_DURATION, TOLERANCE } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';

/** Runs actions one after another. However long a step is, none of them is skipped. */
export class Sequence extends ActionGroup {
  /** When each action starts, in seconds, and then when the last ends. */
  private readonly times = [0];
  private current = 0;
  /** How many have been started. An ease that swings back revisits them without starting them again. */
  private started = 0;

  constructor(actions: readonly FiniteTimeAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    const { actions, times } = this;
    times.length = 1;
    // Cocos makes a sequence of the first two, and so on, and even that of two instants takes a moment.
    times[0] = actions[0].duration + (actions[1]?.duration ?? 0) === 0 ? MIN_DURATION : 0;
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
    const { actions, times, startCount } = this;
    const now = fraction * times[actions.length];
    this.clock.activeChild = undefined;
    for (
      ;
      this.current > 0 && times[this.current] > times[0] && now < times[this.current] - TOLERANCE;
      this.current--
    ) {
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
      if (startCount !== this.startCount) return;
      if (last || !over) return this.setActiveChild(current);
      action.stop();
    }
  }

  protected override end(): void {
    this.actions[this.current].stop();
  }

  private setActiveChild(index: number): void {
    const { clock, times, actions } = this;
    if (clock.duration !== times[actions.length]) return;
    clock.activeChild = actions[index];
    clock.childStart = times[index];
    clock.childEnd = times[index + 1];
  }

  private fractionOf(index: number, now: number): number {
    const since = now - this.times[index];
    return Math.abs(since) < TOLERANCE ? 0 : since / (this.times[index + 1] - this.times[index]);
  }
}
