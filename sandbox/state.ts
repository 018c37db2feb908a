import { addStackFunctions } from '../vm/fengari/base.ts';
import { coroutineLibrary } from '../vm/fengari/coroutine.ts';
import { innermostLuaFrame, lineOf } from '../vm/fengari/frames.ts';
import { FengariState } from '../vm/fengari/state.ts';
import { baseLibrary, printLibrary } from '../vm/lib/base.ts';
import { pureLibraries } from '../vm/lib/index.ts';
import { formatNumber } from '../vm/lib/numbers.ts';
import { addFunctions, newRecord } from '../vm/lib/runtime.ts';
import type { ByteString, LuaFunction, LuaTable, LuaThread, LuaValue } from '../vm/vm.ts';
import { Budget } from './budget.ts';
import type { LimitName, Limits } from './limits.ts';

const MAX_MESSAGE = 1000;

export interface StateOptions {
  readonly limits: Limits;
  readonly seed: number;
  readonly print: (bytes: ByteString) => void;
  readonly onExceeded: (limit: LimitName) => void;
}

/** Beyond its stack's memory. Each slot is an object, which the collector may have to copy. */
const THREAD_STEPS = 100;

/** The metered state of one chunk. `globals` is the allow-list, and `environment` holds the chunk's own globals. */
export class SandboxState extends FengariState {
  readonly budget: Budget;
  readonly environment = this.newTable();
  /** The line at which the last error to reach the host was raised. */
  errorLine: number | undefined = undefined;

  constructor({ limits, seed, print, onExceeded }: StateOptions) {
    super();
    // The libraries take the meter as they are made. Making them is not charged to the chunk.
    this.budget = new Budget(this, limits, onExceeded);
    const { globals, environment } = this;
    const libraries: Record<string, LuaTable> = {
      ...pureLibraries(this, seed),
      coroutine: coroutineLibrary(this),
    };
    addStackFunctions(this, globals);
    addFunctions(this, globals, { ...baseLibrary(this), ...printLibrary(this, print) });
    for (const [name, library] of Object.entries(libraries)) {
      this.rawSet(globals, name, library);
      this.setMetatable(library, newRecord(this, { __metatable: false }));
      this.budget.freeze(library);
    }
    this.rawSet(globals, '_G', environment);
    this.rawSet(globals, '_VERSION', 'Lua 5.1');
    this.setMetatable(environment, this.sealedMetatable(globals));
    this.setMetatable('', this.sealedMetatable(libraries.string));
    this.chunkEnvironment = environment;
    this.budget.start();
  }

  override newThread(body: LuaFunction): LuaThread {
    this.budget.work(THREAD_STEPS);
    return super.newThread(body);
  }

  /** A metatable that looks keys up in a table, which the chunk can then reach in no other way. */
  sealedMetatable(index: LuaTable): LuaTable {
    return newRecord(this, { __index: index, __metatable: false });
  }

  /** The line that the chunk has reached. */
  currentLine(): number | undefined {
    const frame = innermostLuaFrame(this.thread) ?? innermostLuaFrame(this.main);
    return frame && lineOf(frame);
  }

  protected override describeStack(): string {
    this.errorLine = this.currentLine();
    return '';
  }

  /** Runs none of the chunk's code, as `__tostring` would. */
  protected override describeError(value: LuaValue): ByteString {
    if (typeof value === 'string') return value.length > MAX_MESSAGE ? value.slice(0, MAX_MESSAGE) + '...' : value;
    return typeof value === 'number' ? formatNumber(value) : `(error object is a ${this.typeOf(value)} value)`;
  }
}
