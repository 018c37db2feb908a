/** lpack, with the sizes of a 64-bit little-endian phone, and the `g` and `G` that quick-cocos2d-x adds. */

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

type Types = Readonly<Record<string, NumberType | undefined>>;

const NUMBERS: Types = {
  c: signed(1),
  b: unsigned(1),
  h: signed(2),
  H: unsigned(2),
  i: signed(4),
  I: unsigned(4),
  l: signed(8),
  L: unsigned(8),
  g: signed(8),
  G: unsigned(8),
  f: float(4),
  d: float(8),
  n: float(8),
};
/** The strings that follow their length. */
const LENGTHS: Types = { p: unsigned(1), P: unsigned(2), a: unsigned(8) };

interface Item {
  readonly code: string;
  readonly count: number;
  readonly isLittle: boolean;
}

/** @param position Of the format among the arguments. */
function* itemsOf(format: ByteString, position: number): Generator<Item> {
  let isLittle = true;
  for (const [, code, digits] of format.matchAll(/(.)(\d*)/gs)) {
    if ('<>='.includes(code)) isLittle = code !== '>';
    else if (NUMBERS[code] ?? LENGTHS[code] ?? 'Az'.includes(code))
      yield { code, count: Number(digits || 1), isLittle };
    else if (!' ,'.includes(code)) throw new ArgumentError(position, `bad code \`${code}'`);
  }
}

function packOne({ code, isLittle }: Item, args: PackArguments): ByteString {
  const [number, length] = [NUMBERS[code], LENGTHS[code]];
  if (number) return writeNumber(args.number(), number, isLittle);
  const text = args.string();
  if (!length) return code === 'z' ? `${text}\0` : text;
  if (text.length >= 256 ** length.size) throw new ArgumentError(args.position, `string too long for \`${code}'`);
  return writeNumber(text.length, length, isLittle) + text;
}

function pack(lua: Binder, format: ByteString, values: readonly LuaValue[]): ByteString {
  const args = new PackArguments(lua, values);
  let packed = '';
  for (const item of itemsOf(format, 1)) for (let i = 0; i < item.count; i++) packed += packOne(item, args);
  return packed;
}

/** A value and the offset after it, or nothing where the data ends first. */
function unpackOne(data: ByteString, at: number, { code, count, isLittle }: Item): [LuaValue, number] | undefined {
  const text = (start: number, end: number): [LuaValue, number] | undefined =>
    end <= data.length ? [detach(data.slice(start, end), data), end] : undefined;
  const type = NUMBERS[code] ?? LENGTHS[code];
  if (type) {
    const end = at + type.size;
    if (end > data.length) return undefined;
    const number = readNumber(data, at, type, isLittle);
    return NUMBERS[code] ? [number, end] : text(end, end + Number(number));
  }
  if (code === 'A') return text(at, at + count);
  if (at >= data.length) return undefined;
  const zero = data.indexOf('\0', at);
  const end = zero < 0 ? data.length : zero;
  return [detach(data.slice(at, end), data), end + 1];
}

function unpack(_: Binder, data: ByteString, format: ByteString, start: number): LuaValue[] {
  if (start < 1) throw new ArgumentError(3, 'the position must be 1 or more');
  const values: LuaValue[] = [];
  let at = start - 1;
  for (const item of itemsOf(format, 2)) {
    for (let left = item.code === 'A' ? 1 : item.count; left > 0; left--) {
      const read = unpackOne(data, at, item);
      if (!read) return [at + 1, ...values];
      values.push(read[0]);
      at = read[1];
    }
  }
  return [at + 1, ...values];
}

const library = defineNamespace('pack', 'lpack. Requiring it adds these to `string`.')
  .func('pack', 'Values as binary data, by a format.', [t.byteString, t.rest(t.raw)], t.byteString, pack)
  .pure()
  .func(
    'unpack',
    'The next position, and then the values that data holds by a format, as far as it goes.',
    [t.byteString, t.byteString, t.optional(t.integer, 1)],
    results,
    unpack,
  )
  .pure();

const open = (lua: Binder): LuaValue => register(lua, 'string', library);

export const content: ExtensionContent = { modules: { pack: open, lpack: open } };
