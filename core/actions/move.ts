import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { mix } from './easing.ts';
import { negated, PathAction } from './path-action.ts';
import type { StepPlan } from './step-plan.ts';

export class MoveBy extends PathAction {
  private readonly goalX: number;
  private readonly goalY: number;

  constructor(duration: number, { x, y }: Point) {
    super(duration);
    this.goalX = x;
    this.goalY = y;
  }

  get goal(): Point {
    return { x: this.goalX, y: this.goalY };
  }

  clone(): MoveBy {
    return new MoveBy(this.duration, this.goal);
  }

  protected reversePath(): MoveBy {
    return new MoveBy(this.duration, negated(this.goal));
  }

  override planUpdate(plan: StepPlan): boolean {
    this.planLine(plan, this.goalX, this.goalY);
    return true;
  }

  protected apply(target: Node, fraction: number): void {
    this.moveTo(target, mix(this.fromX, this.goalX, fraction), mix(this.fromY, this.goalY, fraction));
  }
}

export class MoveTo extends MoveBy {
  protected override readonly absolute = true;

  override clone(): MoveTo {
    return new MoveTo(this.duration, this.goal);
  }
}
