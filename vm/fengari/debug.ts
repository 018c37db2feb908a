import { ArgumentError } from '../errors.ts';
import { Arguments } from '../lib/arguments.ts';
import { debugValueFunctions } from '../lib/debug.ts';
import { addFunctions, type Library, newRecord } from '../lib/runtime.ts';
import { shortSource } from '../lib/source.ts';
import { fromBytes } from '../strings.ts';
import type { LuaFunction, LuaTable, LuaUserdata, LuaValue, NativeFunction } from '../vm.ts';
import { calledAs, chunkNameOf, frameAt, functionOf, lineOf, traceback } from './frames.ts';
import { type CallInfo, COUNT_MASK, fengari, type LClosure, type Thread, type TValue } from './internals.ts';
import type { FengariState } from './state.ts';
import { push, read, write } from './values.ts';

const { LClosure: LuaClosure, lua_getlocal, lua_sethook, lua_setlocal, lua_State } = fengari;
const { luaD_checkstack, luaF_getlocalname, luaS_hashlongstr } = fengari;

/** By fengari's number for each; the last is a tail call. */
const HOOK_EVENTS = ['call', 'return', 'line', 'count', 'call'];
/** The letter of each of the first three bits of a hook mask. */
const HOOK_LETTERS = ['c', 'r', 'l'];

/** A function whose first argument may be a thread. `skipped` is 1 if it was, for the positions in errors. */
function onThread(
  state: FengariState,
  body: (thread: Thread, args: LuaValue[], skipped: number) => ReturnType<NativeFunction>,
): NativeFunction {
  return (...args) => (args[0] instanceof lua_State ? body(args[0], args.slice(1), 1) : body(state.thread, args, 0));
}

/** What `getinfo` gives for each of its letters. */
type InfoGroups = Record<string, (() => Record<string, LuaValue>) | undefined>;

function describeFunction(
  state: FengariState,
  callee: LuaFunction,
  thread: Thread,
  frame: CallInfo | undefined,
): InfoGroups {
  const proto = callee instanceof LuaClosure ? callee.p : undefined;
  const source = proto ? chunkNameOf(proto) : '=[C]';
  return {
    S: () => ({
      source,
      short_src: shortSource(source),
      what: proto ? (proto.linedefined === 0 ? 'main' : 'Lua') : 'C',
      linedefined: proto?.linedefined ?? -1,
      lastlinedefined: proto?.lastlinedefined ?? -1,
    }),
    l: () => ({ currentline: frame ? lineOf(frame) : -1 }),
    u: () => ({
      nups: proto ? proto.upvalues.length - 1 : 0,
      nparams: proto?.numparams ?? 0,
      isvararg: proto?.is_vararg ?? true,
    }),
    n() {
      const called = frame && calledAs(thread, frame);
      return { name: called?.name, namewhat: called?.kind ?? '' };
    },
    f: () => ({ func: callee }),
    L() {
      const activelines = proto && state.newTable();
      for (const line of proto?.lineinfo ?? []) state.rawSet(activelines!, line, true);
      return { activelines };
    },
  };
}

function frameFunctions(state: FengariState, check: Arguments): Library {
  function checkFrame(thread: Thread, level: LuaValue, position: number): CallInfo {
    const frame = frameAt(thread, check.integer(level, position));
    if (!frame) throw new ArgumentError(position, 'level out of range');
    return frame;
  }

  /** Runs one of fengari's stack calls with a spare slot, and then restores the thread. */
  function withSlot<T>(thread: Thread, body: () => T): T {
    const { top, ci } = thread;
    luaD_checkstack(thread, 1);
    const frameTop = ci.top;
    ci.top = Math.max(frameTop, top + 1);
    const result = body();
    ci.top = frameTop;
    thread.top = top;
    return result;
  }

  return {
    traceback: onThread(state, (thread, args, skipped) => {
      const message = check.toText(args[0]);
      if (message === undefined && args.length > 0) return args[0];
      const level = check.integer(args[1], skipped + 2, thread === state.thread ? 1 : 0);
      return (message === undefined ? '' : message + '\n') + traceback(thread, level);
    }),
    getinfo: onThread(state, (thread, [subject, what], skipped) => {
      const level = check.toNumber(subject);
      if (level === undefined && !state.isFunction(subject)) {
        throw new ArgumentError(skipped + 1, 'function or level expected');
      }
      const frame = level === undefined ? undefined : frameAt(thread, Math.trunc(level));
      const callee = frame ? functionOf(thread, frame) : subject;
      if (!state.isFunction(callee)) return undefined;
      const groups = describeFunction(state, callee, thread, frame);
      const fields = {};
      for (const letter of check.string(what, skipped + 2, 'flnSu')) {
        const group = groups[letter];
        if (!group) throw new ArgumentError(skipped + 2, 'invalid option');
        Object.assign(fields, group());
      }
      return newRecord(state, fields);
    }),
    getlocal: onThread(state, (thread, [subject, position], skipped) => {
      const index = check.integer(position, skipped + 2);
      if (state.isFunction(subject)) {
        const name = subject instanceof LuaClosure ? luaF_getlocalname(subject.p, index, 0) : null;
        return name ? fromBytes(name) : undefined;
      }
      const frame = checkFrame(thread, subject, skipped + 1);
      return withSlot(thread, () => {
        const name = lua_getlocal(thread, { i_ci: frame }, index);
        return name ? [fromBytes(name), read(thread.stack[thread.top - 1])] : undefined;
      });
    }),
    setlocal: onThread(state, (thread, [level, position, value], skipped) => {
      const frame = checkFrame(thread, level, skipped + 1);
      const index = check.integer(position, skipped + 2);
      return withSlot(thread, () => {
        push(thread, value);
        const name = lua_setlocal(thread, { i_ci: frame }, index);
        return name ? fromBytes(name) : undefined;
      });
    }),
  };
}

