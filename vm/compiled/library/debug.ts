import { ArgumentError } from '../../errors.ts';
import { Arguments } from '../../lib/arguments.ts';
import { debugValueFunctions } from '../../lib/debug.ts';
import { addFunctions, type Library, newRecord } from '../../lib/runtime.ts';
import { linesOf } from '../../syntax/lines.ts';
import type { LuaFunction, LuaTable, LuaUserdata, LuaValue, NativeFunction } from '../../vm.ts';
import type { Proto } from '../proto.ts';
import type { Coroutine } from '../runtime/coroutine.ts';
import { type Frame, frameAt, type Frames } from '../runtime/stack.ts';
import type { Cell, Closure } from '../runtime/values.ts';
import { closureOf, type CompiledState, inner, outer } from '../state.ts';
import { bindUpvalue, upvalueCell } from '../upvalues.ts';
import { coroutineIn } from './coroutine.ts';

function describe(
  callee: LuaFunction,
  proto: Proto | undefined,
  frame: Frame | undefined,
): Record<string, Record<string, LuaValue> | undefined> {
  const outline = proto?.outline;
  return {
    S: {
      source: proto?.chunk.name ?? '=[C]',
      short_src: proto?.chunk.shortName ?? '[C]',
      what: proto ? (proto.index === 0 ? 'main' : 'Lua') : 'C',
      linedefined: proto?.line ?? -1,
      lastlinedefined: proto?.lastLine ?? -1,
    },
    l: { currentline: frame?.site?.line ?? -1 },
    u: {
      nups: outline?.upvalues.length ?? 0,
      nparams: outline?.parameters.length ?? 0,
      isvararg: outline?.isVararg ?? true,
    },
    n: { name: frame?.calledAs?.name, namewhat: frame?.calledAs?.kind ?? '' },
    f: { func: callee },
  };
}

function activeLines(state: CompiledState, { chunk, index }: Proto): LuaTable {
  const table = state.newTable();
  for (const line of linesOf(chunk.parse(index))) state.rawSet(table, line, true);
  return table;
}

function demandFrame(frames: Frames, level: number, position: number): Frame {
  const frame = frameAt(frames, level);
  if (!frame) throw new ArgumentError(position, 'level out of range');
  return frame;
}

/** A function whose first argument may be a thread. `skipped` is 1 if it was, for the positions in errors. */
function onThread(
  state: CompiledState,
  body: (thread: Coroutine, args: LuaValue[], skipped: number) => ReturnType<NativeFunction>,
): NativeFunction {
  return (...args) => {
    const coroutine = coroutineIn(args[0]);
    return coroutine ? body(coroutine, args.slice(1), 1) : body(state.calls.threads.current, args, 0);
  };
}

function frameFunctions(state: CompiledState, check: Arguments): Library {
  const { stack, threads, errors } = state.calls;
  return {
    traceback: onThread(state, (thread, args, skipped) => {
      const frames = threads.framesOf(thread);
      const message = check.toText(args[0]);
      if (message === undefined && args.length > 0) return args[0];
      const level = check.integer(args[1], skipped + 2, frames === stack ? 1 : 0);
      return (message === undefined ? '' : `${message}\n`) + errors.traceback(frames, level);
    }),
    getinfo: onThread(state, (thread, [subject, what], skipped) => {
      const level = check.toNumber(subject);
      if (level === undefined && !state.isFunction(subject))
        throw new ArgumentError(skipped + 1, 'function or level expected');
      const frame = level === undefined ? undefined : frameAt(threads.framesOf(thread), Math.trunc(level));
      const callee = frame ? outer(frame.callee) : subject;
      if (!state.isFunction(callee)) return undefined;
      const proto = (frame ? frame.closure : closureOf(callee))?.proto;
      const groups = describe(callee, proto, frame);
      const fields = Array.from(check.string(what, skipped + 2, 'flnSu'), (letter) => {
        if (letter === 'L') return { activelines: proto && activeLines(state, proto) };
        if (!groups[letter]) throw new ArgumentError(skipped + 2, 'invalid option');
        return groups[letter];
      });
      return newRecord(state, Object.assign({}, ...fields) as Record<string, LuaValue>);
    }),
    // Cocos's `import` finds the name of the module being loaded as the first local of `require`.
    getlocal: onThread(state, (thread, [subject, position], skipped) => {
      const index = check.integer(position, skipped + 2);
      if (state.isFunction(subject)) return closureOf(subject)?.proto.outline.parameters[index - 1]?.name;
      const level = check.integer(subject, skipped + 1);
      const frames = threads.framesOf(thread);
      const isKnown = !demandFrame(frames, level, skipped + 1).closure && frames === stack && level > 0 && index === 1;
      return isKnown ? ['(*temporary)', state.calls.passedAt(frames.top - level)] : undefined;
    }),
  };
}

