import type { Node } from '../scene/node.ts';
import type { Orbit } from '../scene/transform-extras.ts';
import { ActionInterval } from './action.ts';

/** Where the camera starts, and how far it goes, in degrees. */
export interface OrbitAngles extends Orbit {
  readonly zenithChange: number;
  readonly azimuthChange: number;
}

/** Shows a node as seen by a camera that orbits its anchor. */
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
    const { zenith, zenithChange, azimuth, azimuthChange } = this.arc;
    target.orbit = { zenith: zenith + zenithChange * fraction, azimuth: azimuth + azimuthChange * fraction };
  }
}
