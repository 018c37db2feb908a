import { ArgumentError } from '../errors.ts';
import type { LuaTable, LuaUserdata, LuaValue } from '../vm.ts';
import { HeapWalk, VALUES_PER_FRAME } from './heap-walk.ts';
import { isTruthy, type LuaRuntime } from './runtime.ts';

/** How many proxies may wait for their metatables to be filled in, when no frame ends. */
const MAX_FRESH = 10_000;
const FRAMES_PER_SEARCH = 600;
const CYCLE_WARNING =
  "the __gc of a newproxy will not run, because its metatable refers to the proxy or to the proxy's owner; " +
  'let it capture only what it has to release\n';

interface Finalizable {
  readonly proxy: WeakRef<LuaUserdata>;
  readonly metatable: LuaTable;
  readonly cancel: () => void;
}

/** `newproxy`, and the `__gc` of its userdata. JavaScript cannot bring an object back, so `__gc` is given a copy. */
export class Proxies {
  private readonly metatables = new WeakSet<LuaTable>();
  /** Those that may be about to get a `__gc`. */
  private fresh: LuaUserdata[] = [];
  private readonly finalizable = new Set<Finalizable>();
  private search: Iterator<void> | undefined = undefined;
  private framesToSearch = FRAMES_PER_SEARCH;
  /** How many the last search left. */
  private searched = 0;
  private hasWarned = false;

  constructor(
    private readonly vm: LuaRuntime,
    private readonly warn: (bytes: string) => void,
  ) {
    vm.collector.events.on('flush', () => this.addFinalizers());
    vm.collector.events.on('frame', () => this.endFrame());
  }

  create(model: LuaValue): LuaUserdata {
    const { vm } = this;
    if (!isTruthy(model)) return vm.newUserdata({}, undefined);
    const metatable = model === true ? vm.newTable() : vm.getMetatable(model);
    if (!metatable || (model !== true && !this.metatables.has(metatable))) {
      throw new ArgumentError(1, 'boolean or proxy expected');
    }
    this.metatables.add(metatable);
    if (this.fresh.length >= MAX_FRESH) this.addFinalizers();
    const proxy = vm.newUserdata({}, metatable);
    this.fresh.push(proxy);
    return proxy;
  }

  private addFinalizers(): void {
    if (this.fresh.length === 0) return;
    for (const proxy of this.fresh.splice(0)) {
      const metatable = this.vm.getMetatable(proxy);
      if (metatable && this.vm.rawGet(metatable, '__gc') !== undefined) this.addFinalizer(proxy, metatable);
    }
  }

  private addFinalizer(proxy: LuaUserdata, metatable: LuaTable): void {
    const { vm } = this;
    const cancel = vm.collector.addFinalizer(proxy, () => {
      this.finalizable.delete(entry);
      const finalize = vm.rawGet(metatable, '__gc');
      if (vm.isFunction(finalize)) vm.call(finalize, vm.newUserdata({}, metatable));
    });
    const entry = { proxy: vm.collector.weaken(proxy), metatable, cancel };
    this.finalizable.add(entry);
  }

  private endFrame(): void {
    this.addFinalizers();
    if (this.search) {
      if (this.search.next().done) this.search = undefined;
    } else if (--this.framesToSearch <= 0 && this.finalizable.size > 2 * this.searched) {
      this.search = this.breakCycles();
    }
  }

  /** A finalizer that leads to its own proxy would keep that, and all around it, for ever. It is dropped. */
  private *breakCycles(): Generator<void> {
    const entries = [...this.finalizable];
    const walk = new HeapWalk(this.vm);
    const isReached = ({ proxy }: Finalizable): boolean => walk.has(proxy.deref());
    while (!walk.advance(VALUES_PER_FRAME)) yield;
    for (const entry of entries) {
      if (isReached(entry)) continue;
      walk.add(entry.metatable);
      while (!walk.advance(VALUES_PER_FRAME)) yield;
      if (!isReached(entry)) continue;
      entry.cancel();
      this.finalizable.delete(entry);
      if (!this.hasWarned) this.warn(CYCLE_WARNING);
      this.hasWarned = true;
    }
    this.searched = this.finalizable.size;
    this.framesToSearch = FRAMES_PER_SEARCH;
  }
}
