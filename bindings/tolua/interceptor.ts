import type { LuaValue, NativeFunction } from '../../vm/vm.ts';
import type { BoundClass } from './classes.ts';
import type { Codec } from './codec.ts';
import type { Effect, MemberKind } from './declare.ts';

/** All the overloads of one name, or the setter of a field. */
export interface BoundFunction {
  /** The Lua name of its class or namespace. */
  readonly owner: string;
  readonly name: string;
  readonly kind: MemberKind;
  /** `undefined` when an embedder has declared none. */
  readonly effect: Effect | undefined;
  readonly result: Codec<unknown> | undefined;
  /** The class of the object that it returns, if the declaration says. */
  readonly resultClass: BoundClass | undefined;
  /** Whether the call would get past the checks of its arguments. */
  readonly accepts: (args: LuaValue[]) => boolean;
  /** Makes the real call. */
  readonly run: (args: LuaValue[]) => ReturnType<NativeFunction>;
}

/** Handles a call of a bound function in its place. */
export type Interceptor = (callee: BoundFunction, args: LuaValue[]) => ReturnType<NativeFunction>;

/** The effect of a set of overloads. Where they disagree, it is the one that is always safe to assume. */
export function commonEffect(effects: readonly (Effect | undefined)[]): Effect | undefined {
  if (effects.includes(undefined)) return undefined;
  return effects.every((effect) => effect === effects[0]) ? effects[0] : 'external';
}
