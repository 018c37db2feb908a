/** The globals behind `cc.mat4`. They are globals because a project's own `cocos/` folder calls them by these names. */

import { m4, v3 } from 'twgl.js';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

type Vector = { x: number; y: number; z: number };
type Quaternion = Vector & { w: number };

/** Sixteen numbers, column by column. */
const mat4 = t.mapped(
  t.list(t.number),
  (numbers): m4.Mat4 => Float32Array.from({ length: 16 }, (_, index) => numbers[index] ?? 0),
  (matrix) => [...matrix],
);
const { number, vec3, vec4 } = t;
const [maybeVec3, maybeVec4] = [t.optional(vec3), t.optional(vec4)];
const parts = t.record<{ scale?: Vector; rotation?: Quaternion; translation?: Vector }>('cc.Mat4Parts', {
  scale: maybeVec3,
  rotation: maybeVec4,
  translation: maybeVec3,
});

const listOf = ({ x, y, z }: Vector): number[] => [x, y, z];
const vectorOf = ([x, y, z]: v3.Vec3): Vector => ({ x, y, z });

function transform(m: m4.Mat4, { x, y, z, w }: Quaternion): Quaternion {
  const row = (index: number): number => m[index] * x + m[index + 4] * y + m[index + 8] * z + m[index + 12] * w;
  return { x: row(0), y: row(1), z: row(2), w: row(3) };
}

function rotationBy(quaternion: Quaternion): m4.Mat4 {
  const axis = listOf(quaternion);
  const sine = v3.length(axis);
  return sine === 0 ? m4.identity() : m4.axisRotation(axis, 2 * Math.atan2(sine, quaternion.w));
}

/** Works from the largest component, since dividing by a small one loses precision. */
function quaternionOf([a, b, c]: v3.Vec3[]): Quaternion {
  const products = [
    [1 + a[0] + b[1] + c[2], b[2] - c[1], c[0] - a[2], a[1] - b[0]],
    [b[2] - c[1], 1 + a[0] - b[1] - c[2], a[1] + b[0], c[0] + a[2]],
    [c[0] - a[2], a[1] + b[0], 1 - a[0] + b[1] - c[2], b[2] + c[1]],
    [a[1] - b[0], c[0] + a[2], b[2] + c[1], 1 - a[0] - b[1] + c[2]],
  ];
  const squares = products.map((row, index) => row[index]);
  const largest = squares.indexOf(Math.max(...squares));
  const [w, x, y, z] = products[largest].map((product) => product / (2 * Math.sqrt(squares[largest])));
  return { x, y, z, w };
}

/** A mirror counts as a negative scale along z. */
function decompose(matrix: m4.Mat4): { scale: Vector; rotation: Quaternion; translation: Vector } {
  const axes = [0, 1, 2].map((axis) => m4.getAxis(matrix, axis));
  const scales = axes.map((axis) => v3.length(axis));
  if (v3.dot(v3.cross(axes[0], axes[1]), axes[2]) < 0) scales[2] *= -1;
  const rotation = scales.includes(0)
    ? { x: 0, y: 0, z: 0, w: 1 }
    : quaternionOf(axes.map((axis, index) => v3.divScalar(axis, scales[index])));
  return { scale: vectorOf(scales), rotation, translation: vectorOf(m4.getTranslation(matrix)) };
}

export const matrixFunctions = defineNamespace('_G', 'Globals.')
  .func('mat4_getInversed', 'The inverse.', [mat4], mat4, (_, matrix) => m4.inverse(matrix))
  .pure()
  .func('mat4_multiply', 'The product.', [mat4, mat4], mat4, (_, a, b) => m4.multiply(a, b))
  .pure()
  .func('mat4_translate', 'A moved copy.', [mat4, vec3], mat4, (_, matrix, by) => m4.translate(matrix, listOf(by)))
  .pure()
  .func('mat4_setIdentity', 'The identity. The argument is not changed.', [mat4], mat4, () => m4.identity())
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
    m4.rotationZ(angle),
  )
  .pure()
  .func('mat4_createTranslation', 'A move.', [vec3], mat4, (_, by) => m4.translation(listOf(by)))
  .pure()
  .func('mat4_createTranslation', 'The same, from x, y and z.', [number, number, number], mat4, (_, x, y, z) =>
    m4.translation([x, y, z]),
  )
  .pure()
  .func('mat4_createRotation', 'A turn by radians about an axis.', [vec3, number], mat4, (_, axis, angle) =>
    m4.axisRotation(listOf(axis), angle),
  )
  .pure()
  .func('mat4_createRotation', 'The turn of a quaternion.', [vec4], mat4, (_, quaternion) => rotationBy(quaternion))
  .pure()
  .func(
    'mat4_decompose',
    'The scale, rotation and translation, each if its argument is not nil.',
    [mat4, maybeVec3, maybeVec4, maybeVec3],
    parts,
    (_, matrix, scale, rotation, translation) => {
      const all = decompose(matrix);
      return {
        scale: scale && all.scale,
        rotation: rotation && all.rotation,
        translation: translation && all.translation,
      };
    },
  )
  .pure()
  .func('vec3_cross', 'The cross product.', [vec3, vec3], vec3, (_, a, b) => vectorOf(v3.cross(listOf(a), listOf(b))))
  .pure()
  .func('cc_mathutils_random', 'From 0 to 1.', [], number, ({ engine }) => engine.random.next())
  .external();
