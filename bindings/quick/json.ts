import { JsonSettings } from '../net/json-settings.ts';
import { newCjson } from '../net/json.ts';
import type { Binder } from '../tolua/binder.ts';

/** quick's `cjson` gives nil and a message for bad input, and reads null as nil unless `decode_lua_nil` says otherwise. */
export function useQuickJson(lua: Binder): void {
  const { vm } = lua;
  const settings = Object.assign(new JsonSettings(), { keepsNull: false });
  const cjson = newCjson(lua, true, settings);
  vm.rawSet(lua.tableAt('package.loaded'), 'cjson', cjson);
}
