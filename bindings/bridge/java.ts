/** Converts values as JNI does, by a method's signature. */

import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';

const TYPE = String.raw`\[*(?:[ZBCSIJFD]|L[^;()]+;)`;
const SIGNATURE = new RegExp(String.raw`^\(((?:${TYPE})*)\)(V|${TYPE})$`);
const STRING = 'Ljava/lang/String;';

export interface JavaSignature {
  readonly args: readonly string[];
  readonly result: string;
}

/** Reads a descriptor such as `(Ljava/lang/String;I)V`. */
export function parseSignature(text: ByteString): JavaSignature | undefined {
  const [, args, result] = SIGNATURE.exec(text) ?? [];
  return result ? { args: args.match(new RegExp(TYPE, 'g')) ?? [], result } : undefined;
}

/** Java gets a function as a number. Here it stays a function, which the handler can call. */
export function toJavaType(lua: Binder, type: string | undefined, value: LuaValue): LuaValue {
  if (type === undefined || lua.vm.isFunction(value)) return value;
  if (type === 'Z') return value !== undefined && value !== false;
  if (type === STRING) return typeof value === 'number' ? lua.formatNumber(value) : value;
  if (type.length > 1) return value;
  const number = typeof value === 'string' ? lua.toNumber(value) : typeof value === 'number' ? value : undefined;
  return type === 'F' || type === 'D' ? (number ?? 0) : Math.trunc(number ?? 0);
}

/** What a script gets of a handler's result. A null string reaches it as an empty one. */
export function javaResult(lua: Binder, type: string, value: LuaValue): LuaValue {
  return type === 'V' ? undefined : toJavaType(lua, type, type === STRING ? (value ?? '') : value);
}
