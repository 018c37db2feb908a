// fengari's modules import each other in cycles, which resolve only when they are entered in this order.
import 'fengari/src/defs.js';
import { lua_checkstack, lua_load, lua_pcallk } from 'fengari/src/lapi.js';
import { getfuncname, lua_getlocal, lua_sethook, lua_setlocal, luaG_errormsg } from 'fengari/src/ldebug.js';
import { lua_resume, lua_yield, luaD_callnoyield, luaD_checkstack, luaD_pcall } from 'fengari/src/ldo.js';
import { luaF_getlocalname } from 'fengari/src/lfunc.js';
import { CClosure, LClosure, numerals, TValue, Udata } from 'fengari/src/lobject.js';
import { OpCodesI } from 'fengari/src/lopcodes.js';
import { CIST_LUA, lua_newstate, lua_newthread, lua_State } from 'fengari/src/lstate.js';
import { luaS_hashlongstr, TString } from 'fengari/src/lstring.js';
import { getgeneric, luaH_checkmode, luaH_clear, luaH_getn, luaH_next } from 'fengari/src/ltable.js';
import { luaH_setfrom, luaH_store, Table } from 'fengari/src/ltable.js';
import { luaV_gettable, luaV_lessthan, settable } from 'fengari/src/lvm.js';
import { formatNumber, parseNumber, power } from '../lib/numbers.ts';
import { fromBytes } from '../strings.ts';

export type { Instruction, Proto, StackFunction } from 'fengari/src/lobject.js';
export type { CallInfo, lua_State as Thread, StateMeter } from 'fengari/src/lstate.js';
export type { WeakEntries } from 'fengari/src/ltable.js';

if (!numerals) throw new Error('fengari is not patched: run `npx patch-package`');
numerals.parse = (bytes) => parseNumber(fromBytes(bytes));
numerals.format = formatNumber;
numerals.power = power;

/**
 * fengari's insides. Bundlers read a CommonJS export through a getter at every use, so modules take what they need from
 * this plain object once.
 */
export const fengari = {
  CClosure,
  CIST_LUA,
  LClosure,
  OpCodesI,
  Table,
  TString,
  TValue,
  Udata,
  getfuncname,
  getgeneric,
  lua_State,
  lua_checkstack,
  lua_getlocal,
  lua_load,
  lua_newstate,
  lua_newthread,
  lua_pcallk,
  lua_resume,
  lua_sethook,
  lua_setlocal,
  lua_yield,
  luaD_callnoyield,
  luaD_checkstack,
  luaD_pcall,
  luaF_getlocalname,
  luaG_errormsg,
  luaH_checkmode,
  luaH_clear,
  luaH_getn,
  luaH_next,
  luaH_setfrom,
  luaH_store,
  luaS_hashlongstr,
  luaV_gettable,
  luaV_lessthan,
  settable,
};

export type { CClosure, LClosure, Table, TString, TValue, Udata };

// Statuses of a thread or a protected call.
export const OK = 0;
export const YIELDED = 1;
/** The bit of a hook mask that has the hook, or the meter, called as instructions run. */
export const COUNT_MASK = 8;
/** In place of a number of results. */
export const ALL_RESULTS = -1;
