/** `pb.slice`: bytes that are being read. */

import { ArgumentError } from '../../../vm/errors.ts';
import type { ByteString, LuaTable, LuaValue } from '../../../vm/vm.ts';
import { results } from '../../libraries/results.ts';
import { metatableOf, payloadOf, userdata } from '../../libraries/userdata.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { FieldType, type Scalar, WirePool, WireType, wireTypeOf } from '../wire.ts';
import { openClass } from './constructor.ts';
import { RAW_TYPES, typeOfLetter } from './formats.ts';
import { stateOf } from './state.ts';
import { withTextFunctions } from './text.ts';
import { bitsToLua, bytes, bytesOf, ByteSource, rangeIn, scalarToLua } from './values.ts';

/** Offsets in a slice's data. Positions that Lua sees count from `start`. */
interface View {
  readonly start: number;
  readonly end: number;
  at: number;
}

class Slice extends ByteSource {
  data: ByteString = '';
  view: View = { start: 0, end: 0, at: 0 };
  /** The views that `enter` has left, outermost first. The first is that of all the data. */
  outer: View[] = [];

  bytes(): ByteString {
    return this.data.slice(this.view.at, this.view.end);
  }

  reset(data?: ByteString, first?: number, last?: number): this {
    this.data = data ?? '';
    const [at, end] = rangeIn(this.data.length, first, last);
    this.view = { start: 0, end, at };
    this.outer = data === undefined ? [] : [{ start: 0, end: data.length, at: 0 }];
    return this;
  }

  read(pool: WirePool, type: FieldType): Scalar {
    if (wireTypeOf(type) === WireType.LengthDelimited) return this.take(Number(this.read(pool, FieldType.UINT64)));
    const [value, next] = pool.decodeNumber(type, this.data, this.view.at, this.view.end);
    this.view.at = next;
    return value;
  }

  take(count: number): ByteString {
    const { view } = this;
    if (count < 0 || view.at + count > view.end)
      throw new Error(`unfinished bytes (len ${count} at offset ${view.at - view.start + 1})`);
    return this.data.slice(view.at, (view.at += count));
  }

  /** Narrows it to a range, or else to the bytes that follow a length. */
  enter(pool: WirePool, first?: number, last?: number): void {
    const { view } = this;
    if (first === undefined) {
      const { length } = this.read(pool, FieldType.BYTES) as ByteString;
      const start = view.at - length;
      this.view = { start, end: view.at, at: start };
    } else {
      const [at, end] = rangeIn(view.end - view.at, first, last);
      this.view = { start: view.at, end: view.start + end, at: view.start + at };
    }
    this.outer.push(view);
  }

  leave(levels: number): void {
    const { outer } = this;
    const count = levels < 0 ? Math.max(0, outer.length + levels + 1) : levels;
    if (count > outer.length) throw new ArgumentError(2, `level (${count}) exceed max level ${outer.length}`);
    if (count === 0) return;
    this.view = { ...outer[outer.length - count] };
    outer.length = Math.max(1, outer.length - count);
  }

  /** The position, the first and the last byte of a level, in all the data. */
  describe(level: number): number[] {
    const index = level < 0 ? Math.max(0, this.outer.length + level + 1) : level;
    const view = index === this.outer.length ? this.view : this.outer.at(index);
    return view ? [view.at + 1, view.start + 1, view.end] : [];
  }
}

/** `@` gives the position. `*` sets it, `+` moves it and `c` takes bytes, each by the next argument. */
function unpack(lua: Binder, source: LuaValue, format: ByteString, counts: readonly number[]): LuaValue[] {
  const payload = lua.vm.payloadOf(source);
  const data = payload instanceof Slice ? '' : bytesOf(source, lua);
  if (data === undefined) throw new ArgumentError(1, `string/buffer/slice expected, got ${lua.describe(source)}`);
  const self = payload instanceof Slice ? payload : new Slice().reset(data);
  const [{ view }, { options }, pool] = [self, stateOf(lua), lua.engine.service(WirePool)];
  let used = 0;
  const count = (): number => {
    if (used === counts.length) throw new ArgumentError(1, 'format argument exceed');
    return counts[used++];
  };
  const values: LuaValue[] = [];
  for (const letter of format) {
    if (letter === '@') values.push(view.at - view.start + 1);
    else if (letter === '*') view.at = view.start + rangeIn(view.end - view.start, count())[0];
    else if (letter === '+') view.at = Math.max(view.start, Math.min(view.end, view.at + count()));
    else if (view.at >= view.end) return [...values, undefined];
    else if (letter === 'c') values.push(self.take(count()));
    else {
      const value = self.read(pool, typeOfLetter(letter));
      values.push(
        typeof value === 'bigint' && RAW_TYPES[letter] ? bitsToLua(value, options) : scalarToLua(value, options),
      );
    }
  }
  return values;
}

export const newSlice = (lua: Binder, data?: ByteString, first?: number, last?: number): LuaValue =>
  lua.vm.newUserdata(new Slice().reset(data, first, last), metatableOf(lua, methods));

const slice = userdata('pb.Slice', Slice);
const position = t.optional(t.integer);
const part = [t.optional(bytes), position, position] as const;

const methods: Declaration = withTextFunctions(defineNamespace('pb.slice', 'Bytes that are being read.'))
  .func('new', 'A slice of the bytes between two positions.', part, t.raw, newSlice)
  .creates()
  .func('reset', 'Starts on other bytes, and gives it.', [t.raw, ...part], t.raw, (lua, self, data, first, last) => {
    payloadOf(lua, self, slice).reset(data, first, last);
    return self;
  })
  .mutates()
  .func('delete', 'Empties it.', [slice], t.none, (_, self) => void self.reset())
  .mutates()
  .func(
    'unpack',
    'Reads values by a format, up to a nil at the end.',
    [t.raw, t.byteString, t.rest(t.integer)],
    results,
    unpack,
  )
  .mutates()
  .func(
    'enter',
    'Narrows it to a range or to the next field of bytes, and gives it.',
    [t.raw, position, position],
    t.raw,
    (lua, self, first, last) => {
      payloadOf(lua, self, slice).enter(lua.engine.service(WirePool), first, last);
      return self;
    },
  )
  .mutates()
  .func(
    'leave',
    'Undoes calls of `enter`, and gives it and its level.',
    [t.raw, t.optional(t.integer, 1)],
    results,
    (lua, self, levels) => {
      const left = payloadOf(lua, self, slice);
      left.leave(levels);
      return [self, left.outer.length];
    },
  )
  .mutates()
  .func(
    'level',
    "Its level; or a level's position, first byte and last.",
    [slice, position],
    results,
    (_, self, level) => (level === undefined ? [self.outer.length] : self.describe(level)),
  )
  .pure()
  .func('__len', 'How many bytes are left.', [slice], t.integer, (_, { view }) => view.end - view.at)
  .pure()
  .func('__tostring', 'Its type and size.', [slice], t.string, (_, { view }) => `pb.Slice: ${view.end - view.at} bytes`)
  .pure();

export const openSlice = (lua: Binder): LuaTable => openClass(lua, methods);
