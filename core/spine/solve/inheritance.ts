/** Places a bone from its parent and its local values, by the rules of Spine 3. */

import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { BONE_VALUES, BoneValue, Inherit, NONE } from '../skeleton-data.ts';
import { axisAngle, type BoneSpace, determinant, matrixAt } from './bone-space.ts';

export function placeBone(space: BoneSpace, bone: number): void {
  const { world, local } = space;
  const { parent, inherit } = space.data.bones[bone];
  const at = bone * BONE_VALUES;
  const own = matrixAt(bone);
  let axes = matrixAt(parent);
  const x = local[at + BoneValue.X];
  const y = local[at + BoneValue.Y];
  world[own + 4] = world[axes] * x + world[axes + 2] * y + world[axes + 4];
  world[own + 5] = world[axes + 1] * x + world[axes + 3] * y + world[axes + 5];

  let rotation = local[at + BoneValue.Rotation] * RADIANS_PER_DEGREE;
  if (inherit !== Inherit.All) {
    inheritAxes(space, bone);
    rotation -= space.angle;
    axes = own;
  }
  const shearX = local[at + BoneValue.ShearX];
  const shearY = local[at + BoneValue.ShearY];
  const angleX = rotation + shearX * RADIANS_PER_DEGREE;
  const cosX = Math.cos(angleX);
  const sinX = Math.sin(angleX);
  const cosY = shearX === shearY ? cosX : Math.cos(rotation + shearY * RADIANS_PER_DEGREE);
  const sinY = shearX === shearY ? sinX : Math.sin(rotation + shearY * RADIANS_PER_DEGREE);
  const scaleX = local[at + BoneValue.ScaleX];
  const scaleY = local[at + BoneValue.ScaleY];
  const a = world[axes];
  const b = world[axes + 1];
  const c = world[axes + 2];
  const d = world[axes + 3];
  world[own] = (a * cosX + c * sinX) * scaleX;
  world[own + 1] = (b * cosX + d * sinX) * scaleX;
  world[own + 2] = (c * cosY - a * sinY) * scaleY;
  world[own + 3] = (d * cosY - b * sinY) * scaleY;
}

/** Writes the axes that a bone inherits over its own, and sets `angle` to how much of its rotation they already have. */
function inheritAxes(space: BoneSpace, bone: number): void {
  const { world } = space;
  const { inherit } = space.data.bones[bone];
  const own = matrixAt(bone);
  world[own] = world[own + 3] = 1;
  world[own + 1] = world[own + 2] = space.angle = 0;
  if (inherit === Inherit.NoRotationOrReflection) inheritScale(space, bone);
  else if (inherit === Inherit.NoScale || inherit === Inherit.NoScaleOrReflection) inheritDirection(space, bone);
  else if (inherit === Inherit.RotationOnly) inheritRotations(space, bone);
  else if (inherit === Inherit.ScaleOnly) inheritScales(space, bone);
}

/** The parent's x axis, and one at right angles to it that gives the same area. The parent's rotation is taken back. */
function inheritScale(space: BoneSpace, bone: number): void {
  const { world } = space;
  const own = matrixAt(bone);
  const above = matrixAt(space.data.bones[bone].parent);
  const squared = world[above] * world[above] + world[above + 1] * world[above + 1];
  if (squared > 0.0001) {
    const ratio = Math.abs(determinant(world, above)) / squared;
    world[own] = world[above];
    world[own + 1] = world[above + 1];
    world[own + 2] = -world[above + 1] * ratio;
    world[own + 3] = world[above] * ratio;
    space.angle = axisAngle(world, above);
  } else {
    world[own] = 0;
    world[own + 2] = -world[above + 2];
    world[own + 3] = world[above + 3];
    space.angle = Math.PI / 2 - axisAngle(world, above + 2);
  }
}

/** Axes of unit length, along the direction in which the parent makes the bone point. */
function inheritDirection(space: BoneSpace, bone: number): void {
  const { world } = space;
  const { parent, inherit } = space.data.bones[bone];
  const own = matrixAt(bone);
  const above = matrixAt(parent);
  space.angle = space.local[bone * BONE_VALUES + BoneValue.Rotation] * RADIANS_PER_DEGREE;
  const cos = Math.cos(space.angle);
  const sin = Math.sin(space.angle);
  const x = world[above] * cos + world[above + 2] * sin;
  const y = world[above + 1] * cos + world[above + 3] * sin;
  const length = Math.sqrt(x * x + y * y);
  const scale = length > 0.00001 ? 1 / length : 0;
  const side = inherit === Inherit.NoScale && determinant(world, above) < 0 ? -scale : scale;
  world[own] = x * scale;
  world[own + 1] = y * scale;
  world[own + 2] = -y * side;
  world[own + 3] = x * side;
}

/** The sum of the ancestors' rotations, up to one that does not inherit rotation. */
function inheritRotations(space: BoneSpace, bone: number): void {
  const { bones } = space.data;
  for (let above = bones[bone].parent; above !== NONE; above = bones[above].parent) {
    space.angle -= space.local[above * BONE_VALUES + BoneValue.Rotation] * RADIANS_PER_DEGREE;
    if (bones[above].inherit === Inherit.ScaleOnly || bones[above].inherit === Inherit.OnlyTranslation) break;
  }
}

/** Each ancestor's scale along its own axes, up to one that does not inherit scale. */
function inheritScales({ world, local, data: { bones } }: BoneSpace, bone: number): void {
  const own = matrixAt(bone);
  for (let above = bones[bone].parent; above !== NONE; above = bones[above].parent) {
    const at = above * BONE_VALUES;
    const cos = Math.cos(local[at + BoneValue.Rotation] * RADIANS_PER_DEGREE);
    const sin = Math.sin(local[at + BoneValue.Rotation] * RADIANS_PER_DEGREE);
    const back = local[at + BoneValue.ScaleX] < 0 ? sin : -sin;
    for (let row = own; row < own + 2; row++) {
      const along = (world[row] * cos + world[row + 2] * sin) * local[at + BoneValue.ScaleX];
      const across = (world[row + 2] * cos - world[row] * sin) * local[at + BoneValue.ScaleY];
      world[row] = along * cos + across * back;
      world[row + 2] = across * cos - along * back;
    }
    if (bones[above].inherit === Inherit.RotationOnly || bones[above].inherit === Inherit.OnlyTranslation) break;
  }
}
