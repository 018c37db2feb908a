import { Painter } from '../../core/drawing/painter.ts';
import { Affine } from '../../core/math/affine.ts';
import { Director } from '../../core/scene/director.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace, extendClass, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** Sixteen numbers, column by column. What is not in the plane is dropped. */
export const matrix = t.mapped(
  t.list(t.number),
  ([a = 1, b = 0, , , c = 0, d = 1, , , , , , , tx = 0, ty = 0]) => new Affine().set(a, b, c, d, tx, ty),
  (affine) => affine.toColumns(),
);

const modelView = t.enumeration('matrix stack', ['MODELVIEW']);

export const painterOf = (lua: Binder): Painter => lua.engine.service(Painter);

export function multiply(painter: Painter, by: Affine): void {
  painter.matrix = painter.matrix.after(by);
}

export const matrixBindings = [
  extendClass('cc.Director', Director)
    .method('pushMatrix', 'Saves the matrix that places what is painted.', [modelView], (_, __, lua) =>
      painterOf(lua).pushMatrix(),
    )
    .method('popMatrix', 'Goes back to the saved matrix.', [modelView], (_, __, lua) => painterOf(lua).popMatrix())
    .method(
      'loadMatrix',
      'Sets the matrix.',
      [modelView, matrix],
      (_, __, value, lua) => (painterOf(lua).matrix = value),
    )
    .method(
      'loadIdentityMatrix',
      'Paints in world space again.',
      [modelView],
      (_, __, lua) => (painterOf(lua).matrix = new Affine()),
    )
    .method('multiplyMatrix', 'Applies another matrix before it.', [modelView, matrix], (_, __, by, lua) =>
      multiply(painterOf(lua), by),
    )
    .query('getMatrix', 'The matrix.', [modelView], matrix, (_, __, lua) => painterOf(lua).matrix),

  defineNamespace('cc', 'The engine.').constants({ MATRIX_STACK_TYPE: numbered('MODELVIEW PROJECTION TEXTURE') }),
];
