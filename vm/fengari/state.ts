import { LuaError } from '../errors.ts';
import { Collector } from '../lib/collector.ts';
import { formatNumber } from '../lib/numbers.ts';
import { type LuaRuntime, type Meter, metafield } from '../lib/runtime.ts';
import { sourceText } from '../lib/source.ts';
import { messageOf } from '../lib/wording.ts';
import { decodeText, encodeText, toBytes } from '../strings.ts';
import type { ByteString, LuaFunction, LuaTable, LuaThread, LuaType, LuaUserdata, LuaValue } from '../vm.ts';
import type { ErrorHandler, NativeFunction, Resumed } from '../vm.ts';
import { errorPrefix, frameAt, functionOf, innermostLuaFrame, NamedFunction, positionOf, traceback } from './frames.ts';
import { withoutCurrentFrame } from './frames.ts';
import { ALL_RESULTS, fengari, OK, type StackFunction, type Thread, YIELDED } from './internals.ts';
import { callNative, errorValue, raise } from './native.ts';
import { clearUnusedSlots, forEachHeld } from './references.ts';
import { argument, argumentCount, asTable, asValue, newSlot, push, pushAll, read, readFrom } from './values.ts';
import { NIL, typeCode, typeOf, write } from './values.ts';
import { weakStoreOf } from './weak-tables.ts';

const { CClosure, getgeneric, LClosure, luaH_checkmode, Table, Udata } = fengari;
const { lua_checkstack, lua_load, lua_newstate, lua_newthread, lua_resume } = fengari;
const { luaD_callnoyield, luaD_pcall, luaH_getn, luaH_setfrom, luaV_gettable, luaV_lessthan, settable } = fengari;

const REGISTRY_GLOBALS = 2;

export type ThreadStatus = 'running' | 'normal' | 'suspended' | 'dead';

// The operations that run under protection. Each finds its operands from `base` up, and leaves its results there.
function callOperation(L: Thread, base: number): void {
  luaD_callnoyield(L, base, ALL_RESULTS);
}

function getOperation(L: Thread, base: number): void {
  luaV_gettable(L, L.stack[base], L.stack[base + 1], base);
}

function setOperation(L: Thread, base: number): void {
  settable(L, L.stack[base], L.stack[base + 1], L.stack[base + 2]);
}

/** A fengari state with no library open. */
export class FengariState implements LuaRuntime {
  readonly main = lua_newstate();
  /** The thread that is running. */
  thread = this.main;
  /** The frames of the threads that are waiting for this one to yield. */
  outerDepth = 0;
  readonly registry = read(this.main.l_G.l_registry) as LuaTable;
  readonly globals = read(getgeneric(asTable(this.registry), REGISTRY_GLOBALS)) as LuaTable;
  chunkEnvironment = this.globals;
  meter: Meter | undefined = undefined;
  readonly collector = new Collector();

  // Carry operands into fengari's tables, which copy them.
  private readonly key = newSlot();
  private readonly value = newSlot();
  /** Where the error now in flight was raised. */
  private raisedAt = '';
  /** An error that is passing through a native function; its own traceback is the fuller one. */
  private passing: LuaError | undefined = undefined;
  /** That of the innermost protected call, and the error that it has heard. */
  private handler: ErrorHandler | undefined = undefined;
  private handled: LuaError | undefined = undefined;
  private readonly lightAddresses = new WeakMap<object, number>();

  private readonly errorHandler = this.newStackFunction('error handler', (L) => {
    const { passing } = this;
    const isPassing = passing?.traceback && passing.value === argument(L, 1);
    this.raisedAt = isPassing ? passing.traceback : this.describeStack(L);
    if (this.handler) this.handled = this.runHandler(L, this.handler);
    return 1;
  });

  constructor() {
    // For what the interpreter itself throws, such as a JavaScript stack overflow.
    this.main.l_G.atnativeerror = (L) => {
      push(L, errorPrefix(L, 1) + encodeText(messageOf(L.stack[L.top - 1].value)));
      return 1;
    };
    this.collector.events.on('prepare', () => {
      clearUnusedSlots(this.thread);
      write(this.key, undefined);
      write(this.value, undefined);
    });
  }

  typeOf(value: LuaValue): LuaType {
    return typeOf(value);
  }

  isTable(value: LuaValue): value is LuaTable {
    return value instanceof Table;
  }

