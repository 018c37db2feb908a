// The parts of fengari's insides that this project uses, as patches/fengari+0.1.5.patch leaves them.

declare module 'fengari/src/lstring.js' {
  export class TString {
    constructor(L: null, bytes: null, hash: string);
    tsslen(): number;
  }
  /** The content, a byte to a character. */
  export function luaS_hashlongstr(string: TString): string;
}

declare module 'fengari/src/lobject.js' {
  import type { TString } from 'fengari/src/lstring.js';
  import type { lua_State } from 'fengari/src/lstate.js';
  import type { Table } from 'fengari/src/ltable.js';

  export class TValue {
    constructor(type: number, value: unknown);
    type: number;
    value: unknown;
    setfrom(other: TValue): void;
    l_isfalse(): boolean;
  }
  export interface Instruction {
    readonly opcode: number;
    readonly A: number;
    readonly B: number;
    readonly C: number;
    readonly Bx: number;
  }
  export interface Proto {
    readonly k: readonly TValue[];
    readonly p: readonly Proto[];
    readonly code: readonly Instruction[];
    readonly lineinfo: readonly number[];
    /** A closure finds each as it is made: at `idx` among its maker's locals if `instack`, or else among its upvalues. */
    readonly upvalues: { readonly name: TString; readonly instack: boolean | number; readonly idx: number }[];
    readonly numparams: number;
    readonly is_vararg: boolean;
    readonly maxstacksize: number;
    readonly linedefined: number;
    readonly lastlinedefined: number;
    readonly source: TString;
    /** Gives the closure that a call runs in place of one of this function's. */
    successor: ((closure: LClosure) => LClosure) | null;
  }
  export class LClosure {
    readonly id: number;
    readonly p: Proto;
    /** The first is the function's environment. */
    readonly upvals: TValue[];
  }
  /** Takes its arguments from the stack, and returns how many results it left on top. */
  export type StackFunction = (L: lua_State) => number;
  export class CClosure {
    constructor(L: lua_State, body: StackFunction, upvalues: number);
    readonly id: number;
  }
  export class Udata {
    constructor(L: lua_State, size: number, payload: object);
    readonly id: number;
    readonly payload: object | undefined;
    metatable: Table | null;
  }
  export const numerals: {
    parse(bytes: Uint8Array): number | undefined;
    format(number: number): string;
    power(base: number, exponent: number): number;
  };
}

declare module 'fengari/src/ltable.js' {
  import type { TValue } from 'fengari/src/lobject.js';
  import type { lua_State } from 'fengari/src/lstate.js';

  /** Takes every raw access to a weak table. A `key` that is not a slot is as `getgeneric` takes it. */
  export interface WeakEntries {
    get(key: unknown): TValue;
    set(key: unknown, value: TValue): void;
    length(): number;
    /** Overwrites both slots with the next entry, if there is one. `null` is for an unknown key. */
    next(key: TValue, value: TValue): boolean | null;
  }
  export class Table {
    constructor(L: lua_State);
    readonly id: number;
    readonly items: readonly (TValue | undefined)[];
    /** How many of the items are not nil. */
    readonly nitems: number;
    strong: ReadonlyMap<unknown, { readonly value: TValue }>;
    weak: WeakEntries | null;
    metatable: Table | null;
    /** Which metamethods are known to be absent. */
    flags: number;
  }
  /** `key` is the plain value: a string's content, a number, a boolean or an object. */
  export function getgeneric(table: Table, key: unknown): TValue;
  export function luaH_setfrom(L: lua_State, table: Table, key: TValue, value: TValue): void;
  /** With no meter and no look at `__mode`. */
  export function luaH_store(table: Table, plainKey: unknown, key: TValue, value: TValue): void;
  /** Drops the entries that are not in `weak`. */
  export function luaH_clear(table: Table): void;
  /** Calls `setmode` if the table is weak, or should be. */
  export function luaH_checkmode(L: lua_State, table: Table): void;
  export function luaH_getn(table: Table): number;
  /** Replaces the key at a stack index with the next, and puts its value in the slot above. */
  export function luaH_next(L: lua_State, table: Table, keyIndex: number): boolean;
}

declare module 'fengari/src/lstate.js' {
  import type { Instruction, TValue } from 'fengari/src/lobject.js';
  import type { Table } from 'fengari/src/ltable.js';

