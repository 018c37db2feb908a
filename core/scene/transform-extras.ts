import { Affine } from '../math/affine.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import * as fields from './transform-data.ts';

const linear = (a: number, b: number, c: number, d: number): Affine => new Affine().set(a, b, c, d, 0, 0);

/** The parts of a transform that few nodes have. Each method takes the node's own transform data. */
export class TransformExtras {
  tilt: Point = { x: 0, y: 0 };
  cameraMatrix = new Affine();
  additional: Affine | undefined = undefined;
  /** `by` stands for the node's own transform for as long as that is `of`. */
  override: { readonly of: Affine; readonly by: Affine } | undefined = undefined;

  toParent(data: number[]): Affine {
    const own = this.ownTransform(data);
    if (this.override && !this.override.of.equals(own)) this.override = undefined;
    const transform = this.override?.by ?? own;
    return this.additional ? transform.after(this.additional) : transform;
  }

  ownTransform(data: number[]): Affine {
    if (Number.isNaN(data[fields.A])) this.updateMatrix(data);
    const own = new Affine();
    return fields.computeWorld(data, 0, data, 0, own, own);
  }

  /** The tilt comes after the scale and before the rotation. */
  private updateMatrix(data: number[]): void {
    fields.updateMatrix(data, 0);
    const { tilt, cameraMatrix } = this;
    const [x, y, turn] = [tilt.x, tilt.y, -data[fields.ROTATION_Y]].map((degrees) => degrees * RADIANS_PER_DEGREE);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const { a, b, c, d } = linear(cos, sin, -sin, cos)
      .after(linear(Math.cos(y), 0, Math.sin(y) * Math.sin(x), Math.cos(x)))
      .after(linear(cos, -sin, sin, cos))
      .after(linear(data[fields.A], data[fields.B], data[fields.C], data[fields.D]))
      .after(cameraMatrix);
    data.splice(fields.A, 4, a, b, c, d);
  }
}
