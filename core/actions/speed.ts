import type { Node } from '../scene/node.ts';
import { Action, type FiniteTimeAction } from './action.ts';
import type { StepPlan } from './step-plan.ts';

/** Runs an action at a speed that may change as it goes. */
export class Speed extends Action {
  constructor(
    readonly inner: FiniteTimeAction,
    private _speed: number,
  ) {
    super();
    inner.retain();
  }

  get speed(): number {
    return this._speed;
  }
  set speed(speed: number) {
    if (speed !== this._speed) this.plan?.discard();
    this._speed = speed;
  }

  override planSteps(plan: StepPlan): FiniteTimeAction | undefined {
    plan.setSpeed(this._speed);
    return plan.join(this) ? this.inner.planSteps(plan) : undefined;
  }

  step(seconds: number): void {
    this.inner.step(Math.fround(seconds * Math.fround(this.speed)));
    this.done = this.inner.done;
  }

  clone(): Speed {
    return new Speed(this.inner.clone(), this.speed);
  }

  override reverse(): Speed {
    return new Speed(this.inner.reverse(), this.speed);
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
