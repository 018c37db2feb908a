import { Ref } from '../../core/ref.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

function retain(ref: Ref, lua: Binder): void {
  lua.handles.for(ref.retain()).retained++;
}

/** A script may release only what it retained: releasing a parent's reference would leave a dead node in the tree. */
function release(ref: Ref, lua: Binder): void {
  const handle = lua.handles.for(ref);
  if (handle.retained === 0) throw new Error('release() has no retain() to match it');
  handle.retained--;
  ref.release('a script called release() on it');
}

export const refClass = defineClass('cc.Ref', Ref, undefined, 'An object that dies when its last owner lets go.')
  .method('retain', 'Becomes an owner.', [], retain)
  .external()
  .method('release', 'Undoes one retain.', [], release)
  .external()
  .method('autorelease', 'Undoes one retain at the end of the frame.', [], (ref, lua) =>
    release(lua.engine.pool.hold(ref), lua),
  )
  .external()
  .getter('ReferenceCount', 'The number of owners.', t.integer, 'referenceCount');
