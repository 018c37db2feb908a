import { Affine } from '../math/affine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';

/**
 * The camera's start and change, in degrees. The zenith is measured from the z axis, and the azimuth from the x axis.
 */
export interface OrbitAngles {
  readonly zenith: number;
  readonly zenithChange: number;
  readonly azimuth: number;
  readonly azimuthChange: number;
}

/** Shows a node as seen by a camera that orbits its anchor, without perspective. */
export class OrbitCamera extends ActionInterval {
  constructor(
    duration: number,
    readonly arc: OrbitAngles,
  ) {
    super(duration);
  }

  clone(): OrbitCamera {
    return new OrbitCamera(this.duration, this.arc);
  }

  override reverse(): OrbitCamera {
    const { zenith, zenithChange, azimuth, azimuthChange } = this.arc;
    return new OrbitCamera(this.duration, {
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
    // The camera's right and up vectors, with the y axis as the world's up.
    const level = Math.hypot(x, z);
    target.cameraMatrix = new Affine().set(z / level, (-x * y) / level, 0, level, 0, 0);
  }
}
