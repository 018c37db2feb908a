import { Action, FiniteTimeAction } from '../../core/actions/action.ts';
import { CurveEase } from '../../core/actions/action-ease.ts';
import type { Codec } from '../tolua/codec.ts';
import * as t from '../tolua/types.ts';

/** The named eases share one TypeScript class, so a clone or a reverse finds its Lua class by its curve. */
function named<T extends Action>(inner: Codec<T>): Codec<T> {
  return {
    ...inner,
    write(value, lua) {
      const curve = value instanceof CurveEase ? value.name : undefined;
      return lua.handles.wrap(
        value,
        value.constructor === CurveEase ? lua.classes.named(`cc.Ease${curve}`) : undefined,
      );
    },
  };
}

export const action = named(t.object(Action));
export const finiteAction = named(t.object(FiniteTimeAction));
export const seconds = t.number;
