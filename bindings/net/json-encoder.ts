import { formatGeneral } from '../../vm/lib/numbers.ts';
import { decodeText, encodeText } from '../../vm/strings.ts';
import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { JsonSettings } from './json-settings.ts';

/** Bytes past ASCII pass as they are, so a string in any encoding survives. */
function quote(string: ByteString, { escapesSlash, replacesInvalidUtf8 }: JsonSettings): ByteString {
  const quoted = JSON.stringify(replacesInvalidUtf8 ? encodeText(decodeText(string)) : string);
  return escapesSlash ? quoted.replaceAll('/', '\\/').replaceAll('\x7f', '\\u007f') : quoted;
}

function numeral(number: number, { precision, invalidNumbers }: JsonSettings): string {
  if (!Number.isFinite(number)) {
    if (!invalidNumbers) throw new Error('cannot encode nan or inf as JSON');
    return invalidNumbers === 'null' ? 'null' : String(number);
  }
  return precision
    ? (number < 0 || Object.is(number, -0) ? '-' : '') + formatGeneral(Math.abs(number), precision, false)
    : String(number);
}

/** The length of the array that these keys make, or `undefined` for an object. */
function arrayLength(keys: readonly LuaValue[], { sparse, emptyTableAsObject }: JsonSettings): number | undefined {
  if (keys.length === 0) return emptyTableAsObject ? undefined : 0;
  let length = 0;
  for (const key of keys) {
    if (typeof key !== 'number' || !Number.isInteger(key) || key < 1) return undefined;
    length = Math.max(length, key);
  }
  if (sparse.ratio <= 0 || length <= sparse.safe || length <= keys.length * sparse.ratio) return length;
  if (sparse.convert) return undefined;
  throw new Error(`cannot encode an excessively sparse array as JSON (${keys.length} of ${length} items)`);
}

/** Reads tables raw. */
export function encodeJson(vm: Vm, root: LuaValue, settings: JsonSettings): ByteString {
  const open = new Set<LuaTable>();
  const isSupported = (value: LuaValue): boolean => !isReference(value) || value === settings.null || vm.isTable(value);

  function member(table: LuaTable, key: LuaValue): ByteString[] {
    const value = vm.rawGet(table, key);
    const name = typeof key === 'number' ? (Number.isFinite(key) ? String(key) : numeral(key, settings)) : key;
    if (settings.skipsUnsupported && !(typeof name === 'string' && isSupported(value))) return [];
    if (typeof name !== 'string') throw new Error(`cannot encode a ${vm.typeOf(key)} as a JSON key`);
    return [`${quote(name, settings)}:${encode(value)}`];
  }

  function encodeTable(table: LuaTable): ByteString {
    if (open.has(table)) throw new Error('cannot encode a table that contains itself as JSON');
    if (open.size >= settings.encodeDepth) throw new Error(`cannot encode JSON nested more than ${open.size} deep`);
    open.add(table);
    const keys: LuaValue[] = [];
    vm.forEach(table, (key) => keys.push(key));
    const length = arrayLength(keys, settings);
    const text =
      length === undefined
        ? `{${keys.flatMap((key) => member(table, key)).join(',')}}`
        : `[${Array.from({ length }, (_, i) => encode(vm.rawGet(table, i + 1))).join(',')}]`;
    open.delete(table);
    return text;
  }

  function encode(value: LuaValue): ByteString {
    if (value === undefined || value === settings.null) return 'null';
    if (typeof value === 'string') return quote(value, settings);
    if (typeof value === 'number') return numeral(value, settings);
    if (typeof value === 'boolean') return String(value);
    if (vm.isTable(value)) return encodeTable(value);
    throw new Error(`cannot encode a ${vm.typeOf(value)} as JSON`);
  }

  return encode(root);
}