  export interface CallInfo {
    readonly func: TValue;
    readonly funcOff: number;
    /** Where the function is, while it is suspended in a yield. */
    readonly extra: number;
    readonly previous: CallInfo | null;
    /** The frame that the next call will reuse. */
    next: CallInfo | null;
    readonly depth: number;
    readonly callstatus: number;
    readonly l_base: number;
    readonly l_code: readonly Instruction[];
    readonly l_savedpc: number;
    top: number;
  }
  /** What the patch's metering hunks call. Any method may throw to end the run. */
  export interface StateMeter {
    /** Before each instruction, in a thread whose hook mask has the count bit. */
    step(L: lua_State, instruction: Instruction): void;
    /** Before a call that will be this deep in its thread. */
    enter(depth: number): void;
    /** When a protected call or a resume catches an error or a yield. */
    caught(L: lua_State): void;
    /** Before a table is assigned to. */
    write(table: Table, key: unknown, value: TValue): void;
    /** Before a key is looked up in the next table of an `__index` or `__newindex` chain. */
    lookup(key: TValue): void;
    /** Before a stack grows by this many slots; negative when it shrinks. */
    slots(count: number): void;
    /** Before this many values are copied. */
    copy(count: number): void;
    /** When a loop has passed over this many entries. */
    scan(count: number): void;
    allocate(bytes: number): void;
  }
  export class lua_State {
    readonly id: number;
    readonly l_G: {
      meter: StateMeter | null;
      /** Hears of the `__mode` of a table's metatable. While it is null, no table is weak. */
      setmode: ((table: Table, mode: TValue | null) => void) | null;
      /** Before it calls this function, the interpreter lets go of the values that it last worked on. */
      collectgarbage: unknown;
      atnativeerror: ((L: lua_State) => number) | null;
      readonly mt: (Table | null | undefined)[];
      readonly l_registry: TValue;
    };
    /** Every slot holds a value, also those above `top`. */
    readonly stack: TValue[];
    top: number;
    ci: CallInfo;
    readonly base_ci: CallInfo;
    readonly status: number;
    /** What an error or a yield throws to the innermost protected call. */
    readonly errorJmp: object | null;
    /** The number of calls in progress that a yield cannot cross. */
    readonly nny: number;
    /** The stack index of the message handler, or 0. */
    errfunc: number;
    readonly stack_last: number;
    hookmask: number;
    readonly basehookcount: number;
  }
  export const CIST_LUA: number;
  export function lua_newstate(): lua_State;
  export function lua_newthread(L: lua_State): lua_State;
}

declare module 'fengari/src/ldo.js' {
  import type { lua_State } from 'fengari/src/lstate.js';

  export function luaD_checkstack(L: lua_State, slots: number): void;
  export function luaD_callnoyield(L: lua_State, functionIndex: number, results: number): void;
  export function luaD_pcall<T>(
    L: lua_State,
    body: (L: lua_State, data: T) => void,
    data: T,
    errorIndex: number,
    handlerIndex: number,
  ): number;
  export function lua_resume(L: lua_State, from: lua_State, args: number): number;
  export function lua_yield(L: lua_State, results: number): never;
}

declare module 'fengari/src/lvm.js' {
  import type { TValue } from 'fengari/src/lobject.js';
  import type { lua_State } from 'fengari/src/lstate.js';

  export function luaV_gettable(L: lua_State, object: TValue, key: TValue, resultIndex: number): void;
  export function settable(L: lua_State, object: TValue, key: TValue, value: TValue): void;
  export function luaV_lessthan(L: lua_State, a: TValue, b: TValue): number;
}

declare module 'fengari/src/ldebug.js' {
  import type { CallInfo, lua_State } from 'fengari/src/lstate.js';

  /** Raises the value on top of the stack. */
  export function luaG_errormsg(L: lua_State): never;
  /** How the calling code named the function of a frame; `funcname` is the kind of name. */
  export function getfuncname(L: lua_State, frame: CallInfo): { name: Uint8Array; funcname: Uint8Array } | null;
  /** Pushes the value of the local, if there is one. */
  export function lua_getlocal(L: lua_State, frame: { i_ci: CallInfo }, index: number): Uint8Array | null;
  /** Pops the new value of the local, if there is one. */
  export function lua_setlocal(L: lua_State, frame: { i_ci: CallInfo }, index: number): Uint8Array | null;
  export function lua_sethook(
    L: lua_State,
    hook: ((L: lua_State, record: { event: number; currentline: number }) => void) | null,
    mask: number,
    count: number,
  ): void;
}

declare module 'fengari/src/lfunc.js' {
  import type { Proto } from 'fengari/src/lobject.js';

  export function luaF_getlocalname(proto: Proto, index: number, pc: number): Uint8Array | null;
}

declare module 'fengari/src/lopcodes.js' {
  export const OpCodesI: Readonly<Record<`OP_${string}`, number>>;
}

declare module 'fengari/src/lapi.js' {
  import type { lua_State } from 'fengari/src/lstate.js';

  export function lua_load(
    L: lua_State,
    read: () => Uint8Array | null,
    data: null,
    name: Uint8Array,
    mode: null,
  ): number;
  export function lua_checkstack(L: lua_State, slots: number): boolean;
  export function lua_pcallk(
    L: lua_State,
    args: number,
    results: number,
    handler: number,
    context: number,
    continuation: (L: lua_State, status: number, context: number) => number,
  ): number;
}

declare module 'fengari/src/defs.js' {}

declare module 'fengari-interop' {
  import type { lua_State } from 'fengari/src/lstate.js';

  export function luaopen_js(L: lua_State): number;
}
