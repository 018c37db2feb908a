import { Ref } from '../../core/ref.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, MISMATCH } from '../tolua/codec.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** For where Cocos takes a null harmlessly. Scripts keep an object past its end, so a dead one reads as nil too. */
export function nilIfDead<T>(inner: Codec<T>): Codec<T | undefined> {
  const maybe = t.optional(inner);
  return {
    ...maybe,
    read(value, lua) {
      const read = maybe.read(value, lua);
      const handle = read === MISMATCH ? lua.handles.of(value) : undefined;
      return handle && !handle.object ? undefined : read;
    },
  };
}

function retain(ref: Ref, lua: Binder): void {
  lua.handles.for(ref.retain()).retained++;
}

/** A script may give back only what it took: releasing a parent's hold would leave a dead node in the tree. */
function release(ref: Ref, lua: Binder): void {
  const handle = lua.handles.for(ref);
  if (handle.retained === 0) throw new Error('release() has no retain() to match it');
  handle.retained--;
  ref.release('a script called release() on it');
}

export const refClass = defineClass('cc.Ref', Ref, undefined, 'An object that dies when its last owner lets go.')
  .method('retain', 'Becomes an owner.', [], retain)
  .method('release', 'Undoes one retain.', [], release)
  .method('autorelease', 'Undoes one retain at the end of the frame.', [], (ref, lua) =>
    release(lua.engine.pool.hold(ref), lua),
  )
  .getter('ReferenceCount', 'The number of owners.', t.integer, 'referenceCount');
