/** The globals behind `cc.mat4`. They are globals because a project's own `cocos/` folder calls them by these names. */

import {
  decompose,
  type Matrix,
  multiply,
  inverse,
  type Quaternion,
  rotation,
  rotationAbout,
  transform,
  translation,
  cross,
} from '../../core/math/matrix4.ts';
import type { Vector } from '../../core/math/vector.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const mat4 = t.mapped(
  t.list(t.number),
  (numbers): Matrix => Array.from({ length: 16 }, (_, index) => numbers[index] ?? 0),
  (matrix) => [...matrix],
);
const { number, vec3, vec4 } = t;
const [maybeVec3, maybeVec4] = [t.optional(vec3), t.optional(vec4)];
const parts = t.record<{ scale?: Vector; rotation?: Quaternion; translation?: Vector }>('cc.Mat4Parts', {
  scale: maybeVec3,
  rotation: maybeVec4,
  translation: maybeVec3,
});

export const matrixFunctions = defineNamespace('_G', 'Globals.')
  .func('mat4_getInversed', 'The inverse.', [mat4], mat4, (_, matrix) => inverse(matrix))
  .pure()
  .func('mat4_multiply', 'The product.', [mat4, mat4], mat4, (_, a, b) => multiply(a, b))
  .pure()
  .func('mat4_translate', 'A moved copy.', [mat4, vec3], mat4, (_, matrix, by) => multiply(matrix, translation(by)))
  .pure()
  .func('mat4_setIdentity', 'The identity. The argument is not changed.', [mat4], mat4, () =>
    translation({ x: 0, y: 0, z: 0 }),
  )
  .pure()
  .func('mat4_transformVector', 'The matrix times a vector.', [mat4, vec4], vec4, (_, matrix, vector) =>
    transform(matrix, vector),
  )
  .pure()
  .func(
    'mat4_transformVector',
    'The same, from x, y, z and w.',
    [mat4, number, number, number, number],
    vec3,
    (_, matrix, x, y, z, w) => transform(matrix, { x, y, z, w }),
  )
  .pure()
  .func('mat4_createRotationZ', 'A turn by radians. The matrix is not read.', [mat4, number], mat4, (_, __, angle) =>
    rotationAbout({ x: 0, y: 0, z: 1 }, angle),
  )
  .pure()
  .func('mat4_createTranslation', 'A move.', [vec3], mat4, (_, by) => translation(by))
  .pure()
  .func('mat4_createTranslation', 'The same, from x, y and z.', [number, number, number], mat4, (_, x, y, z) =>
    translation({ x, y, z }),
  )
  .pure()
  .func('mat4_createRotation', 'A turn by radians about an axis.', [vec3, number], mat4, (_, axis, angle) =>
    rotationAbout(axis, angle),
  )
  .pure()
  .func('mat4_createRotation', 'The turn of a quaternion.', [vec4], mat4, (_, quaternion) => rotation(quaternion))
  .pure()
  .func(
    'mat4_decompose',
    'The scale, rotation and translation, each if its argument is not nil.',
    [mat4, maybeVec3, maybeVec4, maybeVec3],
    parts,
    (_, matrix, scale, turn, move) => {
      const all = decompose(matrix);
      return {
        scale: scale && all.scale,
        rotation: turn && all.rotation,
        translation: move && all.translation,
      };
    },
  )
  .pure()
  .func('vec3_cross', 'The cross product.', [vec3, vec3], vec3, (_, a, b) => cross(a, b))
  .pure();
