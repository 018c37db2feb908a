import type { Node } from '../scene/node.ts';
import { PairAction } from './pair-action.ts';
import { shortestAngle } from './rotate.ts';

export class SkewTo extends PairAction {
  protected override begin(target: Node): void {
    const [x, y] = [target.skewX % 180, target.skewY % 360];
    this.setRange(x, y, shortestAngle(x, this.x), shortestAngle(y, this.y));
  }

  protected write(target: Node, x: number, y: number): void {
    target.skewX = x;
    target.skewY = y;
  }
}

export class SkewBy extends SkewTo {
  override reverse(): SkewBy {
    return this.with(-this.x, -this.y);
  }

  protected override begin(target: Node): void {
    const [x, y] = [target.skewX % 180, target.skewY % 360];
    this.setRange(x, y, x + this.x, y + this.y);
  }
}
