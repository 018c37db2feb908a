import type { Node } from '../scene/node.ts';
import { IntervalAction } from './action.ts';
import { mix } from './curves.ts';

/** Takes two of a node's numbers from what they are to a goal that `begin` works out from `x` and `y`. */
abstract class PairAction extends IntervalAction {
  private fromX = 0;
  private fromY = 0;
  private toX = 0;
  private toY = 0;

  constructor(
    duration: number,
    readonly x: number,
    readonly y = x,
  ) {
    super(duration);
  }

  clone(): this {
    return this.with(this.x, this.y);
  }

  protected abstract write(target: Node, x: number, y: number): void;

  protected with(x: number, y: number): this {
    return new (this.constructor as new (duration: number, x: number, y: number) => this)(this.duration, x, y);
  }

  protected span(fromX: number, fromY: number, toX: number, toY: number): void {
    this.fromX = fromX;
    this.fromY = fromY;
    this.toX = toX;
    this.toY = toY;
  }

  protected apply(target: Node, fraction: number): void {
    this.write(target, mix(this.fromX, this.toX, fraction), mix(this.fromY, this.toY, fraction));
  }
}

/** `to`, a turn nearer to `from` if it is more than half a turn away. */
export function nearer(from: number, to: number): number {
  return to - from > 180 ? to - 360 : to - from < -180 ? to + 360 : to;
}

abstract class Rotation extends PairAction {
  protected write(target: Node, x: number, y: number): void {
    if (x === y) {
      target.rotation = x;
    } else {
      target.rotationSkewX = x;
      target.rotationSkewY = y;
    }
  }
}

/** Turns the shorter way round. */
export class RotateTo extends Rotation {
  protected override begin(target: Node): void {
    const [x, y] = [target.rotationSkewX % 360, target.rotationSkewY % 360];
    this.span(x, y, nearer(x, this.x), nearer(y, this.y));
  }
}

export class RotateBy extends Rotation {
  override reverse(): RotateBy {
    return this.with(-this.x, -this.y);
  }

  protected override begin({ rotationSkewX: x, rotationSkewY: y }: Node): void {
    this.span(x, y, x + this.x, y + this.y);
  }
}

export class ScaleTo extends PairAction {
  protected override begin(target: Node): void {
    this.span(target.scaleX, target.scaleY, this.x, this.y);
  }

  protected write(target: Node, x: number, y: number): void {
    target.setScale(x, y);
  }
}

export class ScaleBy extends ScaleTo {
  override reverse(): ScaleBy {
    return this.with(1 / this.x, 1 / this.y);
  }

  protected override begin({ scaleX, scaleY }: Node): void {
    this.span(scaleX, scaleY, scaleX * this.x, scaleY * this.y);
  }
}

export class SkewTo extends PairAction {
  protected override begin(target: Node): void {
    const [x, y] = [target.skewX % 180, target.skewY % 360];
    this.span(x, y, nearer(x, this.x), nearer(y, this.y));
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
    this.span(x, y, x + this.x, y + this.y);
  }
}

abstract class Resize extends PairAction {
  protected write(target: Node, width: number, height: number): void {
    target.setSize(width, height);
  }
}

export class ResizeTo extends Resize {
  protected override begin({ width, height }: Node): void {
    this.span(width, height, this.x, this.y);
  }
}

export class ResizeBy extends Resize {
  override reverse(): ResizeBy {
    return this.with(-this.x, -this.y);
  }

  protected override begin({ width, height }: Node): void {
    this.span(width, height, width + this.x, height + this.y);
  }
}
