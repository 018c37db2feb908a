import { LuaError } from '../errors.ts';
import type { Inliner } from '../inliner.ts';
import type { LuaRuntime } from '../lib/runtime.ts';
import { shortSource, sourceText } from '../lib/source.ts';
import { decodeText } from '../strings.ts';
import { LuaSyntaxError } from '../syntax/error.ts';
import type {
  ByteString,
  ErrorHandler,
  LuaFunction,
  LuaTable,
  LuaThread,
  LuaType,
  LuaUserdata,
  LuaValue,
  NativeFunction,
  Resumed,
} from '../vm.ts';
import { Calls } from './calls.ts';
import { Chunk } from './chunk.ts';
import type { sourceMapComment } from './codegen/source-map.ts';
import type { Instrument } from './codegen/writer.ts';
import { CompiledInliner } from './inliner.ts';
import { forEachHeld } from './references.ts';
import { Coroutine } from './runtime/coroutine.ts';
import { resetCache } from './runtime/inline-caches.ts';
import { Thrown } from './runtime/operations.ts';
import { frameAt, positionOf } from './runtime/stack.ts';
import type { Support } from './runtime/support.ts';
import { define, lengthOf, newTable, rawGet } from './runtime/table.ts';
import { latest } from './runtime/threads.ts';
import { TableIterator } from './runtime/traversal.ts';
import {
  type Closure,
  first,
  type Fn,
  isArray,
  isTable,
  type Results,
  NewUserdata,
  type Table,
  typeOf,
  type Userdata,
  type Value,
} from './runtime/values.ts';
import { setEnvironment } from './upvalues.ts';

// The interface's opaque values are the runtime's own.
export const inner = <T extends Value = Value>(value: LuaValue): T => value as T;
export const outer = <T extends LuaValue = LuaValue>(value: Value): T => value as T;

/** A list that its receiver may change. */
const listOf = (results: Results): LuaValue[] => (isArray(results) ? results.slice() : [results]) as LuaValue[];

export interface CompiledOptions {
  /** Lets a browser's developer tools show, break and step in the Lua. It slows loading, and most pages never need it. */
  readonly sourceMap?: typeof sourceMapComment;
  /** Whether a function's first few calls are interpreted, which is quicker than to compile it. They are by default. */
  readonly interprets?: boolean;
  /** Told, once each, of what a script asks for that this runtime does not do. */
  readonly warn?: (message: string) => void;
}

/** The closure that a function now runs, if it is a Lua function. */
export function closureOf(value: LuaValue): Closure | undefined {
  const closure = typeof value === 'function' ? (value as Fn).Δlua : undefined;
  return closure && latest(closure);
}

/** A state that compiles Lua to JavaScript, with no library open. */
export class CompiledState implements LuaRuntime {
  readonly calls = new Calls();
  readonly operations = this.calls.operations;
  readonly meter = undefined;
  readonly collector = this.calls.collector;
  readonly inliner: Inliner = new CompiledInliner(this);
  private lastAddress = 0;
  readonly globals = this.newTable();
  chunkEnvironment = this.globals;
  /** Set once, with the basic library. */
  support!: Support;
  /** A debugger sets it. */
  instrument: ((chunk: Chunk) => Instrument) | undefined = undefined;
  private readonly addresses = new WeakMap<object, number>();

  constructor(readonly options: CompiledOptions) {}

  typeOf(value: LuaValue): LuaType {
    return typeOf(inner(value));
  }

  isTable(value: LuaValue): value is LuaTable {
    return isTable(inner(value));
  }

  isFunction(value: LuaValue): value is LuaFunction {
    return typeof value === 'function';
  }

  newTable(): LuaTable {
    return this.made(newTable());
  }

  rawGet(table: LuaTable, key: LuaValue): LuaValue {
    return outer(rawGet(inner(table), inner(key)));
  }

  rawSet(table: LuaTable, key: LuaValue, value: LuaValue): void {
    if (key === undefined || Number.isNaN(key)) {
      const message = `table index is ${key === undefined ? 'nil' : 'NaN'}`;
      throw new LuaError(message, message);
    }
    this.operations.watcher?.writing(inner(table), inner(key));
    if (typeof key === 'string' && typeof value === 'function' && key !== '__mode')
      define(inner(table), key, inner(value));
    else this.operations.store(inner(table), inner(key), inner(value));
  }

  get(object: LuaValue, key: LuaValue): LuaValue {
    const target = inner(object);
    const own = isTable(target) ? rawGet(target, inner(key)) : undefined;
    if (own !== undefined || (isTable(target) && target.Δmeta === undefined)) return outer(own);
    return outer(this.calls.protect(() => this.operations.index(target, inner(key), this.calls.stack.top, 0)));
  }

  set(object: LuaValue, key: LuaValue, value: LuaValue): void {
    this.calls.protect(() => this.operations.assign(inner(object), inner(key), inner(value), this.calls.stack.top, 0));
  }

  length(table: LuaTable): number {
    return lengthOf(inner<Table>(table).Δitems, inner(table));
  }

  forEach(table: LuaTable, visit: (key: LuaValue, value: LuaValue) => void): void {
    for (const iterator = new TableIterator(inner(table)); iterator.step();)
      visit(outer(iterator.key), outer(iterator.value));
  }

  getMetatable(value: LuaValue): LuaTable | undefined {
    this.operations.weakTables.inspected = inner(value);
    return outer(this.operations.metatableOf(inner(value)));
  }

