import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { mix } from './easing.ts';

/** A node that shows progress, from 0 to 100. */
type ProgressNode = Node & { percent: number };

function asProgressNode(target: Node): ProgressNode {
  if ('percent' in target) return target as ProgressNode;
  throw new Error('a progress action must run on a ProgressTimer or a LoadingBar');
}

export class ProgressTo extends ActionInterval {
  private from = 0;

  constructor(
    duration: number,
    readonly to: number,
  ) {
    super(duration);
  }

  clone(): ProgressTo {
    return new ProgressTo(this.duration, this.to);
  }

  protected override begin(target: Node): void {
    this.from = asProgressNode(target).percent;
  }

  protected apply(target: ProgressNode, fraction: number): void {
    target.percent = mix(this.from, this.to, fraction);
  }
}

export class ProgressFromTo extends ActionInterval {
  constructor(
    duration: number,
    readonly from: number,
    readonly to: number,
  ) {
    super(duration);
  }

  clone(): ProgressFromTo {
    return new ProgressFromTo(this.duration, this.from, this.to);
  }

  override reverse(): ProgressFromTo {
    return new ProgressFromTo(this.duration, this.to, this.from);
  }

  protected override begin(target: Node): void {
    asProgressNode(target);
  }

  protected apply(target: Node, fraction: number): void {
    asProgressNode(target).percent = mix(this.from, this.to, fraction);
  }
}
