import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { mix } from './easing.ts';
import type { StepPlan } from './step-plan.ts';

/** Takes two of a node's numbers from what they are to a goal that `begin` works out from `x` and `y`. */
export abstract class PairAction extends ActionInterval {
  private fromX = 0;
  private fromY = 0;
  private toX = 0;
  private toY = 0;

  constructor(
    duration: number,
    readonly x: number,
    readonly y = x,
  ) {
    super(duration);
  }

  clone(): this {
    return this.with(this.x, this.y);
  }

  protected abstract write(target: Node, x: number, y: number): void;

  protected with(x: number, y: number): this {
    return new (this.constructor as new (duration: number, x: number, y: number) => this)(this.duration, x, y);
  }

  protected setRange(fromX: number, fromY: number, toX: number, toY: number): void {
    this.fromX = fromX;
    this.fromY = fromY;
    this.toX = toX;
    this.toY = toY;
  }

  protected planRange(plan: StepPlan, instruction: number): boolean {
    plan.begin(instruction).add(this.fromX, this.fromY).add(this.toX, this.toY);
    return true;
  }

  protected apply(target: Node, fraction: number): void {
    this.write(target, mix(this.fromX, this.toX, fraction), mix(this.fromY, this.toY, fraction));
  }
}
