import type { Node } from '../scene/node.ts';
import { PairAction } from './pair-action.ts';
import { ROTATE } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

/** `to`, a turn nearer to `from` if it is more than half a turn away. */
export function shortestAngle(from: number, to: number): number {
  return to - from > 180 ? to - 360 : to - from < -180 ? to + 360 : to;
}

abstract class Rotation extends PairAction {
  protected write(target: Node, x: number, y: number): void {
    if (x === y) target.rotation = x;
    else target.setRotationSkew(x, y);
  }

  override planUpdate(plan: StepPlan): boolean {
    return this.planRange(plan, ROTATE);
  }
}

/** Turns the shorter way round. */
export class RotateTo extends Rotation {
  protected override begin(target: Node): void {
    const [x, y] = [target.rotationSkewX % 360, target.rotationSkewY % 360];
    this.setRange(x, y, shortestAngle(x, this.x), shortestAngle(y, this.y));
  }
}

export class RotateBy extends Rotation {
  override reverse(): RotateBy {
    return this.with(-this.x, -this.y);
  }

  protected override begin({ rotationSkewX: x, rotationSkewY: y }: Node): void {
    this.setRange(x, y, x + this.x, y + this.y);
  }
}
