import { ArgumentError } from '../../vm/errors.ts';
import type { LuaFunction, LuaValue, NativeFunction } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import type { BoundClass } from './classes.ts';
import { formatRejection, MISMATCH } from './codec.ts';
import type { Member } from './declare.ts';
import { withDirectCalls } from './direct.ts';
import { writeGlue } from './inline.ts';
import { type BoundFunction, commonEffect } from './interceptor.ts';
import { countGiven, inOrder, Overload } from './overloads.ts';

/**
 * The function that Lua calls for the members of one name. Arguments past the longest overload are ignored, as Lua's
 * own functions ignore them.
 */
export function glue(
  members: readonly Member[],
  owner: string,
  bound: BoundClass | undefined,
  lua: Binder,
): LuaFunction {
  const { kind, name } = members[0];
  // A game calls few of the functions that are bound.
  let dispatcher: Dispatcher | undefined;
  const general: NativeFunction = (...args) => {
    dispatcher ??= dispatcherOf(members, owner, bound, lua);
    return lua.interceptor ? lua.interceptor(dispatcher.describe(), args) : dispatcher.run(args);
  };
  const { vm } = lua;
  if (vm.inliner)
    return vm.inliner.newFunction(name, general, (source) => writeGlue(members, bound, general, lua, source));
  return vm.newFunction(
    name,
    kind === 'method' && bound ? withDirectCalls(inOrder(members), bound.type, general, lua) : general,
  );
}

interface Dispatcher {
  /** Runs the first overload that the arguments fit. */
  readonly run: BoundFunction['run'];
  readonly describe: () => BoundFunction;
}

function dispatcherOf(
  members: readonly Member[],
  owner: string,
  bound: BoundClass | undefined,
  lua: Binder,
): Dispatcher {
  const { kind, name, result } = members[0];
  const first = kind === 'function' ? 0 : 1;
  const overloads = inOrder(members).map((member) => new Overload(member, first, lua));
  const longest = overloads[overloads.length - 1].arity;

  const receiverOf = (self: LuaValue): object => {
    if (kind === 'method') {
      const object = lua.handles.of(self)?.object;
      if (bound && object instanceof bound.type) return object;
      throw badSelf(self, owner, name, lua);
    }
    if (kind === 'function' || lua.vm.isTable(self) || lua.handles.of(self)) return lua;
    throw new Error(`call ${owner}:${name}() with a colon, not a dot`);
  };

  const run = (args: LuaValue[]): ReturnType<NativeFunction> => {
    const receiver = receiverOf(args[0]);
    const given = Math.min(countGiven(args) - first, longest);
    for (const overload of overloads) {
      if (overload.arity < given) continue;
      const value = overload.attempt(receiver, args);
      if (value === MISMATCH) continue;
      if (overload.result) return overload.result.write(value, lua);
      return kind === 'method' ? args[0] : value === undefined ? undefined : lua.handles.wrap(value as object, bound);
    }
    const retry = withNilFallbacks(overloads, args);
    if (retry) {
      const fallback = JSON.stringify(retry.find((arg, i) => arg !== args[i]));
      lua.engine.renderer.warnOnce(`${owner}:${name}() got nil for a string, and reads it as ${fallback}`);
      return run(retry);
    }
    throw argumentError(
      overloads.filter((overload) => overload.arity >= given),
      args,
    );
  };

  const accepts = (args: LuaValue[]): boolean => {
    if (kind === 'method' && !(bound && lua.handles.of(args[0])?.object instanceof bound.type)) return false;
    const given = Math.min(countGiven(args) - first, longest);
    if (overloads.some((overload) => overload.arity >= given && !overload.findBadArgument(args))) return true;
    const retry = withNilFallbacks(overloads, args);
    return retry !== undefined && accepts(retry);
  };
  const describe = (): BoundFunction => {
    const effect = commonEffect(members.map((member) => member.effect));
    const returned = result?.objectType && lua.classes.forPrototype(result.objectType.prototype as object);
    return { owner, name, kind, effect, result, resultClass: kind === 'constructor' ? bound : returned, accepts, run };
  };
  return { run, describe };
}

function withNilFallbacks(overloads: readonly Overload[], args: readonly LuaValue[]): LuaValue[] | undefined {
  return overloads.map((overload) => overload.withNilFallbacks(args)).find(Boolean);
}

function badSelf(self: LuaValue, owner: string, name: string, lua: Binder): Error {
  const handle = lua.handles.of(self);
  if (handle && !handle.object) {
    return new Error(`cannot call '${name}' on a dead ${handle.bound?.name}: ${handle.deathCause}`);
  }
  const hint = handle || lua.vm.isTable(self) ? '' : '; call it with a colon';
  return new Error(`calling '${name}' on bad self (${owner} expected, got ${lua.describe(self)}${hint})`);
}

/** Reports the argument at which the overloads got furthest, with all the types that would have fitted there. */
function argumentError(overloads: readonly Overload[], args: LuaValue[]): Error {
  const all = overloads.flatMap((overload) => overload.findBadArgument(args) ?? []);
  // Only a table with an `__index` function can fit now when it did not before.
  if (all.length === 0) return new Error('an argument changed while it was being read');
  const position = Math.max(...all.map((bad) => bad.position));
  const furthest = all.filter((bad) => bad.position === position);
  const detailed = furthest.find(({ path, choices }) => path ?? choices);
  const expected = [...new Set(furthest.map((bad) => bad.expected))].join(' or ');
  return new ArgumentError(position, formatRejection(detailed ?? { expected, got: furthest[0].got }));
}
