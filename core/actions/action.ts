import { clamp } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { roundElapsed } from '../time/elapsed.ts';
import { ActionClock, MIN_DURATION, ratio } from './action-clock.ts';
import type { StepPlan } from './step-plan.ts';

/** In seconds. An endless duration is cut to this, so that fractions of it stay numbers. */
const MAX_DURATION = 1e12;

/** A change to a node over time. It has one target at a time, which it does not own. */
export abstract class Action extends Ref {
  tag = -1;
  flags = 0;
  /** The node that it was last started on. */
  originalTarget: Node | undefined = undefined;
  /** @internal The node that a manager last ran it for. */
  runner: Node | undefined = undefined;
  /** @internal The plan that it is a member of. Discard it before changing what the action does. */
  plan: StepPlan | undefined = undefined;
  /** @internal */
  previousMember: Action | undefined = undefined;
  done = false;
  /** Counts starts, so that a step can tell that a callback has restarted the action under it. */
  protected startCount = 0;
  private active = false;

  /** The node that it acts on, from `start` to `stop`. */
  get target(): Node | undefined {
    return this.active ? this.originalTarget : undefined;
  }

  start(target: Node): void {
    this.plan?.discard();
    this.originalTarget = target;
    this.active = true;
    this.done = false;
    this.startCount++;
    this.begin(target);
  }

  /** Called once the action is done. One that is removed early is not told. */
  stop(): void {
    const { target } = this;
    this.active = false;
    if (target && !target.dead) this.end(target);
  }

  abstract step(seconds: number): void;

  /** @internal The action whose clock a plan may advance in place of this one's steps, if there is one. */
  planSteps(_plan: StepPlan): FiniteTimeAction | undefined {
    return undefined;
  }

  /** @internal Takes back what a plan has changed. There are no numbers if the plan was never complete. */
  leavePlan(_numbers: Float64Array | undefined, _start: number): void {}

  /** An action that does the same, and has no tag and no target yet. */
  abstract clone(): Action;

  reverse(): Action {
    throw new IrreversibleError();
  }

  /** Acts on another node from now on, without starting over. */
  retarget(target: Node | undefined): void {
    this.plan?.discard();
    this.active = target !== undefined;
    this.originalTarget = target ?? this.originalTarget;
  }

  /** Takes on all that a new action was made with, which is left with this one's parts, to release them. Neither may be running. */
  initFrom(model: Action): void {
    this.plan?.discard();
    const identity = ({ tag, flags, watcher, referenceCount: owners }: Action) => ({ tag, flags, watcher, owners });
    const [mine, its] = [Object.assign({}, this, identity(model)), Object.assign({}, model, identity(this))];
    const type = Object.getPrototypeOf(this) as object;
    Object.setPrototypeOf(Object.assign(this, its), Object.getPrototypeOf(model) as object);
    Object.setPrototypeOf(Object.assign(model, mine), type);
  }

  /** Whether it is `action`, or drives it at any depth. */
  contains(action: Action): boolean {
    return action === this || this.parts.some((part) => part.contains(action));
  }

  /** The actions that it owns and drives. */
  protected get parts(): readonly Action[] {
    return [];
  }

  /** Reads what the action starts from. */
  protected begin(_target: Node): void {}

  protected end(_target: Node): void {}
}

/** An action of known length, which can be set to any point of it. */
export abstract class FiniteTimeAction extends Action {
  /** @internal */
  readonly clock: ActionClock;

  constructor(duration: number) {
    super();
    this.clock = new ActionClock(checkDuration(duration));
  }

  /** In seconds. */
  get duration(): number {
    return this.clock.duration;
  }
  set duration(seconds: number) {
    this.plan?.discard();
    this.clock.duration = seconds;
  }

  get elapsed(): number {
    this.plan?.saveTime();
    return this.clock.elapsed;
  }

  override start(target: Node): void {
    this.plan?.discard();
    this.clock.elapsed = 0;
    this.clock.stepped = false;
    super.start(target);
  }

  /** The first step only shows the starting point, so a long frame before it skips nothing. */
  step(seconds: number): void {
    const { clock } = this;
    this.plan?.discard();
    clock.elapsed = clock.stepped ? roundElapsed(clock.elapsed + seconds) : MIN_DURATION;
    clock.stepped = true;
    if (clock.elapsed < roundElapsed(clock.duration)) {
      this.update(clamp(ratio(clock.elapsed, clock.duration), 0, 1));
      if (clock.over) this.done = clock.over = false;
      return;
    }
    const { startCount } = this;
    this.update(1);
    if (startCount === this.startCount) this.done = clock.over = true;
  }

  /** @param fraction From 0 to 1, though an ease may overshoot either end. */
  update(fraction: number): void {
    this.plan?.discard();
    this.show(fraction);
  }

  /** @internal As `update`, for the plan that it is a member of. */
  show(fraction: number): void {
    const target = this.originalTarget;
    if (target && !target.dead) this.apply(target, fraction);
  }

  override planSteps(_plan: StepPlan): FiniteTimeAction | undefined {
    return this;
  }

  /**
   * @internal Adds what `apply` does to a plan, and returns whether it could. If not, the plan calls `show`. A subclass
   * that overrides `apply` must override this too.
   */
  planUpdate(_plan: StepPlan): boolean {
    return false;
  }

  abstract override clone(): FiniteTimeAction;

  override reverse(): FiniteTimeAction {
    throw new IrreversibleError();
  }

  protected abstract apply(target: Node, fraction: number): void;
}

/** An action that takes time. */
export abstract class ActionInterval extends FiniteTimeAction {
  constructor(duration: number) {
    super(Math.max(duration, MIN_DURATION));
  }
}

/** An action that takes no time. Unless it says otherwise, its reverse is itself. */
export abstract class ActionInstant extends FiniteTimeAction {
  constructor() {
    super(0);
  }

  override reverse(): FiniteTimeAction {
    return this.clone();
  }
}

/** An action that owns and drives one other. */
export abstract class WrappingAction extends ActionInterval {
  constructor(
    readonly inner: FiniteTimeAction,
    duration = inner.duration,
  ) {
    super(duration);
    inner.retain();
  }

  protected override get parts(): readonly Action[] {
    return [this.inner];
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

/** A negative duration counts as none. */
export function checkDuration(seconds: number): number {
  if (Number.isNaN(seconds)) throw new RangeError('a duration must be a number of seconds, not nan');
  return clamp(seconds, 0, MAX_DURATION);
}

export function checkCount(count: number, what: string): number {
  if (!(count >= 0)) throw new RangeError(`the number of ${what} must be 0 or more, not ${count}`);
  return count;
}

export class IrreversibleError extends Error {
  constructor() {
    super('an action that ends on a fixed value, such as MoveTo, cannot be reversed; use its By form');
  }
}
