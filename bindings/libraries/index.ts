import { encodeText } from '../../vm/strings.ts';
import type { LuaFunction, LuaTable } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { lfsLibrary } from './lfs.ts';
import { mimeLibrary } from './mime.ts';
import { openSocket } from './socket.ts';

const FOLDER = '../../scripts/libraries/';
const SOURCES = import.meta.glob<string>('../../scripts/libraries/**/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const nameOf = (path: string): string => path.slice(FOLDER.length, -'.lua'.length).replace('/', '.');

/** The modules that `require` finds only when the project has none of the name. */
export const FALLBACK_MODULES: readonly string[] = ['json', 'mime', ...Object.keys(SOURCES).map(nameOf)];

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

function addFallbackLoader(lua: Binder): void {
  const { vm } = lua;
  // Taken now, since a project's own json.lua overwrites the global.
  const json = lua.tableAt('json');
  const find = (name: unknown): LuaFunction | undefined => {
    if (name === 'json') return vm.newFunction(name, () => json);
    if (name === 'mime') return vm.newFunction(name, () => lua.tableOf(mimeLibrary));
    const path = Object.keys(SOURCES).find((each) => nameOf(each) === name);
    return path === undefined ? undefined : vm.load(encodeText(SOURCES[path]), `@${path.slice(FOLDER.length)}`);
  };
  const loaders = lua.tableAt('package.loaders');
  vm.rawSet(loaders, vm.length(loaders) + 1, vm.newFunction('loader', find));
}

/**
 * The libraries that Cocos builds link in.
 * @param time Seconds since the Unix epoch.
 */
export function preloadLibraries(lua: Binder, time: () => number): void {
  preload(lua, ['lfs'], () => lua.tableOf(lfsLibrary));
  preload(lua, ['socket', 'socket.core'], () => openSocket(lua, time));
  addFallbackLoader(lua);
}
