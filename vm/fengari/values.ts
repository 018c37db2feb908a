// A LuaValue that is not a primitive is fengari's own object, so only strings need converting.
import type { LuaTable, LuaType, LuaValue } from '../vm.ts';
import { fengari, type Table, type Thread, type TString, type TValue } from './internals.ts';

const { CClosure, LClosure, lua_State, luaD_checkstack, luaS_hashlongstr, Udata } = fengari;
const { Table: TableClass, TString: StringClass, TValue: Slot } = fengari;

// fengari's type tags.
export const NIL = 0;
const BOOLEAN = 1;
export const NUMBER = 3;
export const STRING = 20;
export const TABLE = 5;
const LUA_FUNCTION = 6;
const LIGHT_FUNCTION = 22;
const NATIVE_FUNCTION = 38;
const USERDATA = 7;
const THREAD = 8;

/** Names by the low four bits of a tag. */
const TYPE_NAMES = 'nil boolean userdata number string table function userdata thread'.split(' ') as LuaType[];

export const asTable = (table: LuaTable): Table => table as unknown as Table;
/** One of fengari's objects, as the value that it is. */
export const asValue = <T extends LuaValue = LuaValue>(object: object): T => object as T;

function tagOf(value: unknown): number {
  if (typeof value === 'object') {
    if (value instanceof Udata) return USERDATA;
    if (value instanceof TableClass) return TABLE;
    if (value instanceof LClosure) return LUA_FUNCTION;
    if (value instanceof CClosure) return NATIVE_FUNCTION;
    if (value instanceof lua_State) return THREAD;
  }
  if (typeof value === 'number') return NUMBER;
  if (typeof value === 'string') return STRING;
  if (value === undefined) return NIL;
  if (typeof value === 'boolean') return BOOLEAN;
  // Only fengari-interop makes these.
  if (typeof value === 'function') return LIGHT_FUNCTION;
  throw new TypeError(`${value === null ? 'null' : `a JavaScript ${typeof value}`} is not a Lua value`);
}

/** The type's number, which indexes the metatables that values of a type share. */
export function typeCode(value: LuaValue): number {
  return tagOf(value) & 0x0f;
}

export function typeOf(value: LuaValue): LuaType {
  return TYPE_NAMES[typeCode(value)];
}

export function read(slot: TValue): LuaValue {
  const { type } = slot;
  if (type === STRING) return luaS_hashlongstr(slot.value as TString);
  return type === NIL ? undefined : (slot.value as LuaValue);
}

export function write(slot: TValue, value: LuaValue): void {
  slot.type = tagOf(value);
  slot.value = typeof value === 'string' ? new StringClass(null, null, value) : (value ?? null);
}

export function newSlot(value?: LuaValue): TValue {
  const slot = new Slot(NIL, null);
  write(slot, value);
  return slot;
}

/** The caller sees to it that there is room: a native function starts with 20 free slots. */
export function push(L: Thread, value: LuaValue): void {
  write(L.stack[L.top], value);
  L.top++;
}

export function pushAll(L: Thread, values: readonly LuaValue[]): void {
  luaD_checkstack(L, values.length);
  for (let i = 0; i < values.length; i++) push(L, values[i]);
}

/** The values from a stack index to the top. */
export function readFrom(L: Thread, first: number): LuaValue[] {
  const values: LuaValue[] = [];
  for (let i = first; i < L.top; i++) values.push(read(L.stack[i]));
  return values;
}

/** An argument of the running native function, counting from 1. */
export function argument(L: Thread, position: number): LuaValue {
  const index = L.ci.funcOff + position;
  return index < L.top ? read(L.stack[index]) : undefined;
}

export function argumentCount(L: Thread): number {
  return L.top - L.ci.funcOff - 1;
}
