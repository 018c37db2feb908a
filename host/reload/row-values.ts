import { isReference } from '../../vm/values.ts';
import type { LuaTable, LuaValue, Vm } from '../../vm/vm.ts';

/** The fields that say which row is which, the surest first. */
export const ID_FIELDS = [/^_*id$/i, /^(key|uid|uuid|guid)$/i];
/** Such as `itemId`. It may be the row's own, or refer to another table. */
const REFERENCE_FIELD = /(_id|_ID|[a-z]Id|[a-z]ID)$/;
/** How far into a row a comparison looks. */
const MAX_DEPTH = 6;

/** What a comparison must be told of the module's versions. */
export interface RowSource {
  /** Whether the module's top level made a value. Any other is known by its identity. */
  isOwn(value: LuaValue): boolean;
  /** The same for the two versions of one of its functions. */
  lineageOf(value: LuaValue): string;
}

/** Reads and compares what the rows of a list hold. */
export class RowValues {
  private readonly ids = new Map<unknown, string>();
  /** By depth. They keep the work linear where rows refer to one another. */
  private readonly contents = Array.from({ length: MAX_DEPTH }, () => new Map<LuaValue, string>());
  private readonly innerLabels = Array.from({ length: MAX_DEPTH }, () => new Map<LuaValue, string>());

  constructor(
    private readonly vm: Vm,
    private readonly source: RowSource,
  ) {}

  /** A row and the tables that it leads to, as far as `accepts` lets it. */
  tablesIn(row: LuaValue, accepts: (table: LuaTable) => boolean, limit = Infinity): LuaTable[] {
    const { vm } = this;
    const found = new Set(vm.isTable(row) ? [row] : []);
    for (const table of found) {
      if (found.size < limit) vm.forEach(table, (_, value) => vm.isTable(value) && accepts(value) && found.add(value));
    }
    return [...found];
  }

  /** The running tables that stand where an old row and its own tables do. */
  counterparts(old: LuaValue, live: LuaValue, accepts: (table: LuaTable) => boolean): LuaTable[] {
    const { vm } = this;
    const found = new Map(vm.isTable(old) && vm.isTable(live) ? [[old, live]] : []);
    for (const [table, running] of found) {
      vm.forEach(table, (key, value) => {
        const held = vm.rawGet(running, key);
        if (vm.isTable(value) && vm.isTable(held) && accepts(value) && !found.has(value)) found.set(value, held);
      });
    }
    return [...found.values()];
  }

  /** Whether a running row is just what the old source made. */
  isUntouched(old: LuaValue, live: LuaValue): boolean {
    return this.isWithin(old, live, MAX_DEPTH, true);
  }

  field(row: LuaValue, key: LuaValue): LuaValue {
    return this.vm.isTable(row) ? this.vm.rawGet(row, key) : undefined;
  }

  /** The part of an old row's fields, beside one that has changed and its id, that have their values still. */
  sharedPart(old: LuaValue, next: LuaValue): number {
    let [shared, all] = [0, -1];
    if (!this.vm.isTable(old)) return 0;
    this.vm.forEach(old, (key, value) => {
      if (ID_FIELDS.some((pattern) => typeof key === 'string' && pattern.test(key))) return;
      all++;
      if (this.areEqual(value, this.field(next, key))) shared++;
    });
    return all > 0 ? shared / all : 1;
  }

  /** What names a row that has no id: its strings, ids and functions, or failing those, those of its tables. */
  labels(row: LuaValue, counts: (key: LuaValue) => boolean, depth = MAX_DEPTH): string {
    const { vm, source } = this;
    if (!vm.isTable(row)) return vm.isFunction(row) && source.isOwn(row) ? source.lineageOf(row) : '';
    const [own, inner] = [[] as string[], [] as (() => string)[]];
    vm.forEach(row, (key, value) => {
      if (isReference(key) || !counts(key)) return;
      const isId = typeof key === 'string' && (REFERENCE_FIELD.test(key) || ID_FIELDS[0].test(key));
      if (typeof value === 'string' || (isId && typeof value === 'number')) own.push(`${key}=${this.scalar(value)}`);
      else if (isReference(value) && depth > 0 && (depth === MAX_DEPTH || source.isOwn(value))) {
        inner.push(() =>
          this.remembered(this.innerLabels[depth - 1], value, () => this.labels(value, () => true, depth - 1)),
        );
      }
    });
    return (own.length > 0 ? own : inner.map((labelsOf) => labelsOf()).filter(Boolean)).sort().join();
  }

  scalar(value: LuaValue): string {
    return isReference(value) ? this.vm.typeOf(value) : JSON.stringify(value ?? null);
  }

  /** The same for rows that hold the same. */
  content(value: LuaValue, except?: ReadonlySet<LuaValue>, depth = MAX_DEPTH): string {
    const { vm, source } = this;
    if (!isReference(value)) return this.scalar(value);
    if (!source.isOwn(value)) return this.identify(value);
    if (vm.isFunction(value)) return source.lineageOf(value);
    if (!vm.isTable(value) || depth === 0) return vm.typeOf(value);
    const fields: string[] = [];
    const inner = (each: LuaValue): string =>
      vm.isTable(each)
        ? this.remembered(this.contents[depth - 1], each, () => this.content(each, undefined, depth - 1))
        : this.content(each);
    vm.forEach(value, (key, each) => !except?.has(key) && fields.push(`${this.scalar(key)}=${inner(each)}`));
    return `{${fields.sort().join()}}`;
  }

  /** A short text that stands for a value or for a longer text. */
  private identify(thing: unknown): string {
    if (!this.ids.has(thing)) this.ids.set(thing, `#${this.ids.size}`);
    return this.ids.get(thing) as string;
  }

  private remembered(known: Map<LuaValue, string>, value: LuaValue, describe: () => string): string {
    if (!known.has(value)) {
      const text = describe();
      known.set(value, text && this.identify(text));
    }
    return known.get(value) as string;
  }

  /** Whether the two versions made the same. It is quicker than to compare `content`, and gives up on a cycle. */
  areEqual(old: LuaValue, next: LuaValue, depth = MAX_DEPTH): boolean {
    const { vm, source } = this;
    if (!isReference(old) || old === next) return Object.is(old, next);
    if (!source.isOwn(old) || !source.isOwn(next) || vm.typeOf(old) !== vm.typeOf(next)) return false;
    if (vm.isFunction(old)) return source.lineageOf(old) === source.lineageOf(next);
    if (!vm.isTable(old) || !vm.isTable(next)) return true;
    let isEqual = depth > 0;
    vm.forEach(old, (key, value) => (isEqual &&= this.areEqual(value, vm.rawGet(next, key), depth - 1)));
    if (isEqual) vm.forEach(next, (key) => (isEqual &&= vm.rawGet(old, key) !== undefined));
    return isEqual;
  }

  /** Whether a running value has all that the old source put in it and, if `isExact`, no more. */
  isWithin(old: LuaValue, live: LuaValue, depth = MAX_DEPTH, isExact = false): boolean {
    const { vm } = this;
    if (!isReference(old) || !this.source.isOwn(old)) return Object.is(old, live);
    if (!vm.isTable(old) || !vm.isTable(live)) return vm.typeOf(old) === vm.typeOf(live);
    let isWithin = depth > 0;
    vm.forEach(old, (key, value) => (isWithin &&= this.isWithin(value, vm.rawGet(live, key), depth - 1, isExact)));
    if (isExact) vm.forEach(live, (key) => (isWithin &&= vm.rawGet(old, key) !== undefined));
    return isWithin;
  }
}
