import { ArgumentError } from '../vm/errors.ts';
import { decodeText, encodeText } from '../vm/strings.ts';
import type { ByteString, LuaFunction, LuaValue } from '../vm/vm.ts';
import { HANDLE_BYTES } from './footprint.ts';
import { DataCopier, DataError, GLOBAL_VALUE_BYTES, importAll, type Side, type StringCodec } from './data.ts';
import type { SandboxState } from './state.ts';
import { Callback, type Data, type HostFunction, HostObject, Results } from './types.ts';

const HOST_CALL_STEPS = 16;
const VALUE_STEPS = 6;
const TEXT_BYTES_PER_STEP = 8;
const HIGH_BYTE = /[\x80-\xff]/;

/** What the membrane needs of its chunk. */
export interface Owner {
  readonly strings: StringCodec;
  readonly dataLimit: number;
  isClosed(): boolean;
  /** A handle that calls back through `functionOf`. It must not hold the state, which it may outlive. */
  newCallback(): Callback;
}

/** The chunk's side of the boundary: copies data, and keeps one handle for each function and object that crosses. */
export class Membrane implements Side {
  readonly strings: StringCodec;
  /** The host's value for each Lua value that stands for one or that has a handle, and the reverse. */
  private readonly outer = new Map<LuaValue, Data>();
  private readonly inner = new Map<unknown, LuaValue>();
  /** How many times each callback has been handed over and not released. */
  private readonly uses = new Map<Callback, number>();

  constructor(
    readonly vm: SandboxState,
    private readonly owner: Owner,
  ) {
    this.strings = { encode: owner.strings.encode, decode: (bytes) => owner.strings.decode(this.payToDecode(bytes)) };
  }

  /** Imports a global, so that a function among them has its name in errors. */
  importGlobal(name: string, value: unknown): LuaValue {
    if (typeof value === 'function') return this.hostFunction(name, value as HostFunction);
    return new DataCopier(this, GLOBAL_VALUE_BYTES).import(value);
  }

  functionOf(callback: Callback): LuaValue {
    return this.inner.get(callback);
  }

  release(callback: Callback): void {
    const uses = (this.uses.get(callback) ?? 0) - 1;
    if (uses > 0) {
      this.uses.set(callback, uses);
      return;
    }
    this.outer.delete(this.inner.get(callback));
    this.inner.delete(callback);
    this.uses.delete(callback);
  }

  /** All that keeps the chunk's values alive, and the handles of its callbacks. */
  roots(): unknown[] {
    return [this.vm.environment, this.vm.main, ...this.inner.values(), ...this.uses.keys()];
  }

  print(bytes: ByteString, write: ((line: string) => void) | undefined): void {
    this.charge(bytes.length, bytes.length);
    const line = decodeText(this.payToDecode(bytes.slice(0, -1)));
    this.callHost('print', () => write?.(line));
  }

  /** Runs the host's code for the chunk. Only the message of what it throws goes in. */
  private callHost<T>(name: string, body: () => T): T {
    const { budget } = this.vm;
    if (this.owner.isClosed()) throw new Error(`attempt to call '${name}' after the chunk was closed`);
    budget.hostCall();
    let result: T;
    try {
      result = body();
    } catch (error) {
      throw new Error(error instanceof Error ? error.message : String(error), { cause: error });
    }
    // This also stops a chunk that failed in a callback which the host has just run.
    budget.work(HOST_CALL_STEPS);
    return result;
  }

  isData(): boolean {
    return true;
  }

  charge(bytes: number, total: number): void {
    const { budget } = this.vm;
    if (total > this.owner.dataLimit) budget.exceed('data');
    budget.allocate(bytes);
    budget.work(VALUE_STEPS + bytes / TEXT_BYTES_PER_STEP);
  }

  exportReference(value: LuaValue): Data {
    const exported = this.outer.get(value) ?? this.newCallback(value);
    if (exported instanceof Callback) this.uses.set(exported, (this.uses.get(exported) ?? 0) + 1);
    return exported;
  }

  private newCallback(value: LuaValue): Callback {
    if (!this.vm.isFunction(value)) throw new DataError(`a ${this.vm.typeOf(value)} is not data`);
    const callback = this.owner.newCallback();
    this.vm.budget.allocate(HANDLE_BYTES);
    this.outer.set(value, callback);
    this.inner.set(callback, value);
    return callback;
  }

  importReference(value: unknown): LuaValue {
    if (this.inner.has(value)) return this.inner.get(value);
    if (value instanceof HostObject) return this.proxy(value);
    if (value instanceof Callback) throw new DataError("another chunk's callback is not data");
    if (typeof value !== 'function') {
      throw new DataError(`a JavaScript ${typeof value} is not data; an object crosses only through expose()`);
    }
    const made = this.hostFunction(value.name || '?', value as HostFunction);
    this.inner.set(value, made);
    return made;
  }

  private payToDecode(bytes: ByteString): ByteString {
    if (HIGH_BYTE.test(bytes)) this.vm.budget.work(bytes.length);
    return bytes;
  }

  private proxy(object: HostObject): LuaValue {
    const { vm } = this;
    const methods = vm.newTable();
    const proxy = vm.newUserdata(object, vm.sealedMetatable(methods));
    for (const [name, method] of object.methods) {
      vm.rawSet(methods, encodeText(name), this.hostFunction(name, method, proxy));
    }
    this.outer.set(proxy, object);
    this.inner.set(object, proxy);
    return proxy;
  }

  /** @param self The proxy that a method must be called on. */
  private hostFunction(name: string, body: HostFunction, self?: LuaValue): LuaFunction {
    this.vm.budget.allocate(HANDLE_BYTES);
    const first = self === undefined ? 0 : 1;
    return this.vm.newFunction(name, (...args) => {
      if (self !== undefined && args[0] !== self) throw new Error(`call '${name}' with a colon, on its own object`);
      const copier = new DataCopier(this);
      const given = args.slice(first).map((value, i) => {
        try {
          return copier.export(value);
        } catch (error) {
          throw error instanceof DataError ? new ArgumentError(first + i + 1, error.message) : error;
        }
      });
      const result = this.callHost(name, () => body(...given));
      return importAll(this, result instanceof Results ? result.values : [result]);
    });
  }
}
