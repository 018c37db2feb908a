/** Has bones copy a target's transform, or add it to their own, in the skeleton's space or in their parents'. */

import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { shorterTurn, wrapDegrees } from '../angles.ts';
import { BoneValue, type TransformConstraint, TransformMix } from '../skeleton-data.ts';
import { axisAngle, axisLength, type BoneSpace, Changed, determinant, Matrix, matrixAt } from './bone-space.ts';
import { placeBone } from './inheritance.ts';

const TINY = 0.00001;

export function applyTransform(space: BoneSpace, constraint: TransformConstraint): void {
  for (const bone of constraint.bones) {
    if (constraint.local) followLocal(space, constraint, bone);
    else followWorld(space, constraint, bone);
  }
}

function followWorld(space: BoneSpace, constraint: TransformConstraint, bone: number): void {
  const { world, local } = space;
  const { offsets, relative, at } = constraint;
  const own = matrixAt(bone);
  const target = matrixAt(constraint.target);
  const rotateMix = local[at + TransformMix.Rotate];
  const translateMix = local[at + TransformMix.Translate];
  const scaleMix = local[at + TransformMix.Scale];
  const shearMix = local[at + TransformMix.Shear];
  // From 3.5, the offsets of a mirrored target turn the other way.
  const perDegree =
    space.data.version < 35 || determinant(world, target) > 0 ? RADIANS_PER_DEGREE : -RADIANS_PER_DEGREE;
  if (rotateMix !== 0 || translateMix !== 0 || scaleMix > 0 || shearMix > 0) space.changed[bone] = Changed.World;

  if (rotateMix !== 0) {
    const wanted = axisAngle(world, target) + offsets[BoneValue.Rotation] * perDegree;
    space.angle = shorterTurn(relative ? wanted : wanted - axisAngle(world, own), Math.PI) * rotateMix;
    space.turn(bone);
  }
  if (translateMix !== 0) {
    space.x = offsets[BoneValue.X];
    space.y = offsets[BoneValue.Y];
    space.toWorld(constraint.target);
    world[own + Matrix.X] += (relative ? space.x : space.x - world[own + Matrix.X]) * translateMix;
    world[own + Matrix.Y] += (relative ? space.y : space.y - world[own + Matrix.Y]) * translateMix;
  }
  for (let axis = 0; scaleMix > 0 && axis < 2; axis++) {
    const wanted = axisLength(world, target + 2 * axis) + offsets[BoneValue.ScaleX + axis];
    const length = relative ? 1 : axisLength(world, own + 2 * axis);
    const scale = length > TINY ? 1 + (wanted / length - 1) * scaleMix : 0;
    world[own + 2 * axis] *= scale;
    world[own + 2 * axis + 1] *= scale;
  }
  if (shearMix > 0) {
    const angleY = axisAngle(world, own + Matrix.C);
    const opening = axisAngle(world, target + Matrix.C) - axisAngle(world, target);
    const turn = relative
      ? shorterTurn(opening, Math.PI) - Math.PI / 2
      : shorterTurn(opening - angleY + axisAngle(world, own), Math.PI);
    const angle = angleY + (turn + offsets[BoneValue.ShearY] * perDegree) * shearMix;
    const length = axisLength(world, own + Matrix.C);
    world[own + Matrix.C] = Math.cos(angle) * length;
    world[own + Matrix.D] = Math.sin(angle) * length;
  }
}

function followLocal(space: BoneSpace, constraint: TransformConstraint, bone: number): void {
  const { local } = space;
  const { offsets, relative, at } = constraint;
  const target = space.localOf(constraint.target);
  const own = space.localOf(bone);
  for (let value: number = BoneValue.X; value <= BoneValue.ShearY; value++) {
    if (value === BoneValue.ShearX) continue;
    const wanted = local[target + value] + offsets[value];
    const now = local[own + value];
    if (value <= BoneValue.Y) {
      local[own + value] += (relative ? wanted : wanted - now) * local[at + TransformMix.Translate];
    } else if (value === BoneValue.Rotation || value === BoneValue.ShearY) {
      const mix = local[at + (value === BoneValue.Rotation ? TransformMix.Rotate : TransformMix.Shear)];
      local[own + value] += (relative ? wanted : wrapDegrees(wanted - now)) * mix;
    } else if (now > TINY && local[at + TransformMix.Scale] !== 0) {
      const mix = local[at + TransformMix.Scale];
      // Spine 3 takes the ratio of the new scale to the old as the new scale.
      local[own + value] = relative ? now * (1 + (wanted - 1) * mix) : 1 + (wanted / now - 1) * mix;
    }
  }
  space.changed[bone] = Changed.Local;
  placeBone(space, bone);
}