  isFunction(value: LuaValue): value is LuaFunction {
    return value instanceof LClosure || value instanceof CClosure || typeof value === 'function';
  }

  newTable(): LuaTable {
    return asValue(new Table(this.main));
  }

  rawGet(table: LuaTable, key: LuaValue): LuaValue {
    if (typeof key === 'string') this.meter?.key(key.length);
    return read(getgeneric(asTable(table), key));
  }

  rawSet(table: LuaTable, key: LuaValue, value: LuaValue): void {
    if (key === undefined || Number.isNaN(key)) {
      const message = `table index is ${key === undefined ? 'nil' : 'NaN'}`;
      throw new LuaError(message, message);
    }
    if (typeof key === 'string') this.meter?.key(key.length);
    write(this.key, key);
    write(this.value, value);
    luaH_setfrom(this.thread, asTable(table), this.key, this.value);
    asTable(table).flags = 0;
  }

  get(object: LuaValue, key: LuaValue): LuaValue {
    if (object instanceof Table) {
      const value = this.rawGet(asValue(object), key);
      if (value !== undefined || object.metatable === null) return value;
    }
    return this.protect(getOperation, object, [key])[0];
  }

  set(object: LuaValue, key: LuaValue, value: LuaValue): void {
    if (object instanceof Table && object.metatable === null) this.rawSet(asValue(object), key, value);
    else this.protect(setOperation, object, [key, value]);
  }

  length(table: LuaTable): number {
    return luaH_getn(asTable(table));
  }

  forEach(table: LuaTable, visit: (key: LuaValue, value: LuaValue) => void): void {
    const store = weakStoreOf(asTable(table));
    if (store) return store.forEach(visit);
    const { items, strong } = asTable(table);
    this.meter?.work(items.length / 8 + strong.size / 2);
    for (let i = 0; i < items.length; i++) {
      const slot = items[i];
      if (slot) visit(i, read(slot));
    }
    strong.forEach(({ value }, key) => {
      if (value.type !== NIL) visit(key as LuaValue, read(value));
    });
  }

  getMetatable(value: LuaValue): LuaTable | undefined {
    const hasOwn = value instanceof Udata || value instanceof Table;
    const metatable = hasOwn ? value.metatable : this.main.l_G.mt[typeCode(value)];
    return metatable ? asValue<LuaTable>(metatable) : undefined;
  }

  /** For a value that is neither a table nor a userdata, this sets the metatable of its whole type. */
  setMetatable(value: LuaValue, metatable: LuaTable | undefined): void {
    const table = metatable ? asTable(metatable) : null;
    if (value instanceof Udata || value instanceof Table) value.metatable = table;
    else this.main.l_G.mt[typeCode(value)] = table;
    if (value instanceof Table) luaH_checkmode(this.main, value);
  }

  newFunction(name: string, body: NativeFunction): LuaFunction {
    const run: StackFunction = (L) => {
      if (L !== this.thread) return this.runOn(L, run);
      const count = argumentCount(L);
      try {
        return callNative(L, body);
      } catch (error) {
        return this.raiseThrown(L, name, error, count);
      }
    };
    return asValue(new NamedFunction(this.main, name, run));
  }

  newStackFunction(name: string, body: StackFunction): LuaFunction {
    return asValue(new NamedFunction(this.main, name, this.guard(name, body)));
  }

  /** Makes what `body` throws a Lua error, as `newFunction` does. */
  guard(name: string, body: StackFunction): StackFunction {
    const run: StackFunction = (L) => {
      if (L !== this.thread) return this.runOn(L, run);
      const count = argumentCount(L);
      try {
        return body(L);
      } catch (error) {
        return this.raiseThrown(L, name, error, count);
      }
    };
    return run;
  }

  /** It works on the stack, so that no key is converted. */
  newSearch(first: LuaTable, second: LuaTable): LuaFunction {
    const [own, inherited] = [newSlot(first), newSlot(second)];
    const search: StackFunction = (L) => {
      const [key, result] = [L.stack[L.ci.funcOff + 2], L.top++];
      luaV_gettable(L, own, key, result);
      if (L.stack[result].type === NIL) luaV_gettable(L, inherited, key, result);
      return 1;
    };
    return asValue(new NamedFunction(this.main, '__index', search));
  }

