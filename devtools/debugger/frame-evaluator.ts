import type { Binder } from '../../bindings/tolua/binder.ts';
import { messageOf } from '../../core/errors.ts';
import type { DebugFrame, DebugTarget } from '../../vm/debug.ts';
import { newRecord } from '../../vm/lib/runtime.ts';
import { decodeText, encodeText } from '../../vm/strings.ts';
import type { LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { previewOf } from './preview.ts';

const MAX_SECONDS = 3;
const CHUNK_NAME = '=debugger';

/** Where names are looked up: in a frame, or with none among a state's globals. */
export type Context = DebugFrame | Pick<DebugFrame, 'target'>;

/** A table whose fields are a frame's locals, then its upvalues, and then its globals. */
function environmentOf(frame: DebugFrame): LuaTable {
  const { environment, target } = frame;
  const { vm } = target;
  const variables = new Map([...frame.upvalues(), ...frame.locals()].map((each) => [each.name as LuaValue, each]));
  const proxy = vm.newTable();
  const __index = vm.newFunction('__index', (_, key) =>
    variables.has(key) ? variables.get(key)?.get() : vm.get(environment, key),
  );
  const __newindex = vm.newFunction('__newindex', (_, key, value) => {
    if (variables.has(key)) variables.get(key)?.set(value);
    else vm.set(environment, key, value);
    return [];
  });
  vm.setMetatable(proxy, newRecord(vm, { __index, __newindex }));
  return proxy;
}

/** Runs the Lua of the console, watches and conditions. Its methods throw the Lua error. */
export class FrameEvaluator {
  /** Set while the debugger's own Lua runs, in which the game does not stop. */
  private deadline: number | undefined = undefined;

  constructor(private readonly lua: Binder) {}

  get isRunning(): boolean {
    return this.deadline !== undefined;
  }

  /** Throws in Lua that has run for too long. */
  checkTime(): void {
    if (performance.now() > (this.deadline ?? Infinity)) throw new Error(`stopped after ${MAX_SECONDS} seconds`);
  }

  expression(source: string, context: Context): LuaValue[] {
    return this.evaluate([`return ${source}`], context);
  }

  expressionOrStatements(source: string, context: Context): LuaValue[] {
    return this.evaluate([`return ${source}`, source], context);
  }

  /** An expression's value or its error, for a log point. */
  text(source: string, frame: DebugFrame): string {
    try {
      const show = (value: LuaValue): string =>
        typeof value === 'string' ? decodeText(value) : previewOf(this.lua, frame.target, value);
      return this.expression(source, frame).map(show).join(', ');
    } catch (error) {
      return `<${messageOf(error)}>`;
    }
  }

  /** Does any work that may run Lua. */
  run<T>(target: DebugTarget, work: () => T): T {
    const { deadline } = this;
    this.deadline ??= performance.now() + 1000 * MAX_SECONDS;
    try {
      return target.unmetered(work);
    } finally {
      this.deadline = deadline;
    }
  }

  /** @param forms The first that compiles is run. */
  private evaluate(forms: readonly string[], context: Context): LuaValue[] {
    const { vm } = context.target;
    const compile = ([form, ...others]: readonly string[]): LuaFunction => {
      try {
        return vm.load(encodeText(form), CHUNK_NAME);
      } catch (error) {
        if (others.length === 0) throw error;
        return compile(others);
      }
    };
    return this.run(context.target, () => {
      const chunk = compile(forms);
      if (!('source' in context)) return vm.call(chunk);
      vm.setEnvironment(chunk, environmentOf(context));
      return vm.call(chunk, ...(context.varargs() ?? []));
    });
  }
}
