/** Inverse kinematics in Spine 3: turns one bone or two so that they reach for a target. */

import { DEGREES_PER_RADIAN, wrapDegrees } from '../angles.ts';
import { BoneValue, type IkConstraint, IkValue, Inherit } from '../skeleton-data.ts';
import { axisAngle, type BoneSpace, Changed, determinant, Matrix, matrixAt } from './bone-space.ts';
import { placeBone } from './inheritance.ts';
import type { Limb } from './limb.ts';

const TINY = 0.0001;

export function applyIk(space: BoneSpace, limb: Limb, constraint: IkConstraint): void {
  const { bones, at } = constraint;
  if (bones.length === 1) return aimBone(space, constraint);
  if (space.local[at + IkValue.Mix] !== 0) bendLimb(space, limb, constraint);
  else placeBone(space, bones[1]);
}

function aimBone(space: BoneSpace, { bones, target, at: values, uniform }: IkConstraint): void {
  const { local, world, data } = space;
  const bone = bones[0];
  const { parent, length, inherit } = data.bones[bone];
  const at = space.localOf(bone);
  const mix = local[values + IkValue.Mix];
  const mode = data.version >= 38 ? inherit : Inherit.All;
  const worldX = world[matrixAt(target) + Matrix.X] - world[matrixAt(bone) + Matrix.X];
  const worldY = world[matrixAt(target) + Matrix.Y] - world[matrixAt(bone) + Matrix.Y];
  space.originOf(target).toLocal(parent);
  let x = space.x - local[at + BoneValue.X];
  let y = space.y - local[at + BoneValue.Y];
  let direction = 0;
  if (mode === Inherit.OnlyTranslation) {
    x = worldX;
    y = worldY;
  } else if (mode === Inherit.NoRotationOrReflection) {
    const above = matrixAt(parent);
    const a = world[above];
    const b = world[above + 1];
    const fromX = world[matrixAt(target) + Matrix.X] - world[above + Matrix.X];
    const fromY = world[matrixAt(target) + Matrix.Y] - world[above + Matrix.Y];
    x = (fromX * a + fromY * b) / (a * a + b * b) - local[at + BoneValue.X];
    y = (fromY * a - fromX * b) / Math.abs(determinant(world, above)) - local[at + BoneValue.Y];
    direction = axisAngle(world, above);
  }
  direction = (direction + Math.atan2(y, x)) * DEGREES_PER_RADIAN + (local[at + BoneValue.ScaleX] < 0 ? 180 : 0);
  const turn = wrapDegrees(direction - local[at + BoneValue.ShearX] - local[at + BoneValue.Rotation]);
  local[at + BoneValue.Rotation] += turn * mix;

  const isUnscaled = mode === Inherit.NoScale || mode === Inherit.NoScaleOrReflection;
  const distance = Math.sqrt(isUnscaled ? worldX * worldX + worldY * worldY : x * x + y * y);
  const reach = length * local[at + BoneValue.ScaleX];
  if (reach > TINY && local[values + (distance < reach ? IkValue.Compress : IkValue.Stretch)] !== 0) {
    const scale = (distance / reach - 1) * mix + 1;
    local[at + BoneValue.ScaleX] *= scale;
    if (uniform) local[at + BoneValue.ScaleY] *= scale;
  }
  space.changed[bone] = Changed.Local;
  placeBone(space, bone);
}

function bendLimb(space: BoneSpace, limb: Limb, constraint: IkConstraint): void {
  const { local, data } = space;
  const { bones, target, at: values } = constraint;
  const upperBone = bones[0];
  const lowerBone = bones[1];
  const upper = space.localOf(upperBone);
  const lower = space.localOf(lowerBone);
  const mix = local[values + IkValue.Mix];
  const scaleX = local[upper + BoneValue.ScaleX];
  const scaleY = local[upper + BoneValue.ScaleY];
  const lowerScale = local[lower + BoneValue.ScaleX];
  const isEven = Math.abs(Math.abs(scaleX) - Math.abs(scaleY)) <= TINY;
  if (!isEven) local[lower + BoneValue.Y] = 0;
  space.changed[upperBone] = space.changed[lowerBone] = Changed.Local;

  // All is measured in the space of the upper bone's parent, from the upper bone.
  const { parent } = data.bones[upperBone];
  space.x = local[lower + BoneValue.X];
  space.y = local[lower + BoneValue.Y];
  space.toWorld(upperBone);
  space.toLocal(parent);
  const elbowX = space.x - local[upper + BoneValue.X];
  const elbowY = space.y - local[upper + BoneValue.Y];
  limb.upper = Math.sqrt(elbowX * elbowX + elbowY * elbowY);
  if (limb.upper < TINY) {
    aimBone(space, constraint);
    local[lower + BoneValue.Rotation] = 0;
    return placeBone(space, lowerBone);
  }
  limb.lower = data.bones[lowerBone].length * Math.abs(lowerScale * scaleX);
  limb.lowerAcross = data.bones[lowerBone].length * Math.abs(lowerScale * scaleY);
  limb.side = local[values + IkValue.Bend];
  space.originOf(target).toLocal(parent);
  const x = space.x - local[upper + BoneValue.X];
  const y = space.y - local[upper + BoneValue.Y];
  const distance = Math.sqrt(x * x + y * y);

  // Softness slows the tip over the last stretch before the limb is straight.
  const softness = (local[values + IkValue.Softness] * Math.abs(scaleX) * (Math.abs(lowerScale) + 1)) / 2;
  const reach = limb.upper + limb.lower;
  let reached = distance;
  if (softness > 0 && distance > reach - softness) {
    const left = 1 - Math.min(1, (distance - reach + softness) / (2 * softness));
    reached = reach - softness * left * left;
  }
  limb.targetX = reached === distance ? x : (x * reached) / distance;
  limb.targetY = reached === distance ? y : (y * reached) / distance;
  if (isEven) limb.bend();
  else limb.bendUnevenly();
  if (isEven && reached > reach && local[values + IkValue.Stretch] !== 0) {
    local[upper + BoneValue.ScaleX] *= (reached / reach - 1) * mix + 1;
  }

  const mirror = scaleX < 0 !== scaleY < 0 ? -1 : 1;
  const offset = Math.atan2(local[lower + BoneValue.Y], local[lower + BoneValue.X]) * mirror;
  const upperAngle = (limb.shoulder - offset) * DEGREES_PER_RADIAN + (scaleX < 0 ? 180 : 0);
  const bend = (limb.elbow + offset) * DEGREES_PER_RADIAN - local[lower + BoneValue.ShearX];
  const lowerAngle = bend * mirror + (lowerScale < 0 ? 180 : 0);
  local[upper + BoneValue.Rotation] += wrapDegrees(upperAngle - local[upper + BoneValue.Rotation]) * mix;
  local[lower + BoneValue.Rotation] += wrapDegrees(lowerAngle - local[lower + BoneValue.Rotation]) * mix;
  local[upper + BoneValue.ShearX] = local[upper + BoneValue.ShearY] = 0;
  placeBone(space, upperBone);
  placeBone(space, lowerBone);
}
