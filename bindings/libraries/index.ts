import type { LuaTable } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { lfsLibrary } from './lfs.ts';
import { openSocket } from './socket.ts';

/** Lets `require` open a library by any of its names. As a 5.1 C library does, it then makes the first a global. */
function preload(lua: Binder, names: readonly string[], open: () => LuaTable): void {
  const { vm } = lua;
  let library: LuaTable | undefined;
  const loader = vm.newFunction(names[0], () => {
    vm.rawSet(vm.globals, names[0], (library ??= open()));
    return library;
  });
  for (const name of names) vm.rawSet(lua.tableAt('package.preload'), name, loader);
}

/**
 * The C libraries that Cocos builds link in.
 * @param time Seconds since the Unix epoch.
 */
export function preloadLibraries(lua: Binder, time: () => number): void {
  preload(lua, ['lfs'], () => lua.tableOf(lfsLibrary));
  preload(lua, ['socket', 'socket.core'], () => openSocket(lua, time));
}
