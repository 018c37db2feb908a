import { ArgumentError } from '../../errors.ts';
import { Arguments } from '../../lib/arguments.ts';
import { debugValueFunctions } from '../../lib/debug.ts';
import { addFunctions, type Library, newRecord } from '../../lib/runtime.ts';
import type { LuaFunction, LuaTable, LuaUserdata, LuaValue, NativeFunction } from '../../vm.ts';
import { type Frame, frameAt, type Frames } from '../runtime/stack.ts';
import type { Cell, Closure } from '../runtime/values.ts';
import { closureOf, type CompiledState, inner, outer } from '../state.ts';
import { bindUpvalue, upvalueCell } from '../upvalues.ts';
import { coroutineIn } from './coroutine.ts';

function describe(callee: LuaFunction, frame: Frame | undefined): Record<string, Record<string, LuaValue> | undefined> {
  const proto = (frame ? frame.closure : closureOf(callee))?.proto;
  return {
    S: {
      source: proto?.chunk.name ?? '=[C]',
      short_src: proto?.chunk.shortName ?? '[C]',
      what: proto ? (proto.index === 0 ? 'main' : 'Lua') : 'C',
      linedefined: proto?.line ?? -1,
      lastlinedefined: proto?.lastLine ?? -1,
    },
    l: { currentline: frame?.site?.line ?? -1 },
    u: { nups: proto?.upvalues.length ?? 0, nparams: proto?.parameters.length ?? 0, isvararg: proto?.isVararg ?? true },
    n: { name: frame?.calledAs?.name, namewhat: frame?.calledAs?.kind ?? '' },
    f: { func: callee },
  };
}

function unavailable(what: string): never {
  throw new Error(`the compiled runtime cannot ${what}; use the fengari runtime, or the browser's debugger`);
}

function frameFunctions(state: CompiledState, check: Arguments): Library {
  const { stack, threads, errors, passed } = state.calls;

  /** A function whose first argument may be a thread. `skipped` is 1 if it was, for the positions in errors. */
  const onThread =
    (body: (frames: Frames, args: LuaValue[], skipped: number) => ReturnType<NativeFunction>): NativeFunction =>
    (...args) => {
      const coroutine = coroutineIn(args[0]);
      return coroutine ? body(threads.framesOf(coroutine), args.slice(1), 1) : body(stack, args, 0);
    };

  return {
    traceback: onThread((frames, args, skipped) => {
      const message = check.toText(args[0]);
      if (message === undefined && args.length > 0) return args[0];
      const level = check.integer(args[1], skipped + 2, frames === stack ? 1 : 0);
      return (message === undefined ? '' : `${message}\n`) + errors.traceback(frames, level);
    }),
    getinfo: onThread((frames, [subject, what], skipped) => {
      const level = check.toNumber(subject);
      if (level === undefined && !state.isFunction(subject))
        throw new ArgumentError(skipped + 1, 'function or level expected');
      const frame = level === undefined ? undefined : frameAt(frames, Math.trunc(level));
      const callee = frame ? outer(frame.callee) : subject;
      if (!state.isFunction(callee)) return undefined;
      const groups = describe(callee, frame);
      const fields = Array.from(check.string(what, skipped + 2, 'flnSu'), (letter) => {
        if (letter === 'L') unavailable('list active lines');
        if (!groups[letter]) throw new ArgumentError(skipped + 2, 'invalid option');
        return groups[letter];
      });
      return newRecord(state, Object.assign({}, ...fields) as Record<string, LuaValue>);
    }),
    // Cocos's `import` finds the name of the module being loaded as the first local of `require`.
    getlocal: onThread((frames, [subject, position], skipped) => {
      const index = check.integer(position, skipped + 2);
      if (state.isFunction(subject)) return closureOf(subject)?.proto.parameters[index - 1];
      const level = check.integer(subject, skipped + 1);
      const frame = frameAt(frames, level);
      if (!frame) throw new ArgumentError(skipped + 1, 'level out of range');
      const isKnown = !frame.closure && frames === stack && level > 0 && index === 1;
      return isKnown ? ['(*temporary)', passed.get(frames.top - level)] : undefined;
    }),
    setlocal: () => unavailable('set a local'),
    sethook: onThread((_, [hook]) => (hook === undefined ? [] : unavailable('call hooks'))),
    gethook: () => [undefined, '', 0],
  };
}

function upvalueFunctions(state: CompiledState, check: Arguments): Library {
  const identities = new WeakMap<Cell, LuaUserdata>();

  function find(callee: LuaValue, which: LuaValue, position: number): [Closure, number] | undefined {
    const closure = closureOf(check.function(callee, position));
    const index = check.integer(which, position + 1) - 1;
    return closure?.proto.upvalues[index] && [closure, index];
  }

  function demand(callee: LuaValue, which: LuaValue, position: number): [Closure, number] {
    const found = find(callee, which, position);
    if (!found) throw new ArgumentError(position + 1, 'index out of range');
    return found;
  }

  const nameOf = ([closure, index]: [Closure, number]): string => closure.proto.upvalues[index].name;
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
    ...upvalueFunctions(state, check),
    ...debugValueFunctions(state),
  };
  return addFunctions(state, state.newTable(), functions);
}
