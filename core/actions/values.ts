import type { Node } from '../scene/node.ts';
import { IntervalAction } from './action.ts';
import { mix } from './curves.ts';

/** Calls back with a number on its way from one value to another. */
export class ValueAction extends IntervalAction {
  constructor(
    duration: number,
    readonly from: number,
    readonly to: number,
    public callback: ((value: number) => void) | undefined,
  ) {
    super(duration);
  }

  clone(): ValueAction {
    return this.between(this.from, this.to);
  }

  override reverse(): ValueAction {
    return this.between(this.to, this.from);
  }

  protected between(from: number, to: number): ValueAction {
    return new ValueAction(this.duration, from, to, this.callback);
  }

  protected apply(_: Node, fraction: number): void {
    this.callback?.(mix(this.from, this.to, fraction));
  }
}

/** A node that shows progress, from 0 to 100. */
type Gauge = Node & { percent: number };

function asGauge(target: Node): Gauge {
  if ('percent' in target) return target as Gauge;
  throw new Error('a progress action must run on a ProgressTimer or a LoadingBar');
}

export class ProgressTo extends IntervalAction {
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
    this.from = asGauge(target).percent;
  }

  protected apply(target: Gauge, fraction: number): void {
    target.percent = mix(this.from, this.to, fraction);
  }
}

export class ProgressFromTo extends IntervalAction {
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
    asGauge(target);
  }

  protected apply(target: Node, fraction: number): void {
    asGauge(target).percent = mix(this.from, this.to, fraction);
  }
}
