import { swapRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { Action, checkCount, type FiniteAction, WrappingAction } from './action.ts';
import { type Clock, TOLERANCE } from './clock.ts';

/** Of an action that takes no time, whose repeats all fall in one frame. */
const MOST_INSTANT_REPEATS = 100_000;

export class Repeat extends WrappingAction {
  private completed = 0;

  constructor(
    inner: FiniteAction,
    readonly times: number,
  ) {
    if (inner.duration === 0 && times > MOST_INSTANT_REPEATS) {
      throw new RangeError(`an action that takes no time can repeat at most ${MOST_INSTANT_REPEATS} times`);
    }
    super(inner, inner.duration * checkCount(times, 'repeats'));
  }

  clone(): Repeat {
    return new Repeat(this.inner.clone(), this.times);
  }

  override reverse(): Repeat {
    return new Repeat(this.inner.reverse(), this.times);
  }

  protected override begin(target: Node): void {
    this.completed = 0;
    super.begin(target);
  }

  protected apply(target: Node, fraction: number): void {
    const { inner, times, starts } = this;
    const now = fraction * this.duration;
    while (this.completed < times && (fraction >= 1 || now >= (this.completed + 1) * inner.duration - TOLERANCE)) {
      this.completed++;
      inner.update(1);
      if (starts !== this.starts) return;
      inner.stop();
      if (this.completed < times) inner.start(target);
    }
    if (this.completed < times) inner.update(Math.max(0, now / inner.duration - this.completed));
  }
}

/** It has no length, so it can only be stepped: by a node, or by a `Speed`. */
export class RepeatForever extends WrappingAction {
  private interrupted = false;
  private warned = false;

  constructor(inner: FiniteAction) {
    super(inner, 0);
  }

  override get pace(): Clock | undefined {
    return this.inner.pace;
  }

  /** Time left over from one round goes to the next, so the rhythm does not drift. */
  override step(seconds: number): void {
    const { inner, starts, originalTarget } = this;
    inner.step(seconds);
    if (!inner.done || !originalTarget || this.interrupted || starts !== this.starts) return;
    const spare = Math.max(0, inner.elapsed - inner.duration) % inner.duration;
    inner.start(originalTarget);
    if (inner.duration === 0) return;
    inner.step(0);
    if (!this.interrupted && starts === this.starts) inner.step(spare);
  }

  override interrupt(): void {
    this.interrupted = true;
  }

  clone(): RepeatForever {
    return new RepeatForever(this.inner.clone());
  }

  override reverse(): RepeatForever {
    return new RepeatForever(this.inner.reverse());
  }

  protected override begin(target: Node): void {
    this.interrupted = false;
    super.begin(target);
  }

  protected apply(target: Node): void {
    if (!this.warned) target.engine.warn('a RepeatForever inside another action is skipped; run it from a CallFunc');
    this.warned = true;
  }
}

/** Runs an action on another node, which it owns. */
export class TargetedAction extends WrappingAction {
  private node: Node;

  constructor(node: Node, inner: FiniteAction) {
    super(inner);
    this.node = node.retain();
  }

  get forcedTarget(): Node {
    return this.node;
  }
  set forcedTarget(node: Node) {
    this.node = swapRef(this.node, node);
  }

  clone(): TargetedAction {
    return new TargetedAction(this.node, this.inner.clone());
  }

  override reverse(): TargetedAction {
    return new TargetedAction(this.node, this.inner.reverse());
  }

  protected override begin(): void {
    super.begin(this.node);
  }

  protected apply(_: Node, fraction: number): void {
    this.inner.update(fraction);
  }

  protected override dispose(): void {
    super.dispose();
    this.node.release('it had no parent when the action that held it ended');
  }
}

/** Runs an action at a speed that may change as it goes. */
export class Speed extends Action {
  constructor(
    readonly inner: FiniteAction,
    public speed: number,
  ) {
    super();
    inner.retain();
  }

  step(seconds: number): void {
    this.inner.step(seconds * this.speed);
    this.done = this.inner.done;
  }

  override interrupt(): void {
    this.inner.interrupt();
  }

  clone(): Speed {
    return new Speed(this.inner.clone(), this.speed);
  }

  override reverse(): Speed {
    return new Speed(this.inner.reverse(), this.speed);
  }

  protected override begin(target: Node): void {
    this.inner.start(target);
  }

  protected override end(): void {
    this.inner.stop();
  }

  protected override dispose(): void {
    this.inner.release('the action that held it ended');
  }
}
