import type { LuaTable, LuaUserdata, LuaValue, Vm } from '../../vm/vm.ts';
import type { Handle, CallbackRef } from './handles.ts';

/** The Lua values that were taken out of one handle. */
interface Saved {
  readonly handle: Handle;
  readonly userdata: LuaUserdata | undefined;
  readonly peer: LuaTable | undefined;
  readonly data: LuaValue;
  readonly callbacks: readonly (readonly [CallbackRef, object | undefined])[];
}

function takeValues(handle: Handle): Saved {
  const { userdata, peer, data } = handle;
  const refs = [...(handle.callbacks?.values() ?? [])];
  const callbacks = refs.map((ref) => [ref, ref.callback] as const);
  for (const ref of refs) ref.callback = undefined;
  handle.userdata = handle.peer = handle.data = undefined;
  return { handle, userdata, peer, data, callbacks };
}

/**
 * Objects whose userdata, fields and callbacks the engine holds only weakly. Any one userdata keeps them all, so they
 * are collected together when no script can reach the objects, even if a callback refers to its own owner. Any use of
 * one of the objects restores the whole group first.
 */
export class WeakGroup {
  isRestored = false;
  private readonly saved: WeakRef<Saved[]>;
  private readonly anchors = new WeakMap<LuaUserdata, readonly Saved[]>();
  private readonly cancel: () => void;

  constructor(
    private readonly handles: readonly Handle[],
    private readonly vm: Vm,
    onCollected: () => void,
  ) {
    const saved = handles.map(takeValues);
    for (const { handle, userdata } of saved) {
      handle.group = this;
      if (!userdata) continue;
      this.anchors.set(userdata, saved);
      // Generated glue would reach the object without asking for its handle.
      vm.inliner?.setSubject(userdata, undefined);
    }
    this.saved = vm.collector.weaken(saved);
    this.cancel = vm.collector.addFinalizer(saved, onCollected);
  }

  /** If the values have been collected, `onCollected` is still called. */
  restore(): void {
    if (this.isRestored) return;
    this.isRestored = true;
    for (const handle of this.handles) handle.group = undefined;
    const saved = this.saved.deref();
    if (!saved) return;
    this.cancel();
    // The list is emptied, because a repeatable run keeps it until its next collection.
    for (const { handle, userdata, peer, data, callbacks } of saved.splice(0)) {
      Object.assign(handle, { userdata, peer, data });
      for (const [ref, callback] of callbacks) ref.callback = callback;
      if (!userdata) continue;
      this.anchors.delete(userdata);
      this.vm.inliner?.setSubject(userdata, handle.object);
    }
  }
}
