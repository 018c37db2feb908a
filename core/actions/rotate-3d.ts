import { clamp, type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { mix } from './easing.ts';
import { RotateBy, RotateTo, shortestAngle } from './rotate.ts';

/** Degrees about each axis. */
export interface EulerAngles {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const rotation3DOf = (node: Node): EulerAngles => ({ ...node.tilt, z: node.rotation });

export function setRotation3D(node: Node, { x, y, z }: EulerAngles): void {
  node.tilt = { x, y };
  node.rotation = z;
}

/** The angles of a unit quaternion. That about z is clockwise, as a node's rotation is. */
export function anglesOf({ x, y, z, w }: EulerAngles & { readonly w: number }): EulerAngles {
  return {
    x: Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)) / RADIANS_PER_DEGREE,
    y: Math.asin(clamp(2 * (w * y - z * x), -1, 1)) / RADIANS_PER_DEGREE,
    z: -Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) / RADIANS_PER_DEGREE,
  };
}

const between = (from: Point, to: Point, fraction: number): Point => ({
  x: mix(from.x, to.x, fraction),
  y: mix(from.y, to.y, fraction),
});

/** Turns the shorter way about each axis. */
export class RotateTo3D extends RotateTo {
  private from: Point = { x: 0, y: 0 };

  constructor(
    duration: number,
    private readonly angles: EulerAngles,
  ) {
    super(duration, angles.z);
  }

  override clone(): this {
    return new RotateTo3D(this.duration, this.angles) as this;
  }

  protected override begin(target: Node): void {
    super.begin(target);
    this.from = { x: target.tilt.x % 360, y: target.tilt.y % 360 };
  }

  override planUpdate(): boolean {
    return false;
  }

  protected override apply(target: Node, fraction: number): void {
    super.apply(target, fraction);
    const { from, angles } = this;
    target.tilt = between(from, { x: shortestAngle(from.x, angles.x), y: shortestAngle(from.y, angles.y) }, fraction);
  }
}

export class RotateBy3D extends RotateBy {
  private from: Point = { x: 0, y: 0 };

  constructor(
    duration: number,
    private readonly angles: EulerAngles,
  ) {
    super(duration, angles.z);
  }

  override clone(): this {
    return new RotateBy3D(this.duration, this.angles) as this;
  }

  override reverse(): RotateBy3D {
    const { x, y, z } = this.angles;
    return new RotateBy3D(this.duration, { x: -x, y: -y, z: -z });
  }

  protected override begin(target: Node): void {
    super.begin(target);
    this.from = target.tilt;
  }

  override planUpdate(): boolean {
    return false;
  }

  protected override apply(target: Node, fraction: number): void {
    super.apply(target, fraction);
    const { from, angles } = this;
    target.tilt = between(from, { x: from.x + angles.x, y: from.y + angles.y }, fraction);
  }
}
