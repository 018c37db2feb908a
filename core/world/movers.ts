import { Action, IntervalAction } from '../actions/action.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Polyline } from './polyline.ts';

function checkSpeed(speed: number): number {
  if (!(speed > 0)) throw new RangeError(`a speed must be above 0, not ${speed}`);
  return speed;
}

/** Moves its target along a path at a steady speed, in points a second. */
export class FollowPath extends IntervalAction {
  /** Told the extent of each leg as it starts, to turn a figure. */
  onTurn: ((dx: number, dy: number) => void) | undefined = undefined;
  /** Not called when the walk is stopped early. */
  onArrive: (() => void) | undefined = undefined;
  private leg = 0;

  constructor(
    readonly path: Polyline,
    readonly speed: number,
  ) {
    super(path.length / checkSpeed(speed));
  }

  /** Other actions rest for their first frame, which would make a figure that gets path after path stutter. */
  override step(seconds: number): void {
    if (this.elapsed === 0) super.step(0);
    if (!this.done) super.step(seconds);
  }

  clone(): FollowPath {
    return new FollowPath(this.path, this.speed);
  }

  override reverse(): FollowPath {
    return new FollowPath(new Polyline(this.path.points.toReversed()), this.speed);
  }

  protected override begin(): void {
    this.leg = 0;
  }

  protected override end(): void {
    this.onArrive?.();
  }

  protected apply(target: Node, fraction: number): void {
    const { path } = this;
    const leg = path.legAt(fraction * path.length, this.leg);
    const { x, y } = path.pointAt(fraction * path.length, leg);
    target.setPosition(x, y);
    if (leg === this.leg || leg === 0) return;
    this.leg = leg;
    const [from, to] = [path.points[leg - 1], path.points[leg]];
    this.onTurn?.(to.x - from.x, to.y - from.y);
  }
}

/** Flies its target at another node, nose to the right, and removes it on landing. */
export class Projectile extends Action {
  /** Called once, while the projectile is still in place. */
  onLand: (() => void) | undefined = undefined;
  private goal: Point | undefined = undefined;

  /**
   * @param quarry If it leaves the stage, the flight ends where it was last seen.
   * @param offset From the quarry's position to the point to hit.
   */
  constructor(
    readonly quarry: Node,
    readonly speed: number,
    readonly offset: Point = { x: 0, y: 0 },
  ) {
    super();
    checkSpeed(speed);
  }

  step(seconds: number): void {
    const shot = this.target;
    if (!shot) return;
    const { x, y } = this.aim(shot) ?? shot;
    const [dx, dy] = [x - shot.x, y - shot.y];
    const part = (this.speed * seconds) / Math.hypot(dx, dy);
    if (dx !== 0 || dy !== 0) shot.rotation = -Math.atan2(dy, dx) / RADIANS_PER_DEGREE;
    if (part < 1) return shot.setPosition(shot.x + dx * part, shot.y + dy * part);
    shot.setPosition(x, y);
    this.done = true;
    this.onLand?.();
    shot.removeFromParent();
  }

  clone(): Projectile {
    return new Projectile(this.quarry, this.speed, this.offset);
  }

  protected override begin(shot: Node): void {
    this.goal = undefined;
    this.aim(shot);
  }

  private aim({ parent }: Node): Point | undefined {
    const { quarry, offset } = this;
    if (!parent || !quarry.parent) return this.goal;
    const point = { x: quarry.x + offset.x, y: quarry.y + offset.y };
    return (this.goal = quarry.parent === parent ? point : parent.fromWorld(quarry.parent.toWorld(point)));
  }
}
