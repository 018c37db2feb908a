import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { checkCount } from './action.ts';
import { mix } from './easing.ts';
import { negated, PathAction } from './path-action.ts';

export class JumpBy extends PathAction {
  constructor(
    duration: number,
    readonly goal: Point,
    readonly height: number,
    readonly jumps: number,
  ) {
    super(duration);
    checkCount(jumps, 'jumps');
  }

  clone(): JumpBy {
    return new JumpBy(this.duration, this.goal, this.height, this.jumps);
  }

  protected reversePath(): JumpBy {
    return new JumpBy(this.duration, negated(this.goal), this.height, this.jumps);
  }

  protected apply(target: Node, fraction: number): void {
    const phase = (fraction * this.jumps) % 1;
    const lift = 4 * this.height * phase * (1 - phase);
    this.moveTo(target, mix(this.fromX, this.goal.x, fraction), mix(this.fromY, this.goal.y, fraction) + lift);
  }
}

export class JumpTo extends JumpBy {
  protected override readonly absolute = true;

  override clone(): JumpTo {
    return new JumpTo(this.duration, this.goal, this.height, this.jumps);
  }
}
