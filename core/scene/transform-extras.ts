import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { along, type Axes, type Vector } from '../math/vector.ts';
import * as fields from './transform-data.ts';

/** A camera on a sphere around a node, in degrees. The zenith is measured from the z axis, the azimuth from the x axis. */
export interface Orbit {
  readonly zenith: number;
  readonly azimuth: number;
}

function turn(vector: Vector, from: keyof Vector, to: keyof Vector, degrees: number): Vector {
  const [cos, sin] = [Math.cos(degrees * RADIANS_PER_DEGREE), Math.sin(degrees * RADIANS_PER_DEGREE)];
  return { ...vector, [from]: cos * vector[from] - sin * vector[to], [to]: sin * vector[from] + cos * vector[to] };
}

/** The axes as the camera sees them, with y as its up. */
function seenFrom({ zenith, azimuth }: Orbit): Axes {
  const { x, y, z } = turn(turn({ x: 0, y: 0, z: 1 }, 'z', 'x', zenith), 'x', 'y', azimuth);
  const level = Math.hypot(x, z);
  return [
    { x: z / level, y: (-x * y) / level, z: x },
    { x: 0, y: level, z: y },
    { x: -x / level, y: (-y * z) / level, z },
  ];
}

/** The parts of a transform that few nodes have. Each method takes the node's own transform data. */
export class TransformExtras {
  tilt: Point = { x: 0, y: 0 };
  orbit: Orbit = { zenith: 0, azimuth: 0 };
  additional: Affine | undefined = undefined;
  /** `by` stands for the node's own transform for as long as that is `of`. */
  override: { readonly of: Affine; readonly by: Affine } | undefined = undefined;
  /** The node's axes in its parent's space, as of the last `toParent`, unless they are not turned out of the plane. */
  axes: Axes | undefined = undefined;

  toParent(data: number[]): Affine {
    const own = this.ownTransform(data);
    if (this.override && !this.override.of.equals(own)) this.override = undefined;
    const transform = this.override?.by ?? own;
    return this.additional ? transform.after(this.additional) : transform;
  }

  ownTransform(data: number[]): Affine {
    if (Number.isNaN(data[fields.A])) this.updateMatrix(data);
    const own = new Affine();
    return fields.computeWorld(data, own, own);
  }

  /** The orbit comes first, and the tilt between the scale and the rotation. Depth scales as the mean of x and y. */
  private updateMatrix(data: number[]): void {
    fields.updateMatrix(data);
    const { tilt, orbit } = this;
    this.axes = undefined;
    if (tilt.x === 0 && tilt.y === 0 && orbit.zenith === 0) return;
    const [a, b, c, d] = data.slice(fields.A);
    const flat: Axes = [
      { x: a, y: b, z: 0 },
      { x: c, y: d, z: 0 },
      { x: 0, y: 0, z: Math.sqrt(Math.abs(a * d - b * c)) },
    ];
    const rotation = data[fields.ROTATION_Y];
    const [x, y, z] = seenFrom(orbit).map((axis) => {
      const upright = turn(along(flat, axis), 'x', 'y', rotation);
      return turn(turn(turn(upright, 'y', 'z', tilt.x), 'z', 'x', tilt.y), 'x', 'y', -rotation);
    });
    this.axes = [x, y, z];
    data.splice(fields.A, 4, x.x, x.y, y.x, y.y);
  }
}
