import type { Binder } from '../bindings/tolua/binder.ts';
import { Node } from '../core/scene/node.ts';
import { decodeText } from '../vm/strings.ts';
import type { LuaTable, LuaValue } from '../vm/vm.ts';
import { classNameOf } from './nodes.ts';

const [MAX_DEPTH, MAX_ENTRIES, MAX_VALUES] = [4, 100, 1000];
const MAX_STRING_BYTES = 10_000;
/** A table that fits in this many characters takes one line. */
const WIDTH = 60;
const NAME = /^[A-Za-z_]\w*$/;

function quote(string: string): string {
  const shown = decodeText(string.slice(0, MAX_STRING_BYTES));
  const rest = string.length > MAX_STRING_BYTES ? ` ... ${string.length - MAX_STRING_BYTES} more bytes` : '';
  return (shown.includes('\n') ? `[[\n${shown}]]` : JSON.stringify(shown)) + rest;
}

/** A value much as Lua source would give it, within bounds of depth and length. It runs no metamethod. */
export function describeValue(lua: Binder, root: LuaValue): string {
  const { vm } = lua;
  const open = new Set<LuaTable>();
  let budget = MAX_VALUES;

  function describeTable(table: LuaTable, indent: string): string {
    if (open.has(table)) return '{ itself }';
    const entries: [LuaValue, LuaValue][] = [];
    let count = 0;
    vm.forEach(table, (key, value) => count++ < MAX_ENTRIES && entries.push([key, value]));
    if (count === 0) return '{}';
    if (open.size >= MAX_DEPTH || budget <= 0) return '{ ... }';
    open.add(table);
    budget -= entries.length;
    const inner = `${indent}  `;
    const items = entries.map(([key, value], i) => {
      if (key === i + 1) return describe(value, inner);
      const name = typeof key === 'string' && NAME.test(key) ? key : `[${describe(key, inner)}]`;
      return `${name} = ${describe(value, inner)}`;
    });
    open.delete(table);
    if (count > entries.length) items.push(`... ${count - entries.length} more`);
    const line = `{ ${items.join(', ')} }`;
    return line.length <= WIDTH && !line.includes('\n') ? line : `{\n${inner}${items.join(`,\n${inner}`)}\n${indent}}`;
  }

  function describe(value: LuaValue, indent: string): string {
    if (value === undefined) return 'nil';
    if (typeof value === 'boolean') return String(value);
    if (typeof value === 'number') return lua.formatNumber(value);
    if (typeof value === 'string') return quote(value);
    if (vm.isTable(value)) return describeTable(value, indent);
    const object = lua.handles.of(value)?.object;
    if (!(object instanceof Node)) return `<${lua.describe(value)}>`;
    return `<${classNameOf(lua, object)}${object.name && ` ${JSON.stringify(object.name)}`}>`;
  }

  return describe(root, '');
}
