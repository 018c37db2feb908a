import { ActionInterval } from '../actions/action.ts';
import type { Node } from '../scene/node.ts';
import { Polyline } from './polyline.ts';

export function checkSpeed(speed: number): number {
  if (!(speed > 0)) throw new RangeError(`a speed must be above 0, not ${speed}`);
  return speed;
}

/** Moves its target along a path at a steady speed, in points a second. */
export class FollowPath extends ActionInterval {
  /** Called with the extent of each leg as it starts, so that a character can turn. */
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

  /** Other actions stand still in their first frame, which would make a character that gets path after path stutter. */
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
