import type { LuaTable, LuaValue } from '../vm.ts';
import { type LuaRuntime, metafield } from './runtime.ts';
import { weakModeOf } from './weak-store.ts';

/** About what LuaJIT takes for each, in bytes. */
const SIZES = { object: 64, item: 8, field: 32, string: 24, reference: 8 };
/** A string this long is counted once. A shorter one is counted wherever it is a value, which needs no search. */
const SHARED_LENGTH = 40;
/** How many values a walk that is spread over frames visits in each. */
export const VALUES_PER_FRAME = 2000;

/**
 * Visits what scripts can reach, and adds up its size. It can be done a little at a time. It does not see what only
 * JavaScript holds, such as the locals of compiled code, so it can never prove that a value is garbage.
 */
export class HeapWalk {
  bytes = 0;
  private readonly seen = new Set<LuaValue>();
  private readonly pending: LuaValue[] = [];
  private visits = 0;

  /**
   * @param onVisit Hears of each table, function, userdata and thread, before the walk looks into it.
   * @param readsWeakTables To read an entry keeps it through a collection that is under way, so a frequent walk must not.
   */
  constructor(
    private readonly vm: LuaRuntime,
    private readonly onVisit?: (value: LuaValue) => void,
    private readonly readsWeakTables = false,
  ) {
    this.add(vm.globals);
    vm.forEachReference(undefined, this.add);
    vm.collector.tracer?.(undefined, this.add);
  }

  readonly add = (value: LuaValue): void => {
    this.visits++;
    if (typeof value === 'string') {
      if (value.length >= SHARED_LENGTH && !this.isNew(value)) return;
      this.bytes += SIZES.string + value.length;
    } else if ((typeof value === 'object' || typeof value === 'function') && this.isNew(value)) {
      this.pending.push(value);
    }
  };

  has(value: LuaValue): boolean {
    return this.seen.has(value);
  }

  /** Visits about this many values, and returns whether it has seen them all. */
  advance(count = Infinity): boolean {
    for (this.visits = 0; this.visits < count && this.pending.length > 0;) this.scan(this.pending.pop());
    return this.pending.length === 0;
  }

  private isNew(value: LuaValue): boolean {
    const { size } = this.seen;
    return this.seen.add(value).size > size;
  }

  private scan(value: LuaValue): void {
    const { vm } = this;
    this.onVisit?.(value);
    this.bytes += SIZES.object;
    this.add(vm.getMetatable(value));
    if (vm.isTable(value)) return this.scanTable(value);
    const payload = vm.payloadOf(value);
    if (payload) return vm.collector.tracer?.(payload, this.add);
    vm.forEachReference(value, (held) => {
      this.bytes += SIZES.reference;
      this.add(held);
    });
  }

  private scanTable(table: LuaTable): void {
    if (!this.readsWeakTables && weakModeOf(metafield(this.vm, table, '__mode'))) return;
    const length = this.vm.length(table);
    this.vm.forEach(table, (key, value) => {
      this.bytes += typeof key === 'number' && key <= length ? SIZES.item : SIZES.field;
      if (typeof key !== 'string' || key.length >= SHARED_LENGTH) this.add(key);
      this.add(value);
    });
  }
}
