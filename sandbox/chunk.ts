import { LuaError } from '../vm/errors.ts';
import { shortSource } from '../vm/lib/source.ts';
import { decodeText, encodeText } from '../vm/strings.ts';
import type { ByteString, LuaValue } from '../vm/vm.ts';
import { Termination } from './budget.ts';
import { DataError, exportAll, importAll, OversizedData, type StringCodec } from './data.ts';
import { describeExcess, type LimitName, type Limits, resolveLimits } from './limits.ts';
import { Membrane } from './membrane.ts';
import { SandboxState } from './state.ts';
import { Callback, type Chunk, type ChunkOptions, type Failure, type Outcome } from './types.ts';

/** Compiling has its own allowance of steps, this many for each byte that the source may have. */
const COMPILE_STEPS_PER_BYTE = 4;

export class SandboxedChunk implements Chunk {
  readonly name: string;
  readonly limits: Limits;
  failure: Failure | undefined = undefined;
  closed = false;

  private readonly onFailure: ChunkOptions['onFailure'];
  /** The way to the state, which is dropped on closing. */
  private membrane: Membrane | undefined;
  /** Entries in progress. Those that the host makes from inside one share its budget. */
  private entries = 0;

  constructor(
    options: Omit<ChunkOptions, 'globals'>,
    private readonly strings: StringCodec,
    onState?: (state: SandboxState) => void,
  ) {
    this.name = options.name ?? 'chunk';
    this.limits = resolveLimits(options.limits);
    this.onFailure = options.onFailure;
    const { print, seed = Math.random() } = options;
    const state = new SandboxState({
      limits: this.limits,
      seed,
      print: (bytes) => this.membrane!.print(bytes, print),
      onExceeded: this.exceeded.bind(this),
    });
    onState?.(state);
    this.membrane = new Membrane(state, {
      strings,
      dataLimit: this.limits.data,
      isClosed: () => this.closed,
      newCallback: this.newCallback.bind(this),
    });
  }

  /** Compiles the source and runs its top level. `globals` is read inside the entry, so bad data is a failure. */
  open(source: Uint8Array | string, globals: () => Readonly<Record<string, unknown>>): void {
    this.enter((membrane) => {
      const { vm } = membrane;
      const main = this.compile(vm, source);
      const importGlobals = (): void => {
        for (const [name, value] of Object.entries(globals())) {
          vm.rawSet(vm.globals, this.strings.encode(name), membrane.importGlobal(name, value));
        }
      };
      vm.budget.waive(importGlobals, () => membrane.roots());
      vm.budget.beginEntry();
      vm.call(main);
      return [];
    });
  }

  call(name: string, ...args: unknown[]): Outcome {
    return this.callWith(name, () => args);
  }

  /** Calls a global function or a callback. `args` is read inside the entry. */
  callWith(which: string | Callback, args: () => readonly unknown[]): Outcome {
    if (typeof which !== 'string' && !this.closed && !this.holds(which))
      return this.refusal('the callback was released');
    return this.enter((membrane) => {
      const { vm } = membrane;
      if (typeof which !== 'string') return vm.call(membrane.functionOf(which), ...importAll(membrane, args()));
      const callee = vm.rawGet(vm.environment, encodeText(which));
      if (!vm.isFunction(callee)) throw this.fail(`the chunk defines no function '${which}'`);
      return vm.call(callee, ...importAll(membrane, args()));
    });
  }

  /** Whether a callback is alive. */
  holds(callback: Callback): boolean {
    return this.membrane?.functionOf(callback) !== undefined;
  }

  close(): void {
    this.closed = true;
    if (this.entries === 0) this.membrane = undefined;
  }

  private newCallback(): Callback {
    const callback: Callback = new Callback(
      (...args) => this.callWith(callback, () => args),
      () => this.membrane?.release(callback),
    );
    return callback;
  }

  private get chunkName(): ByteString {
    return '@' + encodeText(this.name);
  }

  private compile(vm: SandboxState, source: Uint8Array | string): LuaValue {
    const tooLong = (text: { length: number }): boolean => text.length > this.limits.source;
    const bytes = typeof source === 'string' && !tooLong(source) ? this.strings.encode(source) : source;
    if (tooLong(bytes)) vm.budget.exceed('source');
    vm.budget.beginEntry(this.limits.source * COMPILE_STEPS_PER_BYTE + this.limits.steps);
    try {
      return vm.load(bytes, this.chunkName);
    } catch (error) {
      throw error instanceof LuaError ? this.failWith('syntax', error.message, undefined) : error;
    }
  }

  private enter(body: (membrane: Membrane) => LuaValue[]): Outcome {
    const { membrane } = this;
    if (this.closed || !membrane) return this.refusal('the chunk is closed');
    if (this.entries++ === 0) membrane.vm.budget.beginEntry();
    try {
      const values = exportAll(membrane, body(membrane));
      if (this.entries === 1) membrane.vm.budget.endEntry(() => membrane.roots());
      return { ok: true, values };
    } catch (error) {
      if (error instanceof LuaError) this.failWith('runtime', error.message, membrane.vm.errorLine);
      else if (error instanceof OversizedData) this.exceeded('data');
      else if (error instanceof DataError) this.fail(error.message);
      else if (!(error instanceof Termination)) this.fail(`internal error: ${String(error)}`);
      return { ok: false, failure: this.failure! };
    } finally {
      if (--this.entries === 0 && this.closed) {
        this.membrane = undefined;
        if (this.failure) this.onFailure?.(this.failure);
      }
    }
  }

  /** Answers a call that is no fault of the chunk's. */
  private refusal(reason: string): Outcome {
    const message = `${this.name}: ${reason}`;
    return { ok: false, failure: this.failure ?? { kind: 'closed', message, chunk: this.name, line: undefined } };
  }

  private exceeded(limit: LimitName): void {
    const line = this.membrane?.vm.currentLine();
    const message = `${this.name}${line === undefined ? '' : `:${line}`}: ${describeExcess(limit, this.limits)}`;
    this.record({ kind: 'limit', limit, message, chunk: this.name, line });
  }

  /** Fails for a reason that has no line. */
  private fail(reason: string): Termination {
    return this.record({ kind: 'runtime', message: `${this.name}: ${reason}`, chunk: this.name, line: undefined });
  }

  /** Fails with one of Lua's messages, whose own line is the one that `error(message, level)` meant. */
  private failWith(kind: 'syntax' | 'runtime', message: string, raisedAt: number | undefined): Termination {
    const prefix = decodeText(shortSource(this.chunkName)) + ':';
    const stated = message.startsWith(prefix) ? /^(\d{1,9}):/.exec(message.slice(prefix.length)) : null;
    return this.record({ kind, message, chunk: this.name, line: stated ? Number(stated[1]) : raisedAt });
  }

  /** Keeps the first failure, and halts whatever of the chunk is still running. */
  private record(failure: Failure): Termination {
    this.failure ??= failure;
    this.closed = true;
    return this.membrane!.vm.budget.halt();
  }
}
