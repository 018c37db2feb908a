import type { ByteString } from '../../vm.ts';
import type { Closure, Fn, Value } from './values.ts';

/** A place in the source that can call or fail. */
export interface Site {
  readonly line: number;
  /** What its operands are called, such as `local 'x'`. For a call, the first is the function. */
  readonly names: readonly (Name | undefined)[];
  /** For a call, how many arguments it always has, and whether more follow. */
  readonly args?: number;
  readonly open?: boolean;
}

export interface Name {
  readonly kind: 'local' | 'upvalue' | 'global' | 'field' | 'method';
  readonly name: ByteString;
}

/** What is known of one call. */
export interface Frame {
  readonly callee: Fn;
  /** For a Lua function, what it is running, and where it has got to. */
  readonly closure: Closure | undefined;
  readonly site: Site | undefined;
  /** What its caller called it. */
  readonly calledAs: Name | undefined;
}

/** More frames than a thread may have. */
export const REGION = 1 << 15;
/** Indices into `sites` that are no frame's: the depth of the running call, and how many open arguments it got. */
export const [TOP, OPEN_COUNT] = [0, 1];
/** The depth below the first frame of the main thread, and of the running coroutine. */
export const [MAIN_BASE, COROUTINE_BASE] = [2, REGION];

/** The frames of one thread, where `sites[i]` and `callees[i]` are those of depth `base + 1` to `top`. */
export interface Frames {
  readonly sites: ArrayLike<number>;
  readonly callees: readonly (Closure | Value)[];
  readonly base: number;
  readonly top: number;
}

/**
 * Lua's view of the calls in progress. Compiled code writes to it as it makes each call, and never as it returns, so
 * after an error it still shows where that was raised.
 */
export class CallStack {
  /** By depth, the site that a Lua function has reached; negative in a form that can yield. */
  readonly sites = new Int32Array(2 * REGION);
  /** By depth, the function called; after a tail call, its closure. */
  readonly callees: (Closure | Value)[] = Array<Value>(2 * REGION).fill(undefined);

  constructor() {
    this.top = MAIN_BASE;
  }

  get top(): number {
    return this.sites[TOP];
  }
  set top(depth: number) {
    this.sites[TOP] = depth;
  }

  get base(): number {
    return this.top < COROUTINE_BASE ? MAIN_BASE : COROUTINE_BASE;
  }
}

export function closureIn(entry: Closure | Value): Closure | undefined {
  if (typeof entry === 'function') return entry.Δlua;
  return typeof entry === 'object' && !('Δmeta' in entry) ? entry : undefined;
}

export function siteAt({ sites, callees }: Frames, depth: number): Site | undefined {
  return closureIn(callees[depth])?.proto.chunk.sites[Math.abs(sites[depth])];
}

/** The frame at a level, where 0 is the innermost. */
export function frameAt(frames: Frames, level: number): Frame | undefined {
  const depth = frames.top - level;
  if (!(level >= 0 && depth > frames.base)) return undefined;
  const entry = frames.callees[depth];
  const closure = closureIn(entry);
  const call = entry !== closure && depth - 1 > frames.base ? siteAt(frames, depth - 1) : undefined;
  const calledAs = call?.args === undefined ? undefined : call.names[0];
  return { callee: closure?.fn ?? (entry as Fn), closure, site: siteAt(frames, depth), calledAs };
}

/** `file:line`, unless the frame is native. */
export function positionOf(frame: Frame | undefined): ByteString | undefined {
  const proto = frame?.closure?.proto;
  return proto && `${proto.chunk.shortName}:${frame.site?.line || proto.line}`;
}

/** What an error raised at a level begins with. */
export function errorPrefix(frames: Frames, level: number): ByteString {
  const position = positionOf(frameAt(frames, level));
  return position === undefined ? '' : `${position}: `;
}
