/** Roberto Ierusalimschy's struct library, with the sizes of a 64-bit little-endian phone. */

import { ArgumentError } from '../../vm/errors.ts';
import { detach } from '../../vm/strings.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import { results } from '../libraries/results.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { float, type NumberType, PackArguments, readNumber, signed, unsigned, writeNumber } from './numbers.ts';

const MAX_INTEGER_SIZE = 32;
const MAX_ALIGNMENT = 8;
const NUMBERS: Readonly<Record<string, NumberType | undefined>> = {
  b: signed(1),
  B: unsigned(1),
  h: signed(2),
  H: unsigned(2),
  l: signed(8),
  L: unsigned(8),
  T: unsigned(8),
  f: float(4),
  d: float(8),
};

interface Field {
  readonly code: string;
  readonly number: NumberType | undefined;
  /** 0 for a string of any length. */
  readonly size: number;
  readonly alignment: number;
  readonly isLittle: boolean;
}

function numberType(code: string, size = 4): NumberType | undefined {
  if (code !== 'i' && code !== 'I') return NUMBERS[code];
  if (size > MAX_INTEGER_SIZE) throw new Error(`integral size ${size} is larger than limit of ${MAX_INTEGER_SIZE}`);
  return code === 'i' ? signed(size) : unsigned(size);
}

function* fieldsOf(format: ByteString): Generator<Field> {
  let [isLittle, limit] = [true, 1];
  for (const [option] of format.matchAll(/[iIc!]\d*|[^ ]/g)) {
    const [code, count] = [option[0], option.length > 1 ? Number(option.slice(1)) : undefined];
    const number = numberType(code, count);
    if (number) {
      yield { code, number, size: number.size, alignment: Math.min(number.size || 1, limit), isLittle };
    } else if ('csx'.includes(code)) {
      yield { code, number, size: code === 's' ? 0 : (count ?? 1), alignment: 1, isLittle };
    } else if (code === '!') {
      limit = count ?? MAX_ALIGNMENT;
      if (!Number.isInteger(Math.log2(limit))) throw new Error(`alignment ${limit} is not a power of 2`);
    } else if ('<>'.includes(code)) {
      isLittle = code === '<';
    } else {
      throw new ArgumentError(1, `invalid format option '${code}'`);
    }
  }
}

const paddingAt = (offset: number, { alignment }: Field): number =>
  (alignment - (offset & (alignment - 1))) & (alignment - 1);

function packField({ code, number, size, isLittle }: Field, args: PackArguments): ByteString {
  if (number) return writeNumber(args.number(), number, isLittle);
  if (code === 'x') return '\0';
  const text = args.string();
  if (text.length < size) throw new ArgumentError(args.position, 'string too short');
  return code === 's' ? `${text}\0` : text.slice(0, size || undefined);
}

function pack(lua: Binder, format: ByteString, values: readonly LuaValue[]): ByteString {
  const args = new PackArguments(lua, values);
  let packed = '';
  for (const field of fieldsOf(format)) packed += '\0'.repeat(paddingAt(packed.length, field)) + packField(field, args);
  return packed;
}

function unpack(lua: Binder, format: ByteString, data: ByteString, start: number): LuaValue[] {
  if (start < 1) throw new ArgumentError(3, 'offset must be 1 or greater');
  const values: LuaValue[] = [];
  let at = start - 1;
  for (const field of fieldsOf(format)) {
    const { code, number } = field;
    let { size } = field;
    at += paddingAt(at, field);
    if (code === 'c' && size === 0) {
      const previous = t.integer.read(values.pop(), lua);
      if (typeof previous !== 'number') throw new Error("format `c0' needs a previous size");
      size = previous;
    }
    if (size < 0 || at + size > data.length) throw new ArgumentError(2, 'data string too short');
    if (code === 's') size = data.indexOf('\0', at) + 1 - at;
    if (code === 's' && size <= 0) throw new Error('unfinished string in data');
    if (number) values.push(readNumber(data, at, number, field.isLittle));
    else if (code !== 'x') values.push(detach(data.slice(at, at + size - Number(code === 's')), data));
    at += size;
  }
  return [...values, at + 1];
}

function sizeOf(_: Binder, format: ByteString): number {
  let size = 0;
  for (const field of fieldsOf(format)) {
    if (!field.number && field.size === 0) {
      throw new ArgumentError(1, `option '${field.code === 's' ? 's' : 'c0'}' has no fixed size`);
    }
    size += paddingAt(size, field) + field.size;
  }
  return size;
}

const library = defineNamespace('struct', 'Converts values to and from C structures.')
  .func('pack', 'Values as binary data, by a format.', [t.byteString, t.rest(t.raw)], t.byteString, pack)
  .pure()
  .func(
    'unpack',
    'The values that data holds by a format, and then the next position.',
    [t.byteString, t.byteString, t.optional(t.integer, 1)],
    results,
    unpack,
  )
  .pure()
  .func('size', 'How many bytes a format takes.', [t.byteString], t.integer, sizeOf)
  .pure();

export const content: ExtensionContent = { modules: { struct: (lua) => register(lua, 'struct', library) } };
