/** The libraries that Cocos builds link in. */

import http from '../../scripts/libraries/socket/http.lua?raw';
import url from '../../scripts/libraries/socket/url.lua?raw';
import ltn12 from '../../scripts/libraries/ltn12.lua?raw';
import type { LuaTable } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { lfsLibrary } from './lfs.ts';
import { mimeLibrary } from './mime.ts';
import { openSocket } from './socket/index.ts';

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

export const content: ExtensionContent = {
  modules: { ltn12, mime: mimeLibrary, 'socket.http': http, 'socket.url': url },
  install(lua, host) {
    preload(lua, ['lfs'], () => lua.tableOf(lfsLibrary));
    preload(lua, ['socket', 'socket.core'], () => openSocket(lua, () => host.time()));
  },
};