/** What only a debugger calls. They have no effect, and warn of that, so that one left in a game does not stop it. */
function debuggerFunctions(state: CompiledState, check: Arguments): Library {
  const { threads } = state.calls;
  const hooks = new WeakMap<Coroutine, LuaValue[]>();
  const warned = new Set<string>();

  function warnOnce(problem: string): void {
    if (warned.has(problem)) return;
    warned.add(problem);
    const where = state.where();
    state.options.warn?.(`${where ? `${where}: ` : ''}${problem} on the compiled runtime; use --vm fengari for that`);
  }

  return {
    sethook: onThread(state, (thread, [hook, events, every], skipped) => {
      if (hook === undefined) {
        hooks.delete(thread);
        return [];
      }
      const letters = check.string(events, skipped + 2);
      const mask = ['c', 'r', 'l'].filter((letter) => letters.includes(letter)).join('');
      hooks.set(thread, [check.function(hook, skipped + 1), mask, check.integer(every, skipped + 3, 0)]);
      warnOnce('the hook given to debug.sethook will not be called');
      return [];
    }),
    gethook: onThread(state, (thread) => hooks.get(thread) ?? [undefined, '', 0]),
    // It answers as for a local that does not exist, which is what `getlocal` has said.
    setlocal: onThread(state, (thread, [level, position], skipped) => {
      check.integer(position, skipped + 2);
      demandFrame(threads.framesOf(thread), check.integer(level, skipped + 1), skipped + 1);
      warnOnce('debug.setlocal changes nothing');
      return undefined;
    }),
  };
}

function upvalueFunctions(state: CompiledState, check: Arguments): Library {
  const identities = new WeakMap<Cell, LuaUserdata>();

  function find(callee: LuaValue, which: LuaValue, position: number): [Closure, number] | undefined {
    const closure = closureOf(check.function(callee, position));
    const index = check.integer(which, position + 1) - 1;
    return closure?.proto.outline.upvalues[index] && [closure, index];
  }

  function demand(callee: LuaValue, which: LuaValue, position: number): [Closure, number] {
    const found = find(callee, which, position);
    if (!found) throw new ArgumentError(position + 1, 'index out of range');
    return found;
  }

  const nameOf = ([closure, index]: [Closure, number]): string => closure.proto.outline.upvalues[index].name;
  return {
    getupvalue(callee, which) {
      const found = find(callee, which, 1);
      return found ? [nameOf(found), outer(upvalueCell(...found).v)] : [];
    },
    setupvalue(callee, which, value) {
      const found = find(callee, which, 1);
      if (found) upvalueCell(...found).v = inner(value);
      return found ? nameOf(found) : [];
    },
    upvalueid(callee, which) {
      const cell = upvalueCell(...demand(callee, which, 1));
      if (!identities.has(cell)) identities.set(cell, state.newUserdata({}, undefined));
      return identities.get(cell);
    },
    upvaluejoin(callee, which, other, otherWhich) {
      bindUpvalue(...demand(callee, which, 1), upvalueCell(...demand(other, otherWhich, 3)));
      return [];
    },
  };
}

export function debugLibrary(state: CompiledState): LuaTable {
  const check = new Arguments(state);
  const functions = {
    ...frameFunctions(state, check),
    ...debuggerFunctions(state, check),
    ...upvalueFunctions(state, check),
    ...debugValueFunctions(state),
  };
  return addFunctions(state, state.newTable(), functions);
}
