import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import { type Codec, MISMATCH, type Rejection, rejectionOf } from './codec.ts';
import type { Member } from './declare.ts';

type Body = (...args: unknown[]) => unknown;

/** Why an overload refused a call. `position` counts from 1, and includes `self`. */
export interface BadArgument extends Rejection {
  readonly position: number;
}

/** The most arguments that a member reads. */
export function arityOf({ args }: Member): number {
  return args.at(-1)?.each ? Infinity : args.length;
}

/** The fewest arguments that a member takes. */
export function requiredOf({ args }: Member): number {
  return args.findLastIndex((type) => !type.optional) + 1;
}

/** Overloads in the order in which they are tried. */
export function inOrder(members: readonly Member[]): Member[] {
  return members.toSorted((a, b) => (arityOf(a) === arityOf(b) ? 0 : arityOf(a) - arityOf(b)));
}

/** One member, ready to try against a call. */
export class Overload {
  readonly arity: number;
  readonly result: Codec<unknown> | undefined;
  private readonly required: number;
  private readonly types: readonly Codec<unknown>[];
  private readonly body: Body;

  /** @param first The index of the first argument after `self`. */
  constructor(
    member: Member,
    private readonly first: number,
    private readonly lua: Binder,
  ) {
    this.types = member.args;
    this.result = member.result;
    this.body = member.body as Body;
    this.arity = arityOf(member);
    this.required = requiredOf(member);
  }

  /** Runs the body and returns its result, or `MISMATCH` when the arguments do not fit. */
  attempt(receiver: object, args: LuaValue[]): unknown {
    const { types, first, lua, body } = this;
    if (args.length - first < this.required) return MISMATCH;
    // The common arities need no array.
    if (this.arity === 0) return body(receiver, lua);
    if (this.arity <= 2) {
      const a = types[0].read(args[first], lua);
      if (a === MISMATCH) return MISMATCH;
      if (this.arity === 1) return body(receiver, a, lua);
      const b = types[1].read(args[first + 1], lua);
      return b === MISMATCH ? MISMATCH : body(receiver, a, b, lua);
    }
    const values = types.map((type, i) =>
      type.each
        ? this.readRest(type.each, args.slice(first + i, type.keepsNils ? undefined : countGiven(args)))
        : type.read(args[first + i], lua),
    );
    return values.includes(MISMATCH) ? MISMATCH : body(receiver, ...values, lua);
  }

  /** The first argument that does not fit, if there is one. It does not run the body. */
  findBadArgument(args: readonly LuaValue[]): BadArgument | undefined {
    const { types, first, lua } = this;
    const end = Math.max(first + this.required, Math.min(countGiven(args), first + this.arity));
    for (let at = first; at < end; at++) {
      const declared = types[Math.min(at - first, types.length - 1)];
      const type = declared.each ?? declared;
      const position = at + 1;
      if (at >= args.length && !type.optional) return { position, expected: type.expected(lua), got: 'no value' };
      if (type.read(args[at], lua) === MISMATCH) return { position, ...rejectionOf(type, args[at], lua) };
    }
    return undefined;
  }

  /** The arguments with each nil replaced by its codec's `nilFallback`; `undefined` if there is none to replace. */
  withNilFallbacks(args: readonly LuaValue[]): LuaValue[] | undefined {
    const replaced = args.map((arg, i) => arg ?? this.types[i - this.first]?.nilFallback);
    return replaced.some((arg, i) => arg !== args[i]) ? replaced : undefined;
  }

  private readRest(type: Codec<unknown>, args: LuaValue[]): unknown {
    const values = args.map((arg) => type.read(arg, this.lua));
    return values.includes(MISMATCH) ? MISMATCH : values;
  }
}

/** How many arguments there are, less the trailing nils. */
export function countGiven(args: readonly LuaValue[]): number {
  let count = args.length;
  while (count > 0 && args[count - 1] === undefined) count--;
  return count;
}
