import { expect, test } from 'vitest';
import { findLayout } from '../../../cli/port/layout/layout.ts';
import { readNativeSources } from '../../../cli/port/sources/read.ts';
import { readFolderSettings } from '../../../host/node/folder-project.ts';
import { folder } from '../../support/files.js';

function layoutOf(files) {
  const root = folder(files);
  return findLayout(root, readFolderSettings(root), false, readNativeSources(root, []).appDelegate);
}

test('the layout follows the AppDelegate, the modules that are required, and Resources', () => {
  const layout = layoutOf({
    'frameworks/Classes/AppDelegate.cpp': `// engine->executeScriptFile("old.lua");\r\nengine->executeString("require 'boot'");`,
    'old.lua': '',
    'scripts/first/boot.lua': 'require "hall.scene" files:addSearchPath("ui")',
    'scripts/game/hall/scene.lua': 'require("debugger")',
    'scripts/unused/other.lua': '',
    'debugger.lua': '',
    'Resources/ui/a.png': '',
  });
  expect(layout).toEqual({
    entry: 'scripts/first/boot.lua',
    include: ['Resources', 'debugger.lua', 'scripts/first', 'scripts/game'],
    searchPaths: ['scripts/first', 'Resources', 'scripts/game', 'Resources/ui'],
  });
});

test('a string takes in what it names at the top, but nothing that may be private', () => {
  const named = ['client.src.', 'version.manifest', 'libs.net.init', 'server/config.lua', 'sign.keystore', 'voices/'];
  const others = ['client/src/a.lua', 'libs/net/socket.cpp', 'src/libs/net/init.lua', 'voices/a.amr', 'notes.txt'];
  const files = Object.fromEntries([named[1], named[3], named[4], ...others].map((path) => [path, '']));
  const layout = layoutOf({ ...files, 'src/main.lua': `return { "${named.join('", "')}" }` });
  expect(layout).toEqual({ entry: 'src/main.lua', include: ['client', 'version.manifest'], searchPaths: [] });
});

test('the plain C API is read as tolua is, from a frameworks folder beside the game too', () => {
  const source = `/* lua_register(L, "removed", l_name); */
    static int l_name(lua_State *L) { lua_pushstring(L, "// no comment"); return 1; }
    static int l_list(lua_State *L) { lua_newtable(L); lua_pushinteger(L, 1); return 1; }
    static int l_ready(lua_State *L)
    { lua_pushboolean(L, 1); return 1; }
    static const luaL_Reg functions[] = { { "list", l_list }, { NULL, NULL } };
    int luaopen_rpc_core(lua_State *L) {
      luaL_register(L, "rpc", functions);
      lua_register(L, "deviceName", l_name);
      lua_pushcfunction(L, l_ready); lua_setglobal(L, "isReady");
      lua_pushstring(L, "cc.Node"); lua_rawget(L, LUA_REGISTRYINDEX); tolua_function(L, "isOnScreen", l_ready);
      return 1;
    }`;
  const root = folder({ 'client/src/main.lua': '', 'frameworks/runtime-src/rpc.c': `\ufeff${source}` });
  const { api } = readNativeSources(`${root}/client`, []);
  const members = [api.member('rpc', 'list'), api.loose.get('deviceName'), api.loose.get('isReady')];
  expect(members.map(({ result }) => result)).toEqual(['table', 'string', 'boolean']);
  expect(api.member('cc.Node', 'isOnScreen')).toMatchObject({ source: '../frameworks/runtime-src/rpc.c:11' });
  expect([api.modules.has('rpc.core'), api.loose.has('removed')]).toEqual([true, false]);
});
