import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Callback } from '../../bindings/tolua/callbacks.ts';
import { Handle } from '../../bindings/tolua/handles.ts';
import { HeapWalk } from '../../vm/lib/heap-walk.ts';
import type { LuaRuntime } from '../../vm/lib/runtime.ts';
import type { Reflection } from '../../vm/reflection.ts';
import type { LuaFunction, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { basesOf } from './inheritance.ts';

/** What the game can reach now. To take it visits the whole heap, so a reload does so only when it has a doubt. */
export class HeapSnapshot {
  readonly tables = new Set<LuaTable>();
  readonly functions = new Set<LuaFunction>();
  /** The tables that hold the fields of engine objects, each with its object's class. */
  readonly peers = new Map<LuaTable, LuaTable | undefined>();
  /** The calls in progress whose locals could not be seen. */
  readonly hiddenCalls: LuaFunction[];

  private knownBases: Map<LuaTable, LuaTable[]> | undefined = undefined;
  private readonly vm: Vm;

  constructor(
    { vm, handles }: Binder,
    private readonly reflection: Reflection,
  ) {
    this.vm = vm;
    this.hiddenCalls = reflection.hiddenCalls(undefined);
    const visit = (value: LuaValue): void => {
      if (vm.isTable(value)) return void this.tables.add(value);
      if (vm.isFunction(value)) return void this.functions.add(value);
      if (vm.typeOf(value) === 'thread') return void this.hiddenCalls.push(...reflection.hiddenCalls(value as never));
      const handle = handles.of(value);
      if (handle?.peer) this.peers.set(handle.peer, handle.bound?.table);
    };
    const walk = new HeapWalk(vm as LuaRuntime, visit, true);
    for (const holder of handles.holders.items()) {
      if (!(holder instanceof Handle)) walk.add((holder.callback as Callback<[], unknown>).fn);
      else if (holder.userdata) walk.add(holder.userdata);
      else vm.collector.tracer?.(holder, walk.add);
    }
    walk.advance();
  }

  /** What each table inherits from directly. Those that inherit nothing are left out. */
  get bases(): ReadonlyMap<LuaTable, readonly LuaTable[]> {
    const entryOf = (table: LuaTable) => [table, basesOf(this.vm, this.reflection, table)] as const;
    return (this.knownBases ??= new Map(Array.from(this.tables, entryOf).filter(([, bases]) => bases.length > 0)));
  }

  /** A table, and all that it inherits from. */
  lineOf(table: LuaTable): LuaTable[] {
    const line = new Set([table, this.peers.get(table) ?? table]);
    for (const each of line) for (const base of this.bases.get(each) ?? []) line.add(base);
    return [...line];
  }
}
