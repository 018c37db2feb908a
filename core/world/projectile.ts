import { Action } from '../actions/action.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { checkSpeed } from './follow-path.ts';

/** Flies its target at another node, nose to the right, and removes it on landing. */
export class Projectile extends Action {
  /** Called once, while the projectile is still in place. */
  onLand: (() => void) | undefined = undefined;
  private goal: Point | undefined = undefined;

  /**
   * @param aimNode If it leaves the stage, the flight ends where it was last seen.
   * @param offset From that node's position to the point to hit.
   */
  constructor(
    readonly aimNode: Node,
    readonly speed: number,
    readonly offset: Point = { x: 0, y: 0 },
  ) {
    super();
    checkSpeed(speed);
  }

  step(seconds: number): void {
    const projectile = this.target;
    if (!projectile) return;
    const { x, y } = this.aim(projectile) ?? projectile;
    const [dx, dy] = [x - projectile.x, y - projectile.y];
    const part = (this.speed * seconds) / Math.hypot(dx, dy);
    if (dx !== 0 || dy !== 0) projectile.rotation = -Math.atan2(dy, dx) / RADIANS_PER_DEGREE;
    if (part < 1) return projectile.setPosition(projectile.x + dx * part, projectile.y + dy * part);
    projectile.setPosition(x, y);
    this.done = true;
    this.onLand?.();
    projectile.removeFromParent();
  }

  clone(): Projectile {
    return new Projectile(this.aimNode, this.speed, this.offset);
  }

  protected override begin(projectile: Node): void {
    this.goal = undefined;
    this.aim(projectile);
  }

  private aim({ parent }: Node): Point | undefined {
    const { aimNode, offset } = this;
    if (!parent || !aimNode.parent) return this.goal;
    const point = { x: aimNode.x + offset.x, y: aimNode.y + offset.y };
    return (this.goal = aimNode.parent === parent ? point : parent.fromWorld(aimNode.parent.toWorld(point)));
  }
}