  newUserdata(payload: object, metatable: LuaTable | undefined): LuaUserdata {
    const userdata = new Udata(this.main, 0, payload);
    if (metatable) userdata.metatable = asTable(metatable);
    return asValue(userdata);
  }

  payloadOf(value: LuaValue): object | undefined {
    return value instanceof Udata ? value.payload : undefined;
  }

  load(source: Uint8Array | ByteString, chunkName: ByteString): LuaFunction {
    const pieces = [toBytes(sourceText(source, chunkName))];
    const L = this.thread;
    const top = this.reserve(L, 2);
    const { errfunc } = L;
    L.errfunc = 0;
    const status = lua_load(L, () => pieces.pop() ?? null, null, toBytes(chunkName), null);
    L.errfunc = errfunc;
    const result = read(L.stack[L.top - 1]);
    L.top = top;
    if (status !== OK) throw this.toError(result, '');
    this.setEnvironment(result as LuaFunction, this.chunkEnvironment);
    return result as LuaFunction;
  }

  call(callee: LuaValue, ...args: LuaValue[]): LuaValue[] {
    return this.protect(callOperation, callee, args);
  }

  callWithHandler(callee: LuaValue, args: LuaValue[], handler: ErrorHandler | undefined): LuaValue[] {
    return this.protect(callOperation, callee, args, handler);
  }

  invoke(callee: LuaValue, ...args: LuaValue[]): LuaValue {
    const L = this.thread;
    const base = L.top;
    this.meter?.work(2 + args.length);
    push(L, callee);
    pushAll(L, args);
    luaD_callnoyield(L, base, 1);
    L.top = base;
    return read(L.stack[base]);
  }

  lessThan(a: LuaValue, b: LuaValue): boolean {
    this.meter?.work(typeof a === 'string' ? 2 + a.length / 16 : 1);
    if (typeof a === 'number' && typeof b === 'number') return a < b;
    if (typeof a === 'string' && typeof b === 'string') return a < b;
    return luaV_lessthan(this.thread, newSlot(a), newSlot(b)) === 1;
  }

  newThread(body: LuaFunction): LuaThread {
    const L = this.thread;
    const top = this.reserve(L, 1);
    L.ci.top++;
    const thread = lua_newthread(L);
    L.ci.top--;
    L.top = top;
    push(thread, body);
    return asValue(thread);
  }

  statusOf(thread: Thread): ThreadStatus {
    if (thread === this.thread) return 'running';
    if (thread.status !== OK) return thread.status === YIELDED ? 'suspended' : 'dead';
    if (thread.ci !== thread.base_ci) return 'normal';
    return thread.top > 1 ? 'suspended' : 'dead';
  }

  /** Resumes a coroutine. On failure, `values` is the error alone. */
  tryResume(thread: Thread, args: readonly LuaValue[]): { status: number; values: LuaValue[] } {
    const state = this.statusOf(thread);
    const refusal = state === 'dead' ? 'cannot resume dead coroutine' : 'cannot resume running coroutine';
    if (state !== 'suspended') return { status: -1, values: [refusal] };
    if (!lua_checkstack(thread, args.length + 1)) return { status: -1, values: ['too many arguments to resume'] };
    pushAll(thread, args);
    const from = this.thread;
    const depth = from.ci.depth;
    this.thread = thread;
    this.outerDepth += depth;
    try {
      const status = lua_resume(thread, from, args.length);
      const first = status === OK || status === YIELDED ? thread.ci.funcOff + 1 : thread.top - 1;
      const values = readFrom(thread, first);
      thread.top = first;
      return { status, values };
    } finally {
      this.thread = from;
      this.outerDepth -= depth;
    }
  }

  resume(handle: LuaThread, ...args: LuaValue[]): Resumed {
    const thread = handle as unknown as Thread;
    const { status, values } = this.tryResume(thread, args);
    if (status === OK || status === YIELDED) return { done: status === OK, values };
    throw this.toError(values[0], decodeText(traceback(thread, 0)));
  }

  where(): string | undefined {
    const position = positionOf(innermostLuaFrame(this.thread) ?? innermostLuaFrame(this.main));
    return position && decodeText(position);
  }

  addressOf(value: LuaValue): number {
    if (typeof value !== 'function') return (value as unknown as { id: number }).id;
    if (!this.lightAddresses.has(value)) this.lightAddresses.set(value, new Table(this.main).id);
    return this.lightAddresses.get(value)!;
  }

