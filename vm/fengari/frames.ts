import { shortSource } from '../lib/source.ts';
import { INNERMOST, OUTERMOST, tracebackLine } from '../lib/wording.ts';
import { encodeText, fromBytes } from '../strings.ts';
import type { ByteString, LuaFunction } from '../vm.ts';
import { type CallInfo, fengari, type Proto, type StackFunction, type Thread, YIELDED } from './internals.ts';

const { CClosure, CIST_LUA, getfuncname, LClosure, luaS_hashlongstr } = fengari;

/** A native function that knows what to call itself. */
export class NamedFunction extends CClosure {
  /** Of what `coroutine.wrap` gives, for a walk of the heap. */
  thread: Thread | undefined = undefined;

  constructor(
    L: Thread,
    readonly name: string,
    body: StackFunction,
  ) {
    super(L, body, 0);
  }
}

/** The frame at a level of a thread's stack, where 0 is the innermost. */
export function frameAt(L: Thread, level: number): CallInfo | undefined {
  if (level < 0 || level >= L.ci.depth) return undefined;
  let frame = L.ci;
  for (let i = 0; i < level; i++) frame = frame.previous!;
  return frame;
}

export function functionOf(L: Thread, frame: CallInfo): LuaFunction {
  // A yield points its frame at the yielded values.
  const slot = L.status === YIELDED && frame === L.ci ? L.stack[frame.extra] : frame.func;
  return slot.value as LuaFunction;
}

/** The code that a frame runs, unless it is native. */
export function protoOf(frame: CallInfo): Proto | undefined {
  const callee = frame.callstatus & CIST_LUA ? frame.func.value : undefined;
  return callee instanceof LClosure ? callee.p : undefined;
}

export function chunkNameOf(proto: Proto): ByteString {
  return luaS_hashlongstr(proto.source);
}

/** The line that a frame has reached, or -1 if it is native. */
export function lineOf(frame: CallInfo): number {
  return protoOf(frame)?.lineinfo[Math.max(0, frame.l_savedpc - 1)] ?? -1;
}

/** `file:line`, unless the frame is native. */
export function positionOf(frame: CallInfo | undefined): ByteString | undefined {
  const proto = frame && protoOf(frame);
  return proto && `${shortSource(chunkNameOf(proto))}:${lineOf(frame)}`;
}

/** What an error raised at a level begins with. */
export function errorPrefix(L: Thread, level: number): ByteString {
  const position = positionOf(frameAt(L, level));
  return position === undefined ? '' : position + ': ';
}

export function innermostLuaFrame(L: Thread): CallInfo | undefined {
  let frame: CallInfo | null = L.ci;
  while (frame && !protoOf(frame)) frame = frame.previous;
  return frame ?? undefined;
}

/** How the caller named a frame's function. `kind` is global, local, method, field, upvalue or metamethod. */
export function calledAs(L: Thread, frame: CallInfo): { name: ByteString; kind: string } | undefined {
  const found = getfuncname(L, frame);
  const kind = found && fromBytes(found.funcname);
  if (!kind || kind === 'hook' || kind === 'constant') return undefined;
  if (kind === 'for iterator') return { name: '(for generator)', kind: 'local' };
  return { name: fromBytes(found.name), kind };
}

function describe(L: Thread, frame: CallInfo): ByteString {
  const proto = protoOf(frame);
  const callee = functionOf(L, frame);
  const name = callee instanceof NamedFunction ? encodeText(callee.name) : calledAs(L, frame)?.name;
  return tracebackLine(
    name,
    proto && { source: shortSource(chunkNameOf(proto)), line: lineOf(frame), defined: proto.linedefined },
  );
}

/** The stack from a level outwards, as `debug.traceback` shows it. */
export function traceback(L: Thread, level: number): ByteString {
  let text = 'stack traceback:';
  let shown = 0;
  for (let frame = frameAt(L, level); frame?.previous; frame = frame.previous, shown++) {
    if (shown < INNERMOST || frame.depth <= OUTERMOST) text += describe(L, frame);
    else if (shown === INNERMOST) text += '\n\t...';
  }
  return text;
}

/** Hides the running native function, so that what `work` calls finds the stack's levels as that function did. */
export function withoutCurrentFrame(L: Thread, work: () => void): void {
  const own = L.ci;
  const caller = own.previous as CallInfo;
  [L.ci, caller.next] = [caller, null];
  try {
    work();
  } finally {
    [L.ci, caller.next] = [own, own];
  }
}
