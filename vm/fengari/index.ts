import { openLibrary } from '../lib/index.ts';
import type { LuaHost, Vm } from '../vm.ts';
import { addStackFunctions } from './base.ts';
import { coroutineLibrary } from './coroutine.ts';
import { debugLibrary } from './debug.ts';
import { FengariState } from './state.ts';

export { reflectOnFengari } from './reflection.ts';

/** A Lua state on fengari, with the whole standard library open. */
export function createFengariVm(host: LuaHost): Vm {
  const state = new FengariState();
  addStackFunctions(state, state.globals);
  openLibrary(state, host, { coroutine: coroutineLibrary(state), debug: debugLibrary(state) });
  return state;
}
