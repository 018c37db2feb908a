import { messageOf } from '../../core/errors.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { type Codec, codec, MISMATCH } from '../tolua/codec.ts';
import { raw, rest } from '../tolua/strict-types.ts';
import { textToLua } from '../tolua/text.ts';

/** Any number of results, as they are. */
export const results = codec<LuaValue[]>(
  'any',
  () => MISMATCH,
  (values) => values,
);

/** All the remaining arguments, as they are. */
export const varargs: Codec<readonly LuaValue[]> = { ...rest(raw), keepsNils: true };

/** A failure as C libraries give it: nil and a message. */
export const failure = (message: string): LuaValue[] => [undefined, textToLua(message)];

/** The value of `work`, or the `failure` that it throws. */
export function orFailure(what: string, work: () => LuaValue): LuaValue[] {
  try {
    return [work()];
  } catch (error) {
    return failure(`${what}: ${messageOf(error)}`);
  }
}
