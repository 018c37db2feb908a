import type { Node } from '../scene/node.ts';
import { roundElapsed } from '../time/elapsed.ts';
import { MIN_DURATION, ratio } from './action-clock.ts';
import { checkCount, type FiniteTimeAction, WrappingAction } from './action.ts';
import { ROUND } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

/** Of an action that takes no time, whose repeats all fall in one frame. */
const MAX_INSTANT_REPEATS = 100_000;

export class Repeat extends WrappingAction {
  private completed = 0;
  /** The share of the whole that one round takes. */
  private round = 0;

  constructor(
    inner: FiniteTimeAction,
    readonly times: number,
  ) {
    if (inner.duration <= MIN_DURATION && times > MAX_INSTANT_REPEATS) {
      throw new RangeError(`an action that takes no time can repeat at most ${MAX_INSTANT_REPEATS} times`);
    }
    super(inner, roundElapsed(roundElapsed(inner.duration) * checkCount(times, 'repeats')));
  }

  clone(): Repeat {
    return new Repeat(this.inner.clone(), this.times);
  }

  override reverse(): Repeat {
    return new Repeat(this.inner.reverse(), this.times);
  }

  protected override begin(target: Node): void {
    this.completed = 0;
    this.round = ratio(this.inner.duration, this.duration);
    super.begin(target);
  }

  /** Rounding may end the last round a step before the time is up. */
  override step(seconds: number): void {
    super.step(seconds);
    if (this.completed === this.times) this.done = true;
  }

  /** A plan that only called it would miss that early end. */
  override planSteps(plan: StepPlan): FiniteTimeAction | undefined {
    return this.inner.plan || this.originalTarget !== plan.node ? undefined : this;
  }

  protected apply(target: Node, fraction: number): void {
    const { inner, times, round, startCount, completed: before } = this;
    while (this.completed < times && (fraction >= 1 || fraction >= Math.fround(round * (this.completed + 1)))) {
      this.completed++;
      inner.update(1);
      if (startCount !== this.startCount) return;
      inner.stop();
      if (this.completed < times) inner.start(target);
    }
    if (this.completed === times) return;
    if (this.completed === before) return inner.update(roundElapsed(fraction * times) - this.completed);
    // In the step that begins a round, Cocos takes the fraction of the whole for that of the round.
    inner.update(Math.fround(fraction - Math.fround(Math.fround(round * (this.completed + 1)) - round)));
  }

  override planUpdate(plan: StepPlan): boolean {
    const { completed, times } = this;
    if (completed === times) return true;
    plan.add(ROUND, Math.min(1, Math.fround(this.round * (completed + 1)))).add(times, completed);
    return plan.include(this.inner);
  }
}

/** It has no length, so it can only be stepped: by a node, or by a `Speed`. */
export class RepeatForever extends WrappingAction {
  private warned = false;

  constructor(inner: FiniteTimeAction) {
    super(inner);
    this.duration = 0;
  }

  override planSteps(plan: StepPlan): FiniteTimeAction | undefined {
    return plan.join(this) ? this.inner.planSteps(plan) : undefined;
  }

  /** Time left over from one round goes to the next, so the rhythm does not drift. */
  override step(seconds: number): void {
    const { inner, startCount, originalTarget } = this;
    inner.step(seconds);
    if (!inner.done || !originalTarget || startCount !== this.startCount) return;
    const length = roundElapsed(inner.duration);
    const spare = Math.fround(inner.elapsed - length);
    inner.start(originalTarget);
    if (inner.duration === 0) return;
    inner.step(0);
    if (startCount === this.startCount) inner.step(spare > length ? spare % length : spare);
  }

  clone(): RepeatForever {
    return new RepeatForever(this.inner.clone());
  }

  override reverse(): RepeatForever {
    return new RepeatForever(this.inner.reverse());
  }

  protected apply(target: Node): void {
    if (!this.warned) target.engine.warn('a RepeatForever inside another action is skipped; run it from a CallFunc');
    this.warned = true;
  }
}
