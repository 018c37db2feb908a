import { Z_BUF_ERROR, Z_FINISH, Z_FULL_FLUSH, Z_NEED_DICT, Z_NO_FLUSH, Z_OK, Z_STREAM_END, Z_SYNC_FLUSH } from 'pako';
import { type Z_FlushMode, zlibDeflate, zlibDeflateInit2, zlibInflate, zlibInflateInit2, ZStream } from 'pako';
import { ArgumentError } from '../../vm/errors.ts';
import { fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import * as t from '../tolua/strict-types.ts';

/** Of one call, so that a small input cannot take all the memory. */
const MAX_OUTPUT = 256 * 2 ** 20;
const CHUNK = 16 * 1024;
const DEFLATED = 8;
const MEMORY_LEVEL = 8;
const FLUSHES = new Map<LuaValue, Z_FlushMode>([
  ['none', Z_NO_FLUSH],
  ['sync', Z_SYNC_FLUSH],
  ['full', Z_FULL_FLUSH],
  ['finish', Z_FINISH],
]);

/** zlib's stream, which gives what lua-zlib does: the output, whether that is the end, and the totals in and out. */
class Stream {
  private readonly state = new ZStream();
  private hasEnded = false;

  constructor(
    private readonly name: string,
    start: (state: ZStream) => number,
    private readonly step: (state: ZStream, flush: Z_FlushMode) => number,
  ) {
    if (start(this.state) !== Z_OK) throw new Error(`${name} does not have that level or window size`);
    this.state.output = new Uint8Array(CHUNK);
  }

  push(input: ByteString | undefined, flush: Z_FlushMode): LuaValue[] {
    const { state } = this;
    if (this.hasEnded) {
      if (input === undefined) return ['', true];
      throw new Error(`IllegalState: calling ${this.name} function when stream was previously closed`);
    }
    Object.assign(state, { input: toBytes(input ?? ''), next_in: 0, avail_in: input?.length ?? 0 });
    let output = '';
    if (input || flush !== Z_NO_FLUSH) {
      do {
        output += this.next(flush);
        if (output.length > MAX_OUTPUT)
          throw new Error(`${this.name} would give over ${MAX_OUTPUT / 2 ** 20} MB at once`);
      } while (state.avail_out === 0 && !this.hasEnded);
    }
    return [output, this.hasEnded, state.total_in, state.total_out];
  }

  private next(flush: Z_FlushMode): ByteString {
    const state = Object.assign(this.state, { next_out: 0, avail_out: CHUNK });
    const status = this.step(state, flush);
    this.hasEnded = status === Z_STREAM_END;
    if (status === Z_NEED_DICT) throw new Error('RequiresDictionary: input stream requires a dictionary');
    if (!this.hasEnded && status !== Z_OK && status !== Z_BUF_ERROR) {
      throw new Error(`InvalidInput: input string does not conform to zlib format or checksum failed (${state.msg})`);
    }
    return fromBytes(state.output.subarray(0, state.next_out));
  }
}

function inputOf(value: LuaValue, lua: Binder): ByteString | undefined {
  const input = t.byteString.read(value, lua);
  if (typeof input === 'string') return input;
  if (value !== undefined) throw new ArgumentError(1, `string expected, got ${lua.describe(value)}`);
  return undefined;
}

export function newDeflate(lua: Binder, level: number, windowBits: number): LuaFunction {
  const start = (state: ZStream): number => zlibDeflateInit2(state, level, DEFLATED, windowBits, MEMORY_LEVEL, 0, true);
  const stream = new Stream('deflate', start, zlibDeflate);
  return lua.vm.newFunction('deflate', (input, mode) => {
    const flush = FLUSHES.get(mode ?? 'none');
    if (flush === undefined) throw new ArgumentError(2, 'invalid option; use none, sync, full or finish');
    return stream.push(inputOf(input, lua), input === undefined ? Z_FINISH : flush);
  });
}

export function newInflate(lua: Binder, windowBits: number): LuaFunction {
  const stream = new Stream('inflate', (state) => zlibInflateInit2(state, windowBits), zlibInflate);
  return lua.vm.newFunction('inflate', (input) => stream.push(inputOf(input, lua), Z_NO_FLUSH));
}
