/** Where the parts of a posed skeleton are, in its node's space. */

import { Bounds } from '../math/bounds.ts';
import type { Point, Rect } from '../math/geometry.ts';
import { DEGREES_PER_RADIAN, wrapDegrees } from './angles.ts';
import type { Attachment } from './attachments.ts';
import { BONE_VALUES, BoneValue } from './skeleton-data.ts';
import type { LoadedSkeleton } from './skeleton-painter.ts';
import type { Skinner } from './skinning.ts';
import { axisAngle, axisLength, Matrix, matrixAt } from './solve/bone-space.ts';

const LOCAL_VALUES = {
  x: BoneValue.X,
  y: BoneValue.Y,
  rotation: BoneValue.Rotation,
  scaleX: BoneValue.ScaleX,
  scaleY: BoneValue.ScaleY,
  shearX: BoneValue.ShearX,
  shearY: BoneValue.ShearY,
} as const;

/** In the space of the bone's parent. Angles are in degrees, counterclockwise. */
export type LocalBone = Record<keyof typeof LOCAL_VALUES, number>;
export type PosedBone = LocalBone & Record<`world${'X' | 'Y' | `${'Rotation' | 'Scale'}${'X' | 'Y'}`}`, number>;

export function posedBone({ skeleton, scale }: LoadedSkeleton, bone: number): PosedBone {
  const { world } = skeleton;
  const [x, y, rotation, scaleX, scaleY, shearX, shearY] = skeleton.pose.values.subarray(bone * BONE_VALUES);
  const at = matrixAt(bone);
  return {
    x: x * scale,
    y: y * scale,
    rotation: wrapDegrees(rotation),
    scaleX,
    scaleY,
    shearX,
    shearY,
    worldX: world[at + Matrix.X] * scale,
    worldY: world[at + Matrix.Y] * scale,
    worldRotationX: axisAngle(world, at + Matrix.A) * DEGREES_PER_RADIAN,
    worldRotationY: axisAngle(world, at + Matrix.C) * DEGREES_PER_RADIAN,
    worldScaleX: axisLength(world, at + Matrix.A),
    worldScaleY: axisLength(world, at + Matrix.C),
  };
}

export function changeBone({ skeleton, scale }: LoadedSkeleton, bone: number, change: Partial<LocalBone>): void {
  const values = skeleton.editValues();
  for (const [key, at] of Object.entries(LOCAL_VALUES)) {
    const value = change[key as keyof LocalBone];
    if (value !== undefined) values[bone * BONE_VALUES + at] = at <= BoneValue.Y ? value / scale : value;
  }
}

/** The vertices of an attachment, whether or not its slot shows it. */
export function pointsOf(
  { asset, skeleton, scale }: LoadedSkeleton,
  attachment: Attachment,
  skinner: Skinner,
): Point[] {
  const { index, slot, shape } = attachment;
  const vertices = shape.kind === 'region' ? asset.images[index]?.vertices : shape.vertices;
  if (!vertices) return [];
  const positions =
    skeleton.attachments[slot] === attachment
      ? skinner.place(skeleton, skeleton.world, slot, vertices)
      : skinner.placePoints(skeleton.world, skeleton.data.slots[slot].bone, vertices);
  return Array.from({ length: vertices.count }, (_, i) => ({
    x: positions[2 * i] * scale,
    y: positions[2 * i + 1] * scale,
  }));
}

/** The regions and meshes that the slots show. */
export function shownImages({ asset, skeleton }: LoadedSkeleton): Attachment[] {
  const { active } = skeleton.updateOrder;
  return skeleton.attachments.filter(
    (each): each is Attachment =>
      !!each && !!asset.images[each.index] && active[asset.data.slots[each.slot].bone] === 1,
  );
}

export function boundsOf(loaded: LoadedSkeleton, skinner: Skinner): Rect {
  const bounds = new Bounds();
  for (const attachment of shownImages(loaded))
    for (const { x, y } of pointsOf(loaded, attachment, skinner)) bounds.add(x, y);
  return bounds.rect();
}
