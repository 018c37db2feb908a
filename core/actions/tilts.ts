/** Turns out of the plane, as a card flips. They are seen without perspective. */

import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { IntervalAction } from './action.ts';
import { mix } from './curves.ts';
import { nearer, RotateBy, RotateTo } from './transforms.ts';

/** Degrees about each axis. */
export interface Angles {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const anglesOf = (node: Node): Angles => ({ ...node.tilt, z: node.rotation });

export function setAngles(node: Node, { x, y, z }: Angles): void {
  node.tilt = { x, y };
  node.rotation = z;
}

const between = (from: Point, to: Point, fraction: number): Point => ({
  x: mix(from.x, to.x, fraction),
  y: mix(from.y, to.y, fraction),
});

/** Turns the shorter way about each axis. */
export class TiltTo extends RotateTo {
  private from: Point = { x: 0, y: 0 };

  constructor(
    duration: number,
    private readonly angles: Angles,
  ) {
    super(duration, angles.z);
  }

  override clone(): this {
    return new TiltTo(this.duration, this.angles) as this;
  }

  protected override begin(target: Node): void {
    super.begin(target);
    this.from = { x: target.tilt.x % 360, y: target.tilt.y % 360 };
  }

  protected override apply(target: Node, fraction: number): void {
    super.apply(target, fraction);
    const { from, angles } = this;
    target.tilt = between(from, { x: nearer(from.x, angles.x), y: nearer(from.y, angles.y) }, fraction);
  }
}

export class TiltBy extends RotateBy {
  private from: Point = { x: 0, y: 0 };

  constructor(
    duration: number,
    private readonly angles: Angles,
  ) {
    super(duration, angles.z);
  }

  override clone(): this {
    return new TiltBy(this.duration, this.angles) as this;
  }

  override reverse(): TiltBy {
    const { x, y, z } = this.angles;
    return new TiltBy(this.duration, { x: -x, y: -y, z: -z });
  }

  protected override begin(target: Node): void {
    super.begin(target);
    this.from = target.tilt;
  }

  protected override apply(target: Node, fraction: number): void {
    super.apply(target, fraction);
    const { from, angles } = this;
    target.tilt = between(from, { x: from.x + angles.x, y: from.y + angles.y }, fraction);
  }
}

/** Where an eye starts, and how far it goes, in degrees: away from the z axis, and round it from the x axis. */
export interface Arc {
  readonly zenith: number;
  readonly zenithChange: number;
  readonly azimuth: number;
  readonly azimuthChange: number;
}

/** Shows a node as an eye that circles its anchor sees it. */
export class Orbit extends IntervalAction {
  constructor(
    duration: number,
    readonly arc: Arc,
  ) {
    super(duration);
  }

  clone(): Orbit {
    return new Orbit(this.duration, this.arc);
  }

  override reverse(): Orbit {
    const { zenith, zenithChange, azimuth, azimuthChange } = this.arc;
    return new Orbit(this.duration, {
      zenith: zenith + zenithChange,
      zenithChange: -zenithChange,
      azimuth: azimuth + azimuthChange,
      azimuthChange: -azimuthChange,
    });
  }

  protected apply(target: Node, fraction: number): void {
    const zenith = (this.arc.zenith + this.arc.zenithChange * fraction) * RADIANS_PER_DEGREE;
    const azimuth = (this.arc.azimuth + this.arc.azimuthChange * fraction) * RADIANS_PER_DEGREE;
    const [x, y, z] = [Math.sin(zenith) * Math.cos(azimuth), Math.sin(zenith) * Math.sin(azimuth), Math.cos(zenith)];
    // The eye's own right and up, with the y axis as its sky.
    const level = Math.hypot(x, z);
    target.outlook = new Affine().set(z / level, (-x * y) / level, 0, level, 0, 0);
  }
}