  /** For a value that is neither a table, a userdata nor a thread, this sets the metatable of its whole type. */
  setMetatable(value: LuaValue, metatable: LuaTable | undefined): void {
    const target = inner(value);
    const { operations } = this;
    if (typeof target !== 'object') {
      operations.typeMetatables[typeOf(target)] = inner(metatable);
      return;
    }
    operations.watcher?.settingMetatable(target);
    if (isTable(target)) {
      if (target.Δmeta !== inner(metatable)) target.Δwatch?.settingMetatable();
      target.Δmeta = inner(metatable);
      operations.weakTables.metatableChanged(target);
    } else {
      resetCache(target);
      target.Δtype = inner(metatable);
    }
  }

  /** Lua calls `body` itself, with nothing between. */
  newFunction(name: string, body: NativeFunction): LuaFunction {
    const callee = ((body as Fn).Δname === undefined ? body : (...args: LuaValue[]) => body(...args)) as Fn;
    callee.Δname = name;
    callee.Δcode = callee;
    return this.made(callee);
  }

  newSearch(first: LuaTable, second: LuaTable): LuaFunction {
    const { operations, calls } = this;
    const find = (table: LuaTable, key: Value): Value => operations.index(inner(table), key, calls.stack.top, 0);
    const search: Fn = (_, key) => find(first, key) ?? find(second, key);
    search.Δfirst = inner(first);
    search.Δsecond = inner(second);
    return this.made(search);
  }

  newUserdata(payload: object, metatable: LuaTable | undefined): LuaUserdata {
    return this.made(new NewUserdata(inner(metatable), payload));
  }

  payloadOf(value: LuaValue): object | undefined {
    return inner<Userdata | undefined>(value)?.Δpayload;
  }

  load(source: Uint8Array | ByteString, chunkName: ByteString): LuaFunction {
    const text = sourceText(source, chunkName);
    const { interprets = true } = this.options;
    // A chunk that is named by its own text is no file, and is often one of very many.
    const sourceMap = chunkName === source || this.instrument ? undefined : this.options.sourceMap;
    const mode = sourceMap ? 'mapped' : interprets && !this.instrument ? 'tiered' : 'compiled';
    try {
      const chunk = new Chunk(text, chunkName, this.support, mode, sourceMap);
      chunk.instrument = this.instrument?.(chunk);
      return this.made(chunk.main(inner(this.chunkEnvironment)));
    } catch (error) {
      if (!(error instanceof LuaSyntaxError)) throw error;
      const message = `${shortSource(chunkName)}:${error.line}: ${error.reason}`;
      throw new LuaError(decodeText(message), message);
    }
  }

  call(callee: LuaValue, ...args: LuaValue[]): LuaValue[] {
    return this.callWithHandler(callee, args, undefined);
  }

  callWithHandler(callee: LuaValue, args: LuaValue[], handler: ErrorHandler | undefined): LuaValue[] {
    return listOf(this.calls.invokeProtected(inner(callee), args as Value[], handler));
  }

  invoke(callee: LuaValue, ...args: LuaValue[]): LuaValue {
    return outer(first(this.calls.invoke(inner(callee), args as Value[])));
  }

  lessThan(a: LuaValue, b: LuaValue): boolean {
    if (typeof a === 'number' && typeof b === 'number') return a < b;
    return this.operations.less(false, inner(a), inner(b), this.calls.stack.top, 0) as boolean;
  }

  newThread(body: LuaFunction): LuaThread {
    return this.made(new Coroutine(inner(body)).handle);
  }

  resume(thread: LuaThread, ...args: LuaValue[]): Resumed {
    const { calls } = this;
    const coroutine = inner<Userdata>(thread).Δcoroutine as Coroutine;
    const outcome = calls.resume(coroutine, args as Value[]);
    if (!(outcome instanceof Thrown)) return { done: coroutine.status === 'dead', values: listOf(outcome) };
    throw calls.toError(outcome.value, decodeText(calls.errors.traceback(calls.threads.framesOf(coroutine), 0)));
  }

  where(): string | undefined {
    const { threads } = this.calls;
    for (const frames of [threads.current, threads.main].map((thread) => threads.framesOf(thread))) {
      for (let level = 0; level < frames.top - frames.base; level++) {
        const position = positionOf(frameAt(frames, level));
        if (position !== undefined) return decodeText(position);
      }
    }
    return undefined;
  }

  addressOf(value: LuaValue): number {
    if (!this.addresses.has(value as object)) this.addresses.set(value as object, ++this.lastAddress);
    return this.addresses.get(value as object) as number;
  }

  forEachReference(holder: LuaValue, visit: (value: LuaValue) => void): void {
    forEachHeld(this.calls, inner(holder), visit as (value: Value) => void);
  }

  functionAt(level: number): LuaFunction | undefined {
    return outer(frameAt(this.calls.stack, level)?.callee);
  }

  environmentOf(callee: LuaFunction): LuaTable | undefined {
    return outer(closureOf(callee)?.env);
  }

  setEnvironment(callee: LuaFunction, environment: LuaTable): boolean {
    const closure = closureOf(callee);
    // A later reload starts again from the closure that was first made.
    if (closure)
      for (const each of [closure, inner<Fn>(callee).Δlua as Closure]) setEnvironment(each, inner(environment));
    return closure !== undefined;
  }

  private made<T extends LuaValue>(value: Table | Userdata | Fn): T {
    this.operations.watcher?.made(value);
    return outer(value);
  }
}
