import { Affine } from '../../core/math/affine.ts';
import { matrix, multiply, painterOf } from '../drawing/matrix.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** The matrix stack of version 2, which the director's has replaced. */
export const matrixGlobals = defineNamespace('_G', 'Globals.')
  .func('kmGLPushMatrix', "As the director's pushMatrix.", [], t.none, (lua) => painterOf(lua).pushMatrix())
  .func('kmGLPopMatrix', "As the director's popMatrix.", [], t.none, (lua) => painterOf(lua).popMatrix())
  .func(
    'kmGLLoadMatrix',
    "As the director's loadMatrix.",
    [matrix],
    t.none,
    (lua, value) => void (painterOf(lua).matrix = value),
  )
  .func('kmGLTranslatef', 'Moves the origin of what is painted.', [t.number, t.number], t.none, (lua, x, y) =>
    multiply(painterOf(lua), new Affine().set(1, 0, 0, 1, x, y)),
  );
