import { openLibrary } from '../lib/index.ts';
import type { LuaHost, Vm } from '../vm.ts';
import { addStackFunctions } from './base.ts';
import { coroutineLibrary } from './coroutine.ts';
import { debugLibrary } from './debug.ts';
import { FengariState } from './state.ts';
import { setWeakMode } from './weak-tables.ts';

export { reflectOnFengari } from './reflection.ts';

/** A Lua state on fengari, with the whole standard library open. */
export function createFengariVm(host: LuaHost): Vm {
  const state = new FengariState();
  // Only trusted code has weak tables: when their entries go would make a sandboxed chunk's run unpredictable.
  state.main.l_G.setmode = (table, mode) => setWeakMode(state, table, mode);
  addStackFunctions(state, state.globals);
  openLibrary(state, host, { coroutine: coroutineLibrary(state), debug: debugLibrary(state) });
  state.main.l_G.collectgarbage = state.rawGet(state.globals, 'collectgarbage');
  return state;
}
