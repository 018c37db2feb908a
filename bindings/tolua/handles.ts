import { Action } from '../../core/actions/action.ts';
import { type DeathWatcher, Ref } from '../../core/ref.ts';
import { newRecord } from '../../vm/lib/runtime.ts';
import type { ErrorHandler, LuaFunction, LuaTable, LuaUserdata, LuaValue } from '../../vm/vm.ts';
import type { Binder } from './binder.ts';
import type { BoundClass } from './classes.ts';
import { addFields } from './fields.ts';
import type { WeakGroup } from './weak-group.ts';
import { WeakList } from './weak-list.ts';

/** The key under which `tolua.inherit` gives a table the object that it stands for. */
export const C_INSTANCE = '.c_instance';

/** A reference to a stored Lua callback. It is cleared when the callback is released. */
export interface CallbackRef {
  callback: object | undefined;
  /** The handle of its owner, until it is released. */
  handle: Handle | undefined;
}

/** The Lua side of one object: its userdata, the fields that scripts put on it, and the callbacks that it owns. */
export class Handle implements DeathWatcher {
  userdata: LuaUserdata | undefined = undefined;
  bound: BoundClass | undefined = undefined;
  peer: LuaTable | undefined = undefined;
  callbacks: Map<string | number, CallbackRef> | undefined = undefined;
  /** A value that the object keeps for its callback. */
  data: LuaValue = undefined;
  /** While this is set, the group has the handle's Lua values. `Handles` restores it before it gives the handle out. */
  group: WeakGroup | undefined = undefined;
  /** How many owners of the object are scripts' calls of `retain`. */
  retained = 0;
  deathCause = '';
  /** Whether it is among `Handles.holders`. */
  isHolder = false;

  /** @param object `undefined` once it has died. */
  constructor(
    public object: object | undefined,
    private readonly handles: Handles,
  ) {}

  ownerDied(): void {
    this.deathCause = (this.object as Ref).deathCause ?? '';
    this.handles.markDead(this);
  }
}

/** One handle for each object that Lua has seen. */
export class Handles {
  /** Lua callbacks that have an owner. */
  callbackCount = 0;
  /** How many callbacks are running inside one another, and whether no more may start until all have returned. */
  readonly nesting = { depth: 0, runaway: false };
  /** Called with an error in a stored callback, before the Lua stack unwinds and the engine reports it. */
  errorHandler: ErrorHandler | undefined = undefined;
  /** Under `dev`, it makes each call of a stored callback that is not inside another, error report and all. */
  aroundOutermost:
    ((callback: object, values: unknown[], owner: object | undefined, run: () => void) => void) | undefined = undefined;
  /** The `__newindex` of an instance that has no peer yet. */
  readonly addFirstField: LuaFunction;
  /**
   * All that keeps Lua values for the engine: objects with fields or callbacks, and callbacks that have no owner. A walk
   * of the heap cannot reach those that are off the stage, such as a request in flight or a table view's spare cell.
   */
  readonly holders = new WeakList<Handle | CallbackRef>((each) => !(each instanceof Handle && !each.object));
  private readonly plainObjects = new WeakMap<object, Handle>();

  constructor(private readonly lua: Binder) {
    const { vm } = lua;
    this.addFirstField = vm.newFunction('__newindex', (userdata, key, value) => {
      const [handle, peer] = [this.of(userdata), vm.newTable()];
      vm.set(peer, key, value);
      if (handle) this.setPeer(handle, peer);
      return [];
    });
  }

  /** The handle behind a Lua value, if it is one. */
  of(value: LuaValue): Handle | undefined {
    const { vm } = this.lua;
    const payload = vm.payloadOf(value) ?? (vm.isTable(value) && vm.payloadOf(vm.rawGet(value, C_INSTANCE)));
    if (!(payload instanceof Handle)) return undefined;
    payload.group?.restore();
    return payload;
  }

  /** The object's one userdata. An object that has no owner is autoreleased. */
  wrap(object: object, as?: BoundClass): LuaUserdata {
    const handle = this.for(object);
    if (handle.userdata) return handle.userdata;
    handle.bound = as ?? this.lua.classes.forPrototype(Object.getPrototypeOf(object) as object | null);
    if (!handle.bound) throw new Error(`no Lua class is bound for the TypeScript class ${object.constructor.name}`);
    if (object instanceof Ref && object.referenceCount === 0 && !object.dead) this.lua.engine.pool.hold(object);
    const { vm } = this.lua;
    const userdata = (handle.userdata = vm.newUserdata(handle, handle.bound.metatable));
    vm.inliner?.setSubject(userdata, handle.object);
    return userdata;
  }

  for(object: object): Handle {
    if (object instanceof Ref) {
      const known = object.watcher as Handle | undefined;
      known?.group?.restore();
      if (known) return known;
      const handle = (object.watcher = new Handle(object, this));
      if (object.dead) handle.ownerDied();
      return handle;
    }
    let handle = this.plainObjects.get(object);
    if (!handle) this.plainObjects.set(object, (handle = new Handle(object, this)));
    return handle;
  }

  /** Detaches a handle from its object, which has died. */
  markDead(handle: Handle): void {
    handle.group?.restore();
    this.releaseAll(handle);
    handle.object = handle.data = undefined;
    // As in Cocos, its fields and Lua methods go with it, so that `if panel.refresh then` skips a dead panel.
    if (handle.peer) this.setPeer(handle, undefined);
    if (handle.userdata) this.lua.vm.inliner?.setSubject(handle.userdata, undefined);
  }

  setPeer(handle: Handle, peer: LuaTable | undefined): void {
    const { userdata, bound } = handle;
    if (!userdata || !bound) return;
    handle.peer = peer;
    if (peer) this.noteHolder(handle);
    const { vm } = this.lua;
    const metatable =
      peer && newRecord(vm, { __index: vm.newSearch(peer, bound.table), __newindex: peer, __metatable: bound.table });
    if (metatable) addFields(metatable, bound.fields, this.lua);
    vm.setMetatable(userdata, metatable ?? bound.metatable);
  }

  own(owner: object, slot: string | number, ref: CallbackRef): void {
    const handle = this.for(owner);
    this.release(handle, slot);
    if (!handle.object) {
      ref.callback = undefined;
      return;
    }
    ref.handle = handle;
    this.noteHolder(handle);
    (handle.callbacks ??= new Map()).set(slot, ref);
    this.callbackCount++;
  }

  release(handle: Handle, slot: string | number): void {
    const ref = handle.callbacks?.get(slot);
    if (!ref) return;
    ref.callback = ref.handle = undefined;
    handle.callbacks?.delete(slot);
    this.callbackCount--;
  }

  releaseAll(handle: Handle): void {
    if (handle.callbacks) for (const slot of handle.callbacks.keys()) this.release(handle, slot);
  }

  /** An action is reached through its manager, and games make too many of them to list. */
  private noteHolder(handle: Handle): void {
    if (handle.isHolder || handle.object instanceof Action) return;
    this.holders.add(handle);
    handle.isHolder = true;
  }
}
