import type { LuaValue, NativeFunction } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { MISMATCH } from './codec.ts';
import type { Member } from './declare.ts';
import type { Type } from './objects.ts';
import { arityOf } from './overloads.ts';

type Body = (...args: unknown[]) => unknown;

/** The most arguments of a direct call. */
const MAX_ARGUMENTS = 2;

/**
 * Puts a direct call in front of a method's general glue, for a call with exactly the arguments of one short overload.
 * It is for a runtime that cannot generate glue.
 * @param overloads In the order in which they are tried.
 */
export function withDirectCalls(
  overloads: readonly Member[],
  type: Type<object>,
  general: NativeFunction,
  lua: Binder,
): NativeFunction {
  let call = general;
  for (let count = 0; count <= MAX_ARGUMENTS; count++) {
    const member = overloads.find((each) => arityOf(each) >= count);
    const fits = member && arityOf(member) <= MAX_ARGUMENTS;
    if (fits && member.args.slice(count).every((arg) => arg.optional)) call = direct(member, count, type, call, lua);
  }
  return call;
}

function direct(
  member: Member,
  count: number,
  type: Type<object>,
  otherwise: NativeFunction,
  lua: Binder,
): NativeFunction {
  const { handles } = lua;
  const { result, args } = member;
  const body = member.body as Body;
  const { length } = args;
  const [readFirst, readSecond] = args.map((arg) => arg.read);
  return (...given): ReturnType<NativeFunction> => {
    // A nil at the end counts as left out, and may choose another overload.
    if (given.length !== count + 1 || given[count] === undefined || lua.interceptor) return otherwise(...given);
    const self: LuaValue = given[0];
    const object = handles.of(self)?.object;
    const a = length > 0 ? readFirst(count > 0 ? given[1] : undefined, lua) : lua;
    const b = length > 1 ? readSecond(count > 1 ? given[2] : undefined, lua) : lua;
    if (!(object instanceof type) || a === MISMATCH || b === MISMATCH) return otherwise(...given);
    const value = length === 0 ? body(object, lua) : length === 1 ? body(object, a, lua) : body(object, a, b, lua);
    return result ? result.write(value, lua) : self;
  };
}
