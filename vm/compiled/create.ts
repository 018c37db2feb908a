import { openLibrary } from '../lib/index.ts';
import type { LuaHost, LuaTable, Vm } from '../vm.ts';
import { addBasics } from './library/base.ts';
import { coroutineLibrary } from './library/coroutine.ts';
import { debugLibrary } from './library/debug.ts';
import { addShortcuts } from './library/shortcuts.ts';
import { createSupport } from './runtime/support.ts';
import { type CompiledOptions, CompiledState, inner } from './state.ts';

/** The debugger and the profiler ask here, so that they need all of the runtime and a bundler keeps it in one file. */
export const isCompiled = (vm: Vm): vm is CompiledState => vm instanceof CompiledState;

/** A Lua state that compiles to JavaScript, with the whole standard library open. It is for trusted code alone. */
export function createCompiledVm(host: LuaHost, options: CompiledOptions = {}): Vm {
  const state = new CompiledState(options);
  const { stack, operations, threads } = state.calls;
  state.support = createSupport(stack, operations, threads, addBasics(state), state.collector);
  openLibrary(state, host, { coroutine: coroutineLibrary(state), debug: debugLibrary(state) });
  addShortcuts(state);
  const { globals, support } = state;
  for (const table of [globals, state.rawGet(globals, 'math'), state.rawGet(globals, 'string')])
    state.forEach(table as LuaTable, (name, value) => (support.library[name as string] = inner(value)));
  return state;
}
