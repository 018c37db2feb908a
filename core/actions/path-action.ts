import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ActionInterval, type FiniteTimeAction } from './action.ts';
import { LAST, MOVE, ORIGIN } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

export const negated = ({ x, y }: Point): Point => ({ x: -x, y: -y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

/** Moves a node along a path. Moves stack: whatever else moves the node meanwhile carries the path along. */
export abstract class PathAction extends ActionInterval {
  /** Whether the path's points are in the parent's space, rather than counted from where the node starts. */
  protected readonly absolute: boolean = false;
  /** Where the node starts, in the space of the path's points. */
  protected fromX = 0;
  protected fromY = 0;
  private originX = 0;
  private originY = 0;
  private lastX = 0;
  private lastY = 0;
  /** Where its move is in its plan; 0 if it has none there. */
  private plannedAt = 0;

  override reverse(): FiniteTimeAction {
    return this.absolute ? super.reverse() : this.reversePath();
  }

  /** The relative path that leads back. */
  protected abstract reversePath(): FiniteTimeAction;

  protected override begin({ x, y }: Node): void {
    this.fromX = this.absolute ? x : 0;
    this.fromY = this.absolute ? y : 0;
    this.originX = x - this.fromX;
    this.originY = y - this.fromY;
    this.lastX = x;
    this.lastY = y;
  }

  override leavePlan(numbers: Float64Array | undefined, start: number): void {
    const at = start + this.plannedAt;
    this.plannedAt = 0;
    if (!numbers || at === start) return;
    this.originX = numbers[at + ORIGIN];
    this.originY = numbers[at + ORIGIN + 1];
    this.lastX = numbers[at + LAST];
    this.lastY = numbers[at + LAST + 1];
  }

  /** Plans a path that goes straight to a point. */
  protected planLine(plan: StepPlan, x: number, y: number): void {
    this.plannedAt = plan.begin(MOVE).length;
    plan.add(this.fromX, this.fromY).add(x, y).add(this.originX, this.originY).add(this.lastX, this.lastY);
  }

  protected moveTo(target: Node, x: number, y: number): void {
    this.originX += target.x - this.lastX;
    this.originY += target.y - this.lastY;
    this.lastX = this.originX + x;
    this.lastY = this.originY + y;
    target.setPosition(this.lastX, this.lastY);
  }
}
