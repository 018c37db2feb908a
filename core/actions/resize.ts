import type { Node } from '../scene/node.ts';
import { PairAction } from './pair-action.ts';

abstract class Resize extends PairAction {
  protected write(target: Node, width: number, height: number): void {
    target.setSize(width, height);
  }
}

export class ResizeTo extends Resize {
  protected override begin({ width, height }: Node): void {
    this.setRange(width, height, this.x, this.y);
  }
}

export class ResizeBy extends Resize {
  override reverse(): ResizeBy {
    return this.with(-this.x, -this.y);
  }

  protected override begin({ width, height }: Node): void {
    this.setRange(width, height, width + this.x, height + this.y);
  }
}
