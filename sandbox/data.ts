import { fromBytes } from '../vm/strings.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../vm/vm.ts';
import type { Data } from './types.ts';

const MAX_NESTING = 32;
const VALUE_BYTES = 16;
/** What a value in a global counts. It is no more than it takes in JSON, by which a server measures `args`. */
export const GLOBAL_VALUE_BYTES = 1;

/** A value that cannot cross the membrane. */
export class DataError extends Error {}

/** More of the host's data than the limit allows. */
export class OversizedData extends DataError {
  constructor() {
    super('data size limit exceeded');
  }
}

/** Converts between Lua's strings and those in `Data`. */
export interface StringCodec {
  readonly encode: (text: string) => ByteString;
  readonly decode: (bytes: ByteString) => string;
}

/** How one Lua state meets the membrane. */
export interface Side {
  readonly vm: Vm;
  readonly strings: StringCodec;
  /** Whether a table is data to copy, and not an object. */
  isData(table: LuaTable): boolean;
  /** What stands for a Lua value that is not data. */
  exportReference(value: LuaValue): Data;
  /** What stands in Lua for a JavaScript value that is not data. */
  importReference(value: unknown): LuaValue;
  /** Told the size of each piece before it is copied, and the total so far. Throws to refuse it. */
  charge(bytes: number, total: number): void;
}

type Key = boolean | number | string;

function isKey(key: unknown): key is Key {
  return typeof key === 'string' || typeof key === 'boolean' || (typeof key === 'number' && !Number.isNaN(key));
}

function entriesOf(value: object): Iterable<readonly [unknown, unknown]> | undefined {
  if (value instanceof Map) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null ? Object.entries(value) : undefined;
}

/** One copy of values out of a state or into it. It reads and writes raw, so it runs no Lua code. */
export class DataCopier {
  private size = 0;
  /** The tables being copied, outermost first. */
  private readonly path: unknown[] = [];

  constructor(
    private readonly side: Side,
    private readonly valueBytes = VALUE_BYTES,
  ) {}

  export(value: LuaValue): Data {
    const { side } = this;
    this.count(typeof value === 'string' ? value.length : 0);
    if (typeof value === 'string') return side.strings.decode(value);
    if (value === undefined || typeof value === 'boolean' || typeof value === 'number') return value;
    if (!side.vm.isTable(value) || !side.isData(value)) return side.exportReference(value);

    const entries: [Key, Data][] = [];
    this.descend(value);
    side.vm.forEach(value, (key, field) => {
      if (!isKey(key)) throw new DataError(`a ${side.vm.typeOf(key)} cannot be a key of data`);
      entries.push([this.export(key) as Key, this.export(field)]);
    });
    this.path.pop();
    if (entries.every(([key]) => typeof key === 'string')) return Object.fromEntries(entries) as Data;
    return entries.every(([key], i) => key === i + 1) ? entries.map(([, field]) => field) : new Map(entries);
  }

  import(value: unknown): LuaValue {
    const { side } = this;
    this.count(0);
    if (value === undefined || value === null) return undefined;
    if (typeof value === 'boolean' || typeof value === 'number') return value;
    if (typeof value === 'string' || value instanceof Uint8Array) {
      // Text has at least as many bytes as characters, so most of an oversized string is refused before it is encoded.
      this.add(value.length);
      const bytes = typeof value === 'string' ? side.strings.encode(value) : fromBytes(value);
      this.add(bytes.length - value.length);
      return bytes;
    }
    const entries = Array.isArray(value) ? value.entries() : typeof value === 'object' ? entriesOf(value) : undefined;
    if (!entries) return side.importReference(value);

    const table = side.vm.newTable();
    this.descend(value);
    for (const [key, field] of entries) {
      if (!isKey(key)) throw new DataError('a key of data must be a string, a number or a boolean');
      side.vm.rawSet(table, this.import(Array.isArray(value) ? Number(key) + 1 : key), this.import(field));
    }
    this.path.pop();
    return table;
  }

  private descend(table: unknown): void {
    if (this.path.includes(table)) throw new DataError('a table contains itself');
    if (this.path.length === MAX_NESTING) throw new DataError(`tables are nested more than ${MAX_NESTING} deep`);
    this.path.push(table);
  }

  private count(length: number): void {
    this.add(this.valueBytes + length);
  }

  private add(bytes: number): void {
    this.side.charge(bytes, (this.size += bytes));
  }
}

/** Copies the values of one call out of a state. They share one limit of size. */
export function exportAll(side: Side, values: readonly LuaValue[]): Data[] {
  const copier = new DataCopier(side);
  return values.map((value) => copier.export(value));
}

export function importAll(side: Side, values: readonly unknown[]): LuaValue[] {
  const copier = new DataCopier(side);
  return values.map((value) => copier.import(value));
}
