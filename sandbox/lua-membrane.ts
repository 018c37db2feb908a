// The game's side of the boundary, for a game on any `Vm`. Strings cross as bytes, unchanged.
import { newRecord } from '../vm/lib/runtime.ts';
import { encodeText } from '../vm/strings.ts';
import type { ByteString, LuaTable, LuaUserdata, LuaValue, Vm } from '../vm/vm.ts';
import { SandboxedChunk } from './chunk.ts';
import {
  DataCopier,
  DataError,
  exportAll,
  GLOBAL_VALUE_BYTES,
  importAll,
  OversizedData,
  type Side,
  type StringCodec,
} from './data.ts';
import type { SandboxState } from './state.ts';
import { Callback, type Chunk, type ChunkOptions, type Data, type Failure } from './types.ts';
import { type HostFunction, HostObject, type Outcome, Results } from './types.ts';

const BYTES: StringCodec = { encode: (bytes) => bytes, decode: (bytes) => bytes };

export interface LuaChunkOptions extends Omit<ChunkOptions, 'globals'> {
  /** The globals that the chunk may read, by name: data, functions and what `exposeLuaObject` made. */
  readonly globals?: LuaTable;
  /** For a debugger. It is called before the source is compiled. */
  readonly onState?: (state: SandboxState) => void;
}

/**
 * A chunk whose arguments and results are the game's values. One of its functions reaches the game as a function that
 * answers as `pcall` does: `true` and the results, or `false` and a table from `failureToLua`.
 */
export interface LuaChunk extends Chunk<LuaValue, LuaValue> {
  /** As `Callback.release`, for a function that the chunk handed over. */
  release(callback: LuaValue): void;
}

class Exposure {
  constructor(
    readonly object: LuaValue,
    readonly methods: readonly string[],
  ) {}
}

/** A value to give to chunks, through which they can call the named methods of a table or userdata of the game's. */
export function exposeLuaObject(vm: Vm, object: LuaValue, methods: readonly string[]): LuaUserdata {
  for (const name of methods) {
    if (!vm.isFunction(vm.get(object, encodeText(name))))
      throw new Error(`cannot expose '${name}': it is not a method`);
  }
  return vm.newUserdata(new Exposure(object, [...methods]), undefined);
}

/** `{ kind, limit, message, chunk, line }`. */
export function failureToLua(vm: Vm, failure: Failure): LuaTable {
  return newRecord(vm, {
    kind: failure.kind,
    limit: failure.kind === 'limit' ? failure.limit : undefined,
    message: encodeText(failure.message),
    chunk: encodeText(failure.chunk),
    line: failure.line,
  });
}

/** Converts the game's values for one chunk. */
class GameSide implements Side {
  readonly strings = BYTES;
  private readonly outer = new Map<LuaValue, Data>();
  private readonly inner = new Map<unknown, LuaValue>();
  /** True while the globals are copied: a function among them is granted, and anywhere else it is withheld. */
  private granting = false;

  constructor(
    readonly vm: Vm,
    private readonly chunk: SandboxedChunk,
  ) {}

  exportGlobals(globals: LuaTable | undefined): Record<string, Data> {
    const entries: [string, Data][] = [];
    this.granting = true;
    try {
      if (globals) {
        this.vm.forEach(globals, (name, value) => {
          if (typeof name !== 'string') throw new DataError('the name of a global must be a string');
          entries.push([name, new DataCopier(this, GLOBAL_VALUE_BYTES).export(value)]);
        });
      }
    } finally {
      this.granting = false;
    }
    return Object.fromEntries(entries);
  }

  /** A table with a metatable is an object, such as an instance of a class. */
  isData(table: LuaTable): boolean {
    return this.vm.getMetatable(table) === undefined && !this.outer.has(table);
  }

  charge(_bytes: number, total: number): void {
    if (total > this.chunk.limits.data) throw new OversizedData();
  }

  /** What was not exposed or granted becomes nil, so a setter that returns a node gives nothing away. */
  exportReference(value: LuaValue): Data {
    if (this.outer.has(value)) return this.outer.get(value);
    const exposure = this.vm.payloadOf(value);
    if (exposure instanceof Exposure) return this.hostObject(value, exposure);
    if (!this.granting || !this.vm.isFunction(value)) return undefined;
    const granted: HostFunction = (...args) => this.callGame(value, importAll(this, args));
    return granted as unknown as Data;
  }

  importReference(value: unknown): LuaValue {
    if (value instanceof HostObject) return value.target as LuaValue;
    if (this.inner.has(value)) return this.inner.get(value);
    const callback = value as Callback;
    const made = this.vm.newFunction('callback', (...args) => {
      const outcome = this.enter(callback, args);
      return outcome.ok ? [true, ...outcome.values] : [false, failureToLua(this.vm, outcome.failure)];
    });
    this.inner.set(callback, made);
    this.outer.set(made, callback);
    return made;
  }

  release(value: LuaValue): void {
    const callback = this.outer.get(value);
    if (!(callback instanceof Callback)) return;
    callback.release();
    if (this.chunk.holds(callback)) return;
    this.outer.delete(value);
    this.inner.delete(callback);
  }

  enter(callee: string | Callback, args: readonly LuaValue[]): Outcome<LuaValue> {
    const outcome = this.chunk.callWith(callee, () => exportAll(this, args));
    return outcome.ok ? { ok: true, values: importAll(this, outcome.values) } : outcome;
  }

  private callGame(callee: LuaValue, args: LuaValue[]): Results {
    return new Results(exportAll(this, this.vm.call(callee, ...args)));
  }

  private hostObject(handle: LuaValue, { object, methods }: Exposure): HostObject {
    // A method is looked up at each call, so that a live reload reaches a dialog that is open.
    const bind = (name: string): [string, HostFunction] => [
      name,
      (...args) => this.callGame(this.vm.get(object, encodeText(name)), [object, ...importAll(this, args)]),
    ];
    const exposed = new HostObject(object, new Map(methods.map(bind)));
    this.outer.set(handle, exposed).set(object, exposed);
    return exposed;
  }
}

/** `openChunk` for a game's Lua. */
export function openLuaChunk(vm: Vm, source: ByteString | Uint8Array, options: LuaChunkOptions = {}): LuaChunk {
  const chunk = new SandboxedChunk(options, BYTES, options.onState);
  const side = new GameSide(vm, chunk);
  chunk.open(source, () => side.exportGlobals(options.globals));
  return {
    name: chunk.name,
    get closed() {
      return chunk.closed;
    },
    get failure() {
      return chunk.failure;
    },
    call: (name, ...args) => side.enter(name, args),
    release: (callback) => side.release(callback),
    close: () => chunk.close(),
  };
}
