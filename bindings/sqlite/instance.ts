/**
 * SQLite's own WebAssembly build, called through its C interface. The script that comes with it is not used: it is
 * half as large again, sets globals, and differs between Node and browsers.
 */

import { fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

/** An address in the instance's memory; 0 is null. */
export type Pointer = number;

type Functions<R> = Readonly<Record<string, (...args: (number | bigint)[]) => R>>;

const PAGE = 65536;
/** What the build was linked for, in pages. */
const MEMORY = { initial: 128, maximum: 32768 };
const ENOSYS = 52;
const VALUE_TYPES: Readonly<Record<string, number>> = { i: 0x7f, j: 0x7e };

/** A module that only passes on a function, which is how a JavaScript function gets a type and so a place in a table. */
function forwarder(signature: string): WebAssembly.Module {
  const vector = (items: number[]): number[] => [items.length, ...items];
  const [result, params] = signature.split(':').map((types) => vector(Array.from(types, (type) => VALUE_TYPES[type])));
  const [header, name] = [[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0], vector(['f'.charCodeAt(0)])];
  const types = [1, ...vector([1, 0x60, ...params, ...result])];
  const imports = [2, ...vector([1, ...name, ...name, 0, 0])];
  const exports = [7, ...vector([1, ...name, 0, 0])];
  return new WebAssembly.Module(Uint8Array.from([...header, ...types, ...imports, ...exports]));
}

export class SqliteInstance {
  /** The C functions, without their prefix `sqlite3_`. */
  readonly c: Functions<number>;
  /** The same, typed for those that give a 64-bit integer. */
  readonly c64: Functions<bigint>;
  private readonly memory = new WebAssembly.Memory(MEMORY);
  private readonly table: WebAssembly.Table;
  private readonly forwarders = new Map<string, WebAssembly.Module>();
  private readonly freeSlots: Pointer[] = [];

  /** @param time Seconds since the Unix epoch. */
  constructor(module: WebAssembly.Module, time: () => number) {
    // The rest are the calls of SQLite's Unix file system, whose place ours takes.
    const absent = WebAssembly.Module.imports(module).map(({ name }) => [name, () => -ENOSYS]);
    const env = {
      ...(Object.fromEntries(absent) as WebAssembly.ModuleImports),
      memory: this.memory,
      emscripten_date_now: () => 1000 * time(),
      emscripten_resize_heap: (size: number) => this.grow(size >>> 0),
      environ_sizes_get: (count: Pointer, size: Pointer) => (this.setInts(count, 0), this.setInts(size, 0), 0),
      environ_get: () => 0,
      _localtime_js: (seconds: bigint, tm: Pointer) => this.setLocalTime(new Date(1000 * Number(seconds)), tm),
    };
    const { exports } = new WebAssembly.Instance(module, { env, wasi_snapshot_preview1: env });
    const named = Object.entries(exports).filter(([name]) => name.startsWith('sqlite3_'));
    const functions: unknown = Object.fromEntries(named.map(([name, call]) => [name.slice('sqlite3_'.length), call]));
    [this.c, this.c64] = [functions as Functions<number>, functions as Functions<bigint>];
    this.table = exports.__indirect_function_table as WebAssembly.Table;
    (exports.__wasm_call_ctors as () => void)();
    this.c.initialize();
  }

  /** It is valid until the next call of a C function. */
  bytes(at: Pointer, length: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at, length);
  }

  get view(): DataView {
    return new DataView(this.memory.buffer);
  }

  int(at: Pointer): number {
    return this.view.getInt32(at, true);
  }

  setInts(at: Pointer, ...values: number[]): void {
    new Int32Array(this.memory.buffer, at, values.length).set(values);
  }

  /** Without a length, it ends at a zero. Null is `undefined`. */
  string(at: Pointer, length?: number): ByteString | undefined {
    if (at === 0) return undefined;
    return fromBytes(this.bytes(at, length ?? new Uint8Array(this.memory.buffer, at).indexOf(0)));
  }

  /** A copy with a zero after it, which the caller frees. */
  allocate(text: ByteString): Pointer {
    const at = this.c.malloc(text.length + 1);
    if (at === 0) throw new Error('SQLite is out of memory');
    this.bytes(at, text.length + 1).set(toBytes(`${text}\0`));
    return at;
  }

  withString<T>(text: ByteString, use: (at: Pointer) => T): T {
    const at = this.allocate(text);
    try {
      return use(at);
    } finally {
      this.c.free(at);
    }
  }

  /** Calls a function that writes up to two pointers, and gives its result and then those. */
  withOutputs(call: (first: Pointer, second: Pointer) => number): [number, Pointer, Pointer] {
    return this.withString('\0'.repeat(8), (at) => [call(at, at + 4), this.int(at), this.int(at + 4)]);
  }

  /**
   * A C pointer to a function, which must not throw.
   * @param signature The result and the parameters, such as `i:iij`, where `i` has 32 bits and `j` 64.
   */
  addFunction(signature: string, f: (...args: never[]) => unknown): Pointer {
    const module = this.forwarders.get(signature) ?? forwarder(signature);
    this.forwarders.set(signature, module);
    const slot = this.freeSlots.pop() ?? this.table.grow(1);
    this.table.set(slot, new WebAssembly.Instance(module, { f: { f } }).exports.f);
    return slot;
  }

  removeFunction(slot: Pointer): void {
    this.table.set(slot, null);
    this.freeSlots.push(slot);
  }

  private grow(size: number): boolean {
    const pages = this.memory.buffer.byteLength / PAGE;
    try {
      this.memory.grow(Math.max(Math.ceil(size / PAGE) - pages, pages >> 3));
      return true;
    } catch {
      return false;
    }
  }

  /** The fields of `struct tm` that SQLite reads. */
  private setLocalTime(date: Date, tm: Pointer): void {
    const day = [date.getDate(), date.getMonth(), date.getFullYear() - 1900];
    this.setInts(tm, date.getSeconds(), date.getMinutes(), date.getHours(), ...day);
  }
}
