/** `pb.buffer`: bytes that are being written. */

import { ArgumentError } from '../../../vm/errors.ts';
import type { ByteString, LuaTable, LuaValue } from '../../../vm/vm.ts';
import { varargs } from '../../libraries/results.ts';
import { metatableOf, payloadOf, userdata } from '../../libraries/userdata.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { FieldType, MAX_DEPTH, WirePool } from '../wire.ts';
import { openClass } from './constructor.ts';
import { typeOfLetter } from './formats.ts';
import { withTextFunctions } from './text.ts';
import { bytes, ByteSource, expectedFor, nameOf, scalarFromLua } from './values.ts';

export class PbBuffer extends ByteSource {
  data: ByteString = '';

  bytes(): ByteString {
    return this.data;
  }
}

/**
 * Gives `data` with values added. `c` adds bytes as they are. `(...)` puts a length before what is inside it, and `#`
 * before what follows a given offset.
 * @param format Its index in `args`.
 */
function pack(lua: Binder, start: ByteString, args: readonly LuaValue[], format: number): ByteString {
  const pool = lua.engine.service(WirePool);
  const letters = args[format];
  if (typeof letters !== 'string') throw new ArgumentError(format + 1, `string expected, got ${lua.describe(letters)}`);
  let position = format + 1;
  const take = (type: FieldType) => {
    const value = args[position++];
    const scalar = scalarFromLua(type, value, lua);
    if (scalar !== undefined) return scalar;
    throw new ArgumentError(
      position,
      `${expectedFor(type)} expected for type '${nameOf(type)}', got ${lua.describe(value)}`,
    );
  };
  let data = start;
  const outer: ByteString[] = [];
  for (const letter of letters) {
    if (letter === '(') {
      if (outer.push(data) > MAX_DEPTH) throw new ArgumentError(1, 'format level overflow');
      data = '';
    } else if (letter === ')') {
      const before = outer.pop();
      if (before === undefined) throw new ArgumentError(1, "unexpected ')' in format");
      data = before + pool.encodeScalar(FieldType.BYTES, data);
    } else if (letter === '#') {
      const from = Number(take(FieldType.INT64)) - outer.reduce((sum, { length }) => sum + length + 1, 0);
      if (!(from >= 0 && from <= data.length)) throw new Error('encode bytes failed: the offset is outside the buffer');
      data = data.slice(0, from) + pool.encodeScalar(FieldType.BYTES, data.slice(from));
    } else if (letter === 'c') {
      data += take(FieldType.BYTES) as ByteString;
    } else {
      const type = typeOfLetter(letter);
      data += pool.encodeScalar(type, take(type));
    }
  }
  if (outer.length > 0) throw new ArgumentError(2, "unmatch '(' in format");
  return data;
}

function reset(lua: Binder, self: LuaValue, parts: readonly ByteString[]): LuaValue {
  payloadOf(lua, self, buffer).data = parts.join('');
  return self;
}

const buffer = userdata('pb.Buffer', PbBuffer);

const methods: Declaration = withTextFunctions(defineNamespace('pb.buffer', 'Bytes that are being written.'))
  .func('new', 'A buffer that starts with these bytes.', [t.rest(bytes)], t.raw, (lua, parts) =>
    reset(lua, lua.vm.newUserdata(new PbBuffer(), metatableOf(lua, methods)), parts),
  )
  .creates()
  .func('reset', 'Replaces its bytes, and gives it.', [t.raw, t.rest(bytes)], t.raw, reset)
  .mutates()
  .func('delete', 'Empties it.', [buffer], t.none, (_, self) => void (self.data = ''))
  .mutates()
  .func(
    'pack',
    'Adds values by a format, and gives it. With no buffer, gives their bytes.',
    [varargs],
    t.raw,
    (lua, args) => {
      const self = lua.vm.payloadOf(args[0]);
      if (!(self instanceof PbBuffer)) return pack(lua, '', args, 0);
      self.data = pack(lua, self.data, args, 1);
      return args[0];
    },
  )
  .mutates()
  .func('__len', 'How many bytes it has.', [buffer], t.integer, (_, { data }) => data.length)
  .pure()
  .func('__tostring', 'Its type and size.', [buffer], t.string, (_, { data }) => `pb.Buffer: ${data.length} bytes`)
  .pure();

export const openBuffer = (lua: Binder): LuaTable => openClass(lua, methods);