  forEachReference(holder: LuaValue, visit: (value: LuaValue) => void): void {
    if (holder !== undefined) forEachHeld(holder, visit);
    else for (const root of [this.registry, asValue(this.main), asValue(this.thread)]) visit(root);
  }

  functionAt(level: number): LuaFunction | undefined {
    const frame = frameAt(this.thread, level);
    if (frame) this.meter?.work(level / 4);
    return frame && functionOf(this.thread, frame);
  }

  environmentOf(callee: LuaFunction): LuaTable | undefined {
    return callee instanceof LClosure ? (read(callee.upvals[0]) as LuaTable) : undefined;
  }

  setEnvironment(callee: LuaFunction, environment: LuaTable): boolean {
    if (!(callee instanceof LClosure)) return false;
    // A new slot, because the old one is shared with the functions that inherited it.
    callee.upvals[0] = newSlot(environment);
    return true;
  }

  /** Makes room on the stack without raising, and returns the top. */
  private reserve(L: Thread, slots: number): number {
    if (L.stack_last - L.top <= slots) {
      const frameTop = L.ci.top;
      if (!lua_checkstack(L, slots)) throw new LuaError('stack overflow', errorPrefix(L, 1) + 'stack overflow');
      L.ci.top = frameTop;
    }
    return L.top;
  }

  private protect(
    operation: (L: Thread, base: number) => void,
    first: LuaValue,
    rest: LuaValue[],
    handler?: ErrorHandler,
  ): LuaValue[] {
    const L = this.thread;
    const top = this.reserve(L, rest.length + 8);
    const base = top + 1;
    const { stack } = L;
    this.meter?.work(16);
    write(stack[top], this.errorHandler);
    write(stack[base], first);
    for (let i = 0; i < rest.length; i++) write(stack[base + 1 + i], rest[i]);
    L.top = base + 1 + rest.length;
    const outerHandler = this.handler;
    this.handler = handler;
    const status = luaD_pcall(L, operation, base, base, top);
    this.handler = outerHandler;
    const results = readFrom(L, base);
    L.top = top;
    if (status === OK) return results;
    const { raisedAt, handled } = this;
    [this.raisedAt, this.handled] = ['', undefined];
    if (handled) throw handled;
    // fengari leaves no error value when even its handler for JavaScript exceptions ran out of stack.
    throw this.toError(status < 0 ? 'stack overflow' : results[0], raisedAt);
  }

  private runHandler(L: Thread, handler: ErrorHandler): LuaError {
    // If it fails, that error must not come back to it.
    this.handler = undefined;
    const error = this.toError(argument(L, 1), this.raisedAt);
    withoutCurrentFrame(L, () => handler(error));
    return error;
  }

  /** fengari-interop calls back on the main thread, whichever thread called out. */
  private runOn(L: Thread, body: StackFunction): number {
    const { thread } = this;
    this.thread = L;
    try {
      return body(L);
    } finally {
      this.thread = thread;
    }
  }

  private raiseThrown(L: Thread, name: string, error: unknown, count: number): never {
    if (error === L.errorJmp) throw error;
    this.passing = error instanceof LuaError ? error : undefined;
    try {
      return raise(L, errorValue(L, name, error, count));
    } finally {
      this.passing = undefined;
    }
  }

  private toError(value: LuaValue, trace: string): LuaError {
    return new LuaError(decodeText(this.describeError(value)), value, trace);
  }

  /** The `traceback` of an error that is being raised. */
  protected describeStack(L: Thread): string {
    return decodeText(traceback(L, 1));
  }

  /** The `message` of an error. */
  protected describeError(value: LuaValue): ByteString {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return formatNumber(value);
    const plain = `(error object is a ${typeOf(value)} value)`;
    const handler = metafield(this, value, '__tostring');
    if (handler === undefined) return plain;
    // Not through `protect`, which would describe an error of the handler's in turn, without end.
    const L = this.thread;
    const top = this.reserve(L, 2);
    pushAll(L, [handler, value]);
    const status = luaD_pcall(L, callOperation, top, top, 0);
    const [text] = readFrom(L, top);
    L.top = top;
    return status === OK && typeof text === 'string' ? text : plain;
  }
}
