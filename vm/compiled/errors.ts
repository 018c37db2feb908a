import { LuaError } from '../errors.ts';
import { INNERMOST, nativeComplaint, OUTERMOST, tracebackLine } from '../lib/wording.ts';
import { encodeText } from '../strings.ts';
import type { ByteString } from '../vm.ts';
import { Thrown } from './runtime/operations.ts';
import { type CallStack, errorPrefix, type Frame, frameAt, type Frames, OPEN_COUNT } from './runtime/stack.ts';
import type { Value } from './runtime/values.ts';

/** Reads errors off the stack. No native function is wrapped, so what one throws is put in Lua's words where it is caught. */
export class ErrorReader {
  constructor(private readonly stack: CallStack) {}

  /** The Lua value of something thrown. The stack must still be as the throw left it. */
  valueOf(error: unknown): Value {
    if (error instanceof Thrown || error instanceof LuaError) return error.value as Value;
    const { stack } = this;
    const frame = frameAt(stack, 0);
    const { args = 0, open = true } = frameAt(stack, 1)?.site ?? {};
    const count = args + (open ? stack.sites[OPEN_COUNT] : 0);
    const name = frame?.callee?.Δname ?? '?';
    const prefix = errorPrefix(stack, 1) || errorPrefix(stack, 0);
    // From a Lua function, it is JavaScript that has run out of stack or memory, most likely before that call began.
    if (frame?.closure) stack.top--;
    return prefix + nativeComplaint(error, name, count, frame?.calledAs?.kind === 'method');
  }

  /** The stack from a level outwards, as `debug.traceback` shows it. */
  traceback(frames: Frames, level: number): ByteString {
    const count = frames.top - frames.base;
    let text = 'stack traceback:';
    for (let at = level; at >= 0 && at < count; at++) {
      if (at - level === INNERMOST && count - at > OUTERMOST) {
        text += '\n\t...';
        at = count - OUTERMOST;
      }
      text += this.describe(frameAt(frames, at) as Frame);
    }
    return text;
  }

  private describe({ callee, closure, site, calledAs }: Frame): ByteString {
    const native = callee?.Δname;
    const proto = closure?.proto;
    const lua = proto && { source: proto.chunk.shortName, line: site?.line ?? proto.line, defined: proto.line };
    return tracebackLine(native === undefined ? calledAs?.name : encodeText(native), lua);
  }
}
