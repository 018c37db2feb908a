import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ActionInterval, type FiniteTimeAction } from './action.ts';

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

  protected moveTo(target: Node, x: number, y: number): void {
    this.originX += target.x - this.lastX;
    this.originY += target.y - this.lastY;
    this.lastX = this.originX + x;
    this.lastY = this.originY + y;
    target.setPosition(this.lastX, this.lastY);
  }
}
