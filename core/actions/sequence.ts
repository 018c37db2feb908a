import type { Node } from '../scene/node.ts';
import { joinDurations, MIN_DURATION, ratio } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';
import type { StepPlan } from './step-plan.ts';

/** How many of the actions after the present one take part in rounding its time. It bounds the cost of a step. */
const MAX_LOOKAHEAD = 32;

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
    times.push(actions[0].duration);
    for (let i = 1; i < actions.length; i++) times.push(joinDurations(times[i], actions[i].duration));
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
    const { actions, startCount } = this;
    // Cocos makes a sequence of the first two, then of that and the third, and so on. Each divides the time in two.
    let index = actions.length - 1;
    let within = fraction;
    if (index > MAX_LOOKAHEAD) {
      index = Math.min(index, this.indexNear(fraction) + MAX_LOOKAHEAD);
      within = ratio(within, this.times[index + 1] / this.times[actions.length]);
    }
    let split = this.splitBefore(index);
    for (; split > 0 && within < split; split = this.splitBefore(--index)) within = ratio(within, split);

    for (; this.current > index; this.current--) {
      if (!this.isInstant(this.current)) actions[this.current].update(0);
    }
    for (; this.current < index; this.current++) {
      this.updateCurrent(target, 1);
      if (startCount !== this.startCount) return;
      actions[this.current].stop();
    }
    this.updateCurrent(target, split === 1 ? 1 : ratio(within - split, 1 - split));
  }

  protected override end(): void {
    this.actions[this.current].stop();
  }

  override planUpdate(plan: StepPlan): boolean {
    const { actions, current } = this;
    const split = this.splitBefore(current);
    if (this.started <= current || split === 1 || this.isInstant(current)) return false;
    const last = Math.min(actions.length - 1, current + MAX_LOOKAHEAD);
    if (last < actions.length - 1) plan.part(0, this.times[last + 1] / this.times[actions.length]);
    for (let index = last; index > current; index--) plan.part(0, this.splitBefore(index));
    if (split > 0) plan.part(split, 1);
    return plan.include(actions[current]);
  }

  private updateCurrent(target: Node, fraction: number): void {
    const action = this.actions[this.current];
    if (this.current === this.started) {
      this.started++;
      action.start(target);
    } else if (this.isInstant(this.current)) {
      return;
    }
    action.update(fraction);
  }

  private isInstant(index: number): boolean {
    return this.times[index + 1] - this.times[index] <= MIN_DURATION && this.actions[index].duration === 0;
  }

  /** The action that a fraction falls in but for rounding, or the current one if that is later. */
  private indexNear(fraction: number): number {
    const { times, actions } = this;
    let index = this.current;
    while (index < actions.length - 1 && times[index + 1] <= fraction * times[actions.length]) index++;
    return index;
  }

  /** Of the time until an action ends, the share that passes before it starts. */
  private splitBefore(index: number): number {
    return index === 0 ? 0 : ratio(this.times[index], this.times[index + 1]);
  }
}
