import type { LuaTable, Vm } from '../vm.ts';
import { FengariState } from './state.ts';
// After the state, which enters fengari's modules in a working order.
import { luaopen_js } from 'fengari-interop';

/** Lets scripts `require "js"`, and so reach all that the page or process can. For trusted scripts only. */
export function openInterop(vm: Vm): void {
  if (!(vm instanceof FengariState)) throw new Error('require "js" needs the fengari runtime');
  const open = vm.newStackFunction('js', (L) => {
    const { atnativeerror } = L.l_G;
    const results = luaopen_js(L);
    // Interop would hand scripts an exception as an object; every other error they see is text.
    L.l_G.atnativeerror = atnativeerror;
    return results;
  });
  const library = vm.get(vm.globals, 'package');
  vm.rawSet(vm.get(library, 'preload') as LuaTable, 'js', open);
  // Interop looks for `pairs` here, and if it found none would open fengari's own base library over ours.
  vm.rawSet(vm.registry, '_LOADED', vm.get(library, 'loaded'));
}
