import { isDict, type PlistValue } from '../../core/assets/plist.ts';
import { fromBytes } from '../../vm/strings.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { codec, MISMATCH, writeOne } from '../tolua/codec.ts';
import * as t from '../tolua/types.ts';

function write(value: PlistValue, lua: Binder): LuaValue {
  if (value instanceof Uint8Array) return fromBytes(value);
  if (typeof value !== 'object') return writeOne(t.value, value, lua);
  return isDict(value)
    ? writeOne(t.map(plistTable), value as Record<string, PlistValue>, lua)
    : writeOne(t.list(plistTable), value, lua);
}

/** The content of a plist. Binary data is a string in Lua. */
export const plistTable = codec<PlistValue>(
  'table',
  (value, lua) => (lua.vm.isTable(value) ? (t.value.read(value, lua) as PlistValue) : MISMATCH),
  write,
);
