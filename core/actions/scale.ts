import type { Node } from '../scene/node.ts';
import { PairAction } from './pair-action.ts';
import { SCALE } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

export class ScaleTo extends PairAction {
  protected override begin(target: Node): void {
    this.setRange(target.scaleX, target.scaleY, this.x, this.y);
  }

  protected write(target: Node, x: number, y: number): void {
    target.setScale(x, y);
  }

  override planUpdate(plan: StepPlan): boolean {
    return this.planRange(plan, SCALE);
  }
}

export class ScaleBy extends ScaleTo {
  override reverse(): ScaleBy {
    return this.with(1 / this.x, 1 / this.y);
  }

  protected override begin({ scaleX, scaleY }: Node): void {
    this.setRange(scaleX, scaleY, scaleX * this.x, scaleY * this.y);
  }
}
