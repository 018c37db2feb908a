import { ArgumentError } from '../errors.ts';
import { detach, fromBytes, toBytes } from '../strings.ts';
import type { ByteString, LuaTable, LuaValue } from '../vm.ts';
import { Arguments, MAX_RESULTS } from './arguments.ts';
import { createFormat } from './format.ts';
import { addFunctions, type LuaRuntime } from './runtime.ts';
import { searchLibrary } from './search.ts';

const HIGH_BYTE = /[\x80-\xff]/;
/** Within what every JavaScript engine allows a string. */
const MAX_LENGTH = 2 ** 28 - 16;

/** Changes the case of the ASCII letters from `first` on, and leaves other bytes alone. */
function flipCase(text: ByteString, first: number): ByteString {
  const bytes = toBytes(text);
  for (let i = 0; i < bytes.length; i++) if (bytes[i] >= first && bytes[i] < first + 26) bytes[i] ^= 0x20;
  return fromBytes(bytes);
}

export function stringLibrary(vm: LuaRuntime): LuaTable {
  const check = new Arguments(vm);
  const { meter } = vm;

  /** The first argument, paying for a pass over it that makes another string as long. */
  function transformed(value: LuaValue): ByteString {
    const text = check.string(value, 1);
    meter?.allocate(text.length);
    meter?.work(16 + text.length);
    return text;
  }

  const fromEnd = (index: number, text: ByteString): number => (index < 0 ? text.length + index + 1 : index);

  return addFunctions(vm, vm.newTable(), {
    ...searchLibrary(vm),
    format: createFormat(vm),
    len: (text) => check.string(text, 1).length,
    sub(value, from, to) {
      const text = check.string(value, 1);
      const first = Math.max(1, fromEnd(check.integer(from, 2), text));
      const last = Math.max(0, fromEnd(check.integer(to, 3, -1), text));
      const part = text.slice(first - 1, last);
      meter?.allocate(part.length);
      return detach(part, text);
    },
    byte(value, from, to) {
      const text = check.string(value, 1);
      const index = check.integer(from, 2, 1);
      const first = Math.max(1, fromEnd(index, text));
      const last = Math.min(text.length, fromEnd(check.integer(to, 3, index), text));
      if (first === last) return text.charCodeAt(first - 1);
      if (last - first >= MAX_RESULTS) throw new Error('string slice too long');
      const bytes = [];
      for (let i = first; i <= last; i++) bytes.push(text.charCodeAt(i - 1));
      meter?.work(bytes.length);
      return bytes;
    },
    char(...args) {
      meter?.allocate(args.length);
      for (let i = 0; i < args.length; i++) {
        const byte = check.integer(args[i], i + 1);
        if (byte < 0 || byte > 255) throw new ArgumentError(i + 1, 'invalid value');
        args[i] = byte;
      }
      return args.length === 1 ? String.fromCharCode(args[0] as number) : String.fromCharCode(...(args as number[]));
    },
    rep(value, times, between) {
      const text = check.string(value, 1);
      const count = check.integer(times, 2);
      const unit = text + check.string(between, 3, '');
      if (count <= 0 || unit === '') return '';
      meter?.allocate(unit.length * count);
      meter?.work((unit.length * count) / 128);
      if (unit.length * count > MAX_LENGTH) throw new Error('not enough memory');
      return unit.repeat(count - 1) + text;
    },
    reverse: (value) => fromBytes(toBytes(transformed(value)).reverse()),
    lower(value) {
      const text = transformed(value);
      return HIGH_BYTE.test(text) ? flipCase(text, 0x41) : text.toLowerCase();
    },
    upper(value) {
      const text = transformed(value);
      return HIGH_BYTE.test(text) ? flipCase(text, 0x61) : text.toUpperCase();
    },
  });
}
