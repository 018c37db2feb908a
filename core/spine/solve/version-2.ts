import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { DEGREES_PER_RADIAN, wrapDegrees } from '../angles.ts';
import { BONE_VALUES, BoneValue, type IkConstraint, IkValue, Inherit } from '../skeleton-data.ts';
import { type BoneSpace, determinant, Matrix, matrixAt } from './bone-space.ts';
import type { Limb } from './limb.ts';

const Total = { Rotation: 0, ScaleX: 1, ScaleY: 2, FlipX: 3, FlipY: 4 } as const;

/**
 * Bones and IK before Spine 3. Rotations are added and scales multiplied down the tree, each apart from the other, so
 * a bone is never sheared. A flip mirrors the bone along the skeleton's own axis.
 */
export class Version2Bones {
  /** What each bone has summed up, laid out as the matrices are. A flip is 1 or -1. */
  private readonly totals: Float64Array;

  constructor(
    private readonly space: BoneSpace,
    private readonly limb: Limb,
  ) {
    this.totals = new Float64Array(matrixAt(space.data.bones.length)).fill(1, Total.ScaleX, Total.FlipY + 1);
  }

  place(bone: number): void {
    const { totals, space } = this;
    const { world, local } = space;
    const { parent, inherit } = space.data.bones[bone];
    const at = bone * BONE_VALUES;
    const own = matrixAt(bone);
    const above = matrixAt(parent);
    const turned = inherit === Inherit.All || inherit === Inherit.RotationOnly ? above : 0;
    const scaled = inherit === Inherit.All || inherit === Inherit.ScaleOnly ? above : 0;
    const rotation = (totals[own] = totals[turned] + local[at + BoneValue.Rotation]) * RADIANS_PER_DEGREE;
    const scaleX = (totals[own + Total.ScaleX] = totals[scaled + Total.ScaleX] * local[at + BoneValue.ScaleX]);
    const scaleY = (totals[own + Total.ScaleY] = totals[scaled + Total.ScaleY] * local[at + BoneValue.ScaleY]);
    const flipX = (totals[own + Total.FlipX] = totals[above + Total.FlipX] * (1 - 2 * local[at + BoneValue.FlipX]));
    const flipY = (totals[own + Total.FlipY] = totals[above + Total.FlipY] * (1 - 2 * local[at + BoneValue.FlipY]));
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    const x = local[at + BoneValue.X];
    const y = local[at + BoneValue.Y];
    world[own] = cos * scaleX * flipX;
    world[own + 1] = sin * scaleX * flipY;
    world[own + 2] = -sin * scaleY * flipX;
    world[own + 3] = cos * scaleY * flipY;
    world[own + 4] = world[above] * x + world[above + 2] * y + world[above + 4];
    world[own + 5] = world[above + 1] * x + world[above + 3] * y + world[above + 5];
  }

  applyIk(constraint: IkConstraint): void {
    if (constraint.bones.length === 1) this.aim(constraint);
    else this.bend(constraint);
    for (const bone of constraint.bones) this.place(bone);
  }

  /**
   * Makes the point a bone's origin in the space of another. Spine 2 takes the two scales of that for each other, which
   * shows where they differ. The animator saw it so too.
   */
  private locate(bone: number, within: number): void {
    const { space, totals } = this;
    const { world } = space;
    const at = matrixAt(within);
    const x = space.originOf(bone).x - world[at + Matrix.X];
    const y = space.y - world[at + Matrix.Y];
    const mirror = totals[at + Total.FlipX] * totals[at + Total.FlipY];
    space.x = (mirror * x * world[at + Matrix.A] - y * world[at + Matrix.C]) / determinant(world, at);
    space.y = (mirror * y * world[at + Matrix.D] - x * world[at + Matrix.B]) / determinant(world, at);
  }

  private aim({ bones, target, at: values }: IkConstraint): void {
    const { totals } = this;
    const { world, local } = this.space;
    const own = matrixAt(bones[0]);
    const x = world[matrixAt(target) + Matrix.X] - world[own + Matrix.X];
    const y = world[matrixAt(target) + Matrix.Y] - world[own + Matrix.Y];
    const mirror = totals[own + Total.FlipX] * totals[own + Total.FlipY];
    const turn = mirror * Math.atan2(y, x) * DEGREES_PER_RADIAN - totals[own + Total.Rotation];
    local[bones[0] * BONE_VALUES + BoneValue.Rotation] += turn * local[values + IkValue.Mix];
  }

  private bend({ bones, target, at: values }: IkConstraint): void {
    const { totals, space, limb } = this;
    const { local, data } = space;
    const upperBone = bones[0];
    const lowerBone = bones[1];
    const upper = upperBone * BONE_VALUES;
    const lower = lowerBone * BONE_VALUES;
    const mix = local[values + IkValue.Mix];
    if (mix === 0) return;
    const { parent } = data.bones[upperBone];
    this.locate(target, parent);
    limb.targetX = (space.x - local[upper + BoneValue.X]) * totals[matrixAt(parent) + Total.ScaleX];
    limb.targetY = (space.y - local[upper + BoneValue.Y]) * totals[matrixAt(parent) + Total.ScaleY];
    space.originOf(lowerBone).toLocal(upperBone);
    const elbowX = space.x * totals[matrixAt(upperBone) + Total.ScaleX];
    const elbowY = space.y * totals[matrixAt(upperBone) + Total.ScaleY];
    limb.upper = Math.sqrt(elbowX * elbowX + elbowY * elbowY);
    limb.lower = data.bones[lowerBone].length * totals[matrixAt(lowerBone) + Total.ScaleX];
    limb.side = local[values + IkValue.Bend];
    const upperRotation = local[upper + BoneValue.Rotation];
    const lowerRotation = local[lower + BoneValue.Rotation];
    if (!(2 * limb.upper * limb.lower >= 0.0001)) {
      const direction = Math.atan2(limb.targetY, limb.targetX) * DEGREES_PER_RADIAN;
      local[lower + BoneValue.Rotation] += (direction - upperRotation - lowerRotation) * mix;
      return;
    }
    limb.bend();
    const offset = Math.atan2(elbowY, elbowX);
    // There may be bones between the two.
    const between = totals[matrixAt(data.bones[lowerBone].parent)] - totals[matrixAt(upperBone)];
    const upperTurn = wrapDegrees((limb.shoulder - offset) * DEGREES_PER_RADIAN - upperRotation);
    const lowerTurn = wrapDegrees((limb.elbow + offset) * DEGREES_PER_RADIAN - lowerRotation) - between;
    local[upper + BoneValue.Rotation] += upperTurn * mix;
    local[lower + BoneValue.Rotation] += lowerTurn * mix;
  }
}
