/** The only ways in which text from a chunk enters JavaScript: as a quoted string, or cut down to a name. */

import type { ByteString } from '../../vm.ts';
import type { Constant } from '../../syntax/tree.ts';

const IDENTIFIER = /^[A-Za-z_]\w*$/;
/** One of each kind of value that is not a table, and that has properties of JavaScript's own. */
const OTHER_VALUES: readonly object[] = [Object(''), Object(0), Object(true), function () {}];

export function literal(value: Constant['value']): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Object.is(value, -0)) return '(-0)';
  return typeof value === 'number' && value < 0 ? `(${value})` : String(value);
}

/** `.name`, or `["any key"]`. */
export function member(key: ByteString): string {
  return IDENTIFIER.test(key) ? `.${key}` : `[${literal(key)}]`;
}

/** Whether reading the key from a value that is not a table gives `undefined`, so that no check is needed first. */
export function isTablesOnly(key: ByteString): boolean {
  return IDENTIFIER.test(key) && !OTHER_VALUES.some((value) => key in value);
}

/** A URL that is safe in a comment, whatever the chunk is called. */
export function chunkUrl(name: ByteString): string {
  return `lua:///${name.replace(/[^\w./-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`)}`;
}

/** A JavaScript name like the Lua one, for debuggers. It holds a `$`, which the names of the runtime never do. */
export function identifier(name: ByteString, suffix: string | number): string {
  return `${name.replace(/[.:]/g, '_').replace(/\W/g, (byte) => `$x${byte.charCodeAt(0).toString(16)}`)}$${suffix}`;
}
