import { decodeTextFile, isUtf16 } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { decodeText, encodeText } from '../../vm/strings.ts';
import { toBytes } from '../../vm/strings.ts';
import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { textFromLua, textToLua } from '../tolua/text.ts';

/** Where JSON libraries differ. The names and defaults are lua-cjson's. */
export class JsonSettings {
  /** What stands for null, besides nil. */
  null: LuaValue = undefined;
  /** Whether null decodes to `null` rather than to nil. */
  keepsNull = true;
  emptyTableAsObject = true;
  escapesSlash = true;
  /** Whether broken UTF-8 is encoded as U+FFFD, so that the result is always text. */
  replacesInvalidUtf8 = false;
  /** Whether a value that JSON cannot hold is left out of an object, where it would be an error. */
  skipsUnsupported = false;
  /** Significant digits; without a count, as many as give the same number back. */
  precision: number | undefined = undefined;
  /** Whether nan and inf are encoded as JavaScript spells them, or as null, where they would be an error. */
  invalidNumbers: boolean | 'null' = false;
  encodeDepth = 1000;
  decodeDepth = 1000;
  /** An array longer than `safe`, and than `ratio` times its items, is an object if `convert`, and else an error. */
  sparse = { convert: false, ratio: 2, safe: 10 };
}

/** Bytes past ASCII pass as they are, so a string in any encoding survives. */
function quote(string: ByteString, { escapesSlash, replacesInvalidUtf8 }: JsonSettings): ByteString {
  const quoted = JSON.stringify(replacesInvalidUtf8 ? encodeText(decodeText(string)) : string);
  return escapesSlash ? quoted.replaceAll('/', '\\/') : quoted;
}

function numeral(number: number, { precision, invalidNumbers }: JsonSettings): string {
  if (!Number.isFinite(number)) {
    if (!invalidNumbers) throw new Error('cannot encode nan or inf as JSON');
    return invalidNumbers === 'null' ? 'null' : String(number);
  }
  return String(precision ? Number(number.toPrecision(precision)) : number);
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
    const name = typeof key === 'number' ? String(key) : key;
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

function parse(source: ByteString): unknown {
  // Hand-edited files, and servers that join strings, leave tabs and line ends raw inside a string.
  const escapeRawWhitespace = (text: string): string =>
    text.replace(/"[^"\\]*(?:\\[^][^"\\]*)*"?/g, (string) =>
      string.replace(/[\t\n\r]/g, (raw) => JSON.stringify(raw).slice(1, -1)),
    );
  const text = isUtf16(toBytes(source.slice(0, 2)))
    ? decodeTextFile(toBytes(source))
    : textFromLua(source).replace(/^\ufeff/, '');
  try {
    return JSON.parse(text);
  } catch (cause) {
    try {
      return JSON.parse(escapeRawWhitespace(text));
    } catch {
      throw new Error(`cannot decode JSON: ${messageOf(cause)}`, { cause });
    }
  }
}

export function decodeJson(vm: Vm, source: ByteString, settings: JsonSettings): LuaValue {
  function convert(value: unknown, depth: number): LuaValue {
    if (value === null) return settings.keepsNull ? settings.null : undefined;
    if (typeof value === 'string') return textToLua(value);
    if (typeof value !== 'object') return value as number | boolean;
    if (depth >= settings.decodeDepth) throw new Error(`cannot decode JSON nested more than ${depth} deep`);
    const table = vm.newTable();
    if (Array.isArray(value)) value.forEach((item, i) => vm.rawSet(table, i + 1, convert(item, depth + 1)));
    else for (const [key, item] of Object.entries(value)) vm.rawSet(table, textToLua(key), convert(item, depth + 1));
    return table;
  }
  return convert(parse(source), 0);
}
