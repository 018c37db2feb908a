import type { Binder } from '../../bindings/tolua/binder.ts';
import type { DebugTarget } from '../../vm/debug.ts';
import { formatNumber } from '../../vm/lib/numbers.ts';
import { metafield } from '../../vm/lib/runtime.ts';
import { decodeText, encodeText } from '../../vm/strings.ts';
import { KEYWORDS } from '../../vm/syntax/lexer.ts';
import type { ByteString, LuaTable, LuaValue } from '../../vm/vm.ts';
import { describeValue } from '../describe.ts';

const MAX_ENTRIES = 6;
/** Of a string by itself, and of one inside a table. */
const [MAX_BYTES, MAX_INNER_BYTES] = [10_000, 40];
const NAME = new RegExp(`^(?!(?:${KEYWORDS.replaceAll(' ', '|')})$)[A-Za-z_]\\w*$`);
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

/** As Lua source, so that it can be edited. Bytes that are not text are shown by number. */
function quote(bytes: ByteString, maxBytes: number): string {
  const text = decodeText(bytes);
  const isText = encodeText(text) === bytes;
  const whole = isText ? text : bytes;
  const escaped = whole
    .slice(0, maxBytes)
    .replace(
      isText ? /["\\]|[^ -\uffff]/g : /["\\]|[^ -~]/g,
      (each) => ESCAPES[each] ?? `\\${String(each.charCodeAt(0)).padStart(3, '0')}`,
    );
  return whole.length > maxBytes ? `"${escaped}"... (${bytes.length} bytes)` : `"${escaped}"`;
}

/** Whether a key can be written after a dot. */
export function isName(key: LuaValue): key is ByteString {
  return typeof key === 'string' && NAME.test(key);
}

function previewTable(lua: Binder, target: DebugTarget, table: LuaTable, isInner: boolean): string {
  const { vm } = target;
  const className = metafield(vm, table, '__cname');
  const prefix = typeof className === 'string' ? `${decodeText(className)} ` : '';
  if (isInner) return `${prefix}{...}`;
  const items: string[] = [];
  let count = 0;
  vm.forEach(table, (key, value) => {
    if (++count > MAX_ENTRIES) return;
    const name = key === count ? '' : `${isName(key) ? key : `[${previewOf(lua, target, key, true)}]`} = `;
    items.push(name + previewOf(lua, target, value, true));
  });
  if (count > MAX_ENTRIES) items.push(`... ${count - MAX_ENTRIES} more`);
  return `${prefix}{${items.join(', ')}}`;
}

/** A value on one line. It runs no metamethod. */
export function previewOf(lua: Binder, target: DebugTarget, value: LuaValue, isInner = false): string {
  const { vm } = target;
  if (value === undefined) return 'nil';
  if (typeof value === 'boolean') return String(value);
  // Lua prints 14 digits, which do not tell two ids apart.
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : formatNumber(value);
  if (typeof value === 'string') return quote(value, isInner ? MAX_INNER_BYTES : MAX_BYTES);
  if (vm.isTable(value)) return previewTable(lua, target, value, isInner);
  if (!vm.isFunction(value)) return vm === lua.vm ? describeValue(lua, value) : `<${vm.typeOf(value)}>`;
  const definition = isInner ? undefined : target.definitionOf(value);
  return definition ? `<function ${decodeText(definition)}>` : '<function>';
}
