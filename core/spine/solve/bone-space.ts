import { DEGREES_PER_RADIAN } from '../angles.ts';
import { BONE_VALUES, BoneValue, type SkeletonData } from '../skeleton-data.ts';

/** Where each number of a matrix lies. A and B are the bone's x axis, and C and D its y axis, as in an `Affine`. */
export const Matrix = { A: 0, B: 1, C: 2, D: 3, X: 4, Y: 5 } as const;
const MATRIX_LENGTH = 6;

/** Where a bone's matrix starts. The identity comes first, as the parent of a bone that has none. */
export function matrixAt(bone: number): number {
  return (bone + 1) * MATRIX_LENGTH;
}

export function newWorld({ bones }: SkeletonData): Float64Array {
  const world = new Float64Array(matrixAt(bones.length));
  world[Matrix.A] = world[Matrix.D] = 1;
  return world;
}

export function determinant(world: Float64Array, at: number): number {
  return world[at] * world[at + 3] - world[at + 1] * world[at + 2];
}

/** @param axis Where the x of an axis lies. */
export function axisLength(world: Float64Array, axis: number): number {
  return Math.sqrt(world[axis] * world[axis] + world[axis + 1] * world[axis + 1]);
}

/** In radians. */
export function axisAngle(world: Float64Array, axis: number): number {
  return Math.atan2(world[axis + 1], world[axis]);
}

/** What a constraint has done to a bone. */
export const Changed = { Nothing: 0, Local: 1, World: 2 } as const;

/** The bones of one skeleton while they are being placed. */
export class BoneSpace {
  world: Float64Array = new Float64Array(0);
  /** The pose's values, as constraints have changed them. */
  local: Float64Array = new Float64Array(0);
  readonly changed: Uint8Array;
  /** What `toLocal` and `toWorld` convert, and what `turn` turns by. A fraction that is passed to a call may be allocated. */
  x = NaN;
  y = NaN;
  angle = NaN;

  constructor(readonly data: SkeletonData) {
    this.changed = new Uint8Array(data.bones.length);
  }

  /** Makes the point a bone's origin. */
  originOf(bone: number): this {
    this.x = this.world[matrixAt(bone) + Matrix.X];
    this.y = this.world[matrixAt(bone) + Matrix.Y];
    return this;
  }

  toWorld(bone: number): void {
    const { world, x, y } = this;
    const at = matrixAt(bone);
    this.x = world[at] * x + world[at + 2] * y + world[at + 4];
    this.y = world[at + 1] * x + world[at + 3] * y + world[at + 5];
  }

  toLocal(bone: number): void {
    const { world } = this;
    const at = matrixAt(bone);
    const x = this.x - world[at + 4];
    const y = this.y - world[at + 5];
    const scale = 1 / determinant(world, at);
    this.x = (x * world[at + 3] - y * world[at + 2]) * scale;
    this.y = (y * world[at] - x * world[at + 1]) * scale;
  }

  /** Turns a bone's matrix about its origin by `angle`, in radians. */
  turn(bone: number): void {
    const { world } = this;
    const cos = Math.cos(this.angle);
    const sin = Math.sin(this.angle);
    for (let axis = matrixAt(bone), end = axis + Matrix.X; axis < end; axis += 2) {
      const x = world[axis];
      const y = world[axis + 1];
      world[axis] = cos * x - sin * y;
      world[axis + 1] = sin * x + cos * y;
    }
  }

  /** Where a bone's local values start. If a constraint has changed its matrix, they are first derived from that. */
  localOf(bone: number): number {
    if (this.changed[bone] === Changed.World) this.decompose(bone);
    return bone * BONE_VALUES;
  }

  private decompose(bone: number): void {
    const { world, local } = this;
    const { parent } = this.data.bones[bone];
    const at = bone * BONE_VALUES;
    const own = matrixAt(bone);
    const above = matrixAt(parent);
    this.changed[bone] = Changed.Local;
    this.originOf(bone).toLocal(parent);
    local[at + BoneValue.X] = this.x;
    local[at + BoneValue.Y] = this.y;
    const scale = 1 / determinant(world, above);
    const a = (world[own] * world[above + 3] - world[own + 1] * world[above + 2]) * scale;
    const b = (world[own + 1] * world[above] - world[own] * world[above + 1]) * scale;
    const c = (world[own + 2] * world[above + 3] - world[own + 3] * world[above + 2]) * scale;
    const d = (world[own + 3] * world[above] - world[own + 2] * world[above + 1]) * scale;
    const length = Math.sqrt(a * a + b * b);
    const area = a * d - b * c;
    const isFlat = !(length > 0.0001);
    local[at + BoneValue.Rotation] = (isFlat ? Math.atan2(c, d) : Math.atan2(b, a)) * DEGREES_PER_RADIAN;
    local[at + BoneValue.ScaleX] = isFlat ? 0 : length;
    local[at + BoneValue.ScaleY] = isFlat ? Math.sqrt(c * c + d * d) : area / length;
    local[at + BoneValue.ShearX] = 0;
    local[at + BoneValue.ShearY] = isFlat ? 0 : Math.atan2(a * c + b * d, area) * DEGREES_PER_RADIAN;
  }
}