/** Scripts count upvalues from 1, which passes over the environment in slot 0. */
function upvalueFunctions(state: FengariState, check: Arguments): Library {
  const identities = new WeakMap<TValue, LuaUserdata>();

  function find(callee: LuaValue, which: LuaValue, position: number): [LClosure, number] | undefined {
    check.function(callee, position);
    const index = check.integer(which, position + 1);
    return callee instanceof LuaClosure && index >= 1 && index < callee.upvals.length ? [callee, index] : undefined;
  }

  function demand(callee: LuaValue, which: LuaValue, position: number): [LClosure, number] {
    const found = find(callee, which, position);
    if (!found) throw new ArgumentError(position + 1, 'index out of range');
    return found;
  }

  return {
    getupvalue(callee, which) {
      const found = find(callee, which, 1);
      if (!found) return [];
      const [closure, index] = found;
      return [luaS_hashlongstr(closure.p.upvalues[index].name), read(closure.upvals[index])];
    },
    setupvalue(callee, which, value) {
      const found = find(callee, which, 1);
      if (!found) return [];
      const [closure, index] = found;
      write(closure.upvals[index], value);
      return luaS_hashlongstr(closure.p.upvalues[index].name);
    },
    upvalueid(callee, which) {
      const [closure, index] = demand(callee, which, 1);
      const slot = closure.upvals[index];
      if (!identities.has(slot)) identities.set(slot, state.newUserdata({}, undefined));
      return identities.get(slot);
    },
    upvaluejoin(callee, which, other, otherWhich) {
      const [target, index] = demand(callee, which, 1);
      const [source, sourceIndex] = demand(other, otherWhich, 3);
      target.upvals[index] = source.upvals[sourceIndex];
      return [];
    },
  };
}

function hookFunctions(state: FengariState, check: Arguments): Library {
  /** A new coroutine inherits fengari's hook, and so falls back on the main thread's function. */
  const hooks = new WeakMap<Thread, LuaValue>();
  const hookOf = (thread: Thread): LuaValue => hooks.get(thread) ?? hooks.get(state.main);

  return {
    sethook: onThread(state, (thread, [hook, events, every], skipped) => {
      const letters = hook === undefined ? '' : check.string(events, skipped + 2);
      const count = hook === undefined ? 0 : check.integer(every, skipped + 3, 0);
      hooks.set(thread, hook === undefined ? undefined : check.function(hook, skipped + 1));
      const mask = HOOK_LETTERS.reduce((bits, letter, i) => (letters.includes(letter) ? bits | (1 << i) : bits), 0);
      lua_sethook(
        thread,
        (L, { event, currentline }) => {
          const callee = hookOf(L);
          if (callee !== undefined) state.invoke(callee, HOOK_EVENTS[event], currentline < 0 ? undefined : currentline);
        },
        mask | (count > 0 ? COUNT_MASK : 0),
        count,
      );
      return [];
    }),
    gethook: onThread(state, (thread) => [
      thread.hookmask === 0 ? undefined : hookOf(thread),
      HOOK_LETTERS.filter((_, i) => thread.hookmask & (1 << i)).join(''),
      thread.basehookcount,
    ]),
  };
}

export function debugLibrary(state: FengariState): LuaTable {
  const check = new Arguments(state);
  return addFunctions(state, state.newTable(), {
    ...frameFunctions(state, check),
    ...upvalueFunctions(state, check),
    ...hookFunctions(state, check),
    ...debugValueFunctions(state),
  });
}
