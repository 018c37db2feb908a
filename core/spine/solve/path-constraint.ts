/** Lays bones along a path, one after another. */

import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { shorterTurn } from '../angles.ts';
import { type PathConstraint, PathValue } from '../skeleton-data.ts';
import { axisAngle, axisLength, type BoneSpace, Changed, determinant, Matrix, matrixAt } from './bone-space.ts';
import type { PathSampler } from './path-sampler.ts';

const TINY = 0.00001;

/** @param path Set to the path that the constraint's slot shows. */
export function applyPath(space: BoneSpace, path: PathSampler, constraint: PathConstraint): void {
  const { world, local, data } = space;
  const { at, rotateMode, spacingMode, offsetRotation } = constraint;
  const rotateMix = local[at + PathValue.RotateMix];
  const translateMix = local[at + PathValue.TranslateMix];
  const spacing = local[at + PathValue.Spacing];
  const isMirrored = data.version >= 35 && !(determinant(world, matrixAt(data.slots[constraint.target].bone)) > 0);
  const offset = offsetRotation * (isMirrored ? -RADIANS_PER_DEGREE : RADIANS_PER_DEGREE);
  // From 3.7, a fixed position is a distance along the path as it is in the setup pose.
  const perUnit = data.version >= 37 ? path.length / path.setupLength : 1;
  path.distance = local[at + PathValue.Position] * (constraint.positionMode === 'percent' ? path.length : perUnit);
  path.sample();
  let startX = path.x;
  let startY = path.y;

  for (const bone of constraint.bones) {
    const own = matrixAt(bone);
    const setupLength = data.bones[bone].length;
    const scale = axisLength(world, own);
    let step = spacingMode === 'length' ? setupLength + spacing : spacing;
    if (data.version < 36) {
      if (spacingMode === 'length') step = Math.max(0, setupLength * scale + spacing);
    } else if (
      rotateMode === 'chainScale' ||
      (data.version === 36 ? spacingMode === 'length' : spacingMode !== 'percent')
    ) {
      if (setupLength < TINY) step = 0;
      else if (data.version === 36 || spacingMode !== 'percent') step *= scale;
    }
    const tangent = path.direction;
    path.distance += spacingMode === 'percent' ? step * path.length : step;
    path.sample();

    world[own + Matrix.X] += (startX - world[own + Matrix.X]) * translateMix;
    world[own + Matrix.Y] += (startY - world[own + Matrix.Y]) * translateMix;
    const toNextX = path.x - startX;
    const toNextY = path.y - startY;
    startX = path.x;
    startY = path.y;
    space.changed[bone] = Changed.World;
    if (rotateMode === 'chainScale' && setupLength >= TINY && scale !== 0) {
      const stretch = (Math.sqrt(toNextX * toNextX + toNextY * toNextY) / (setupLength * scale) - 1) * rotateMix + 1;
      world[own + Matrix.A] *= stretch;
      world[own + Matrix.B] *= stretch;
    }
    if (!(rotateMix > 0)) continue;
    const direction = rotateMode === 'tangent' ? tangent : step === 0 ? path.direction : Math.atan2(toNextY, toNextX);
    if (rotateMode === 'chain' && offsetRotation === 0) {
      // The next bone starts at this one's tip.
      startX += (setupLength * scale * Math.cos(direction) - toNextX) * rotateMix;
      startY += (setupLength * scale * Math.sin(direction) - toNextY) * rotateMix;
    }
    space.angle = shorterTurn(direction - axisAngle(world, own) + offset, Math.PI) * rotateMix;
    space.turn(bone);
  }
}
