/** What a chunk's values weigh. The weights are fixed, so a measure is the same on every machine. */

import { fengari, type TString, type TValue } from '../vm/fengari/internals.ts';
import { NIL, STRING } from '../vm/fengari/values.ts';
import { Callback } from './types.ts';

const { LClosure, lua_State, luaS_hashlongstr, Table, Udata } = fengari;

// In bytes.
export const SLOT_BYTES = 48;
export const FIELD_BYTES = 160;
export const TABLE_BYTES = 112;
export const CLOSURE_BYTES = 96;
export const HANDLE_BYTES = 256;
const NATIVE_CLOSURE_BYTES = 400;

/** The Lua values that native functions keep in their closures, where no walk could find them. */
export type Captures = WeakMap<object, readonly unknown[]>;

/** The bytes of all that can be reached from some values. */
export function footprintOf(roots: Iterable<unknown>, captures: Captures): number {
  const reached = new Set<unknown>();
  let bytes = 0;

  function weigh(text: string): void {
    // Reading a joined string has JavaScript flatten it, which frees its many pieces.
    if (text.charCodeAt(0) >= 0) bytes += text.length;
  }

  function visit(value: unknown): void {
    if (typeof value === 'string') weigh(value);
    else if (typeof value === 'object' && value !== null) reached.add(value);
  }

  function visitSlot({ type, value }: TValue): void {
    if (type === STRING && !reached.has(value)) weigh(luaS_hashlongstr(value as TString));
    if (type !== NIL) visit(value);
  }

  for (const root of roots) visit(root);
  for (const object of reached) {
    if (object instanceof Table) {
      bytes += TABLE_BYTES + SLOT_BYTES * object.items.length + FIELD_BYTES * object.strong.size;
      for (const item of object.items) if (item) visitSlot(item);
      object.strong.forEach(({ value }, key) => {
        visit(key);
        visitSlot(value);
      });
      visit(object.metatable);
    } else if (object instanceof LClosure) {
      bytes += CLOSURE_BYTES + SLOT_BYTES * object.upvals.length;
      object.upvals.forEach(visitSlot);
    } else if (object instanceof lua_State) {
      // The slots above its top hold what earlier calls left, and that is memory too.
      bytes += SLOT_BYTES * object.stack.length;
      object.stack.forEach(visitSlot);
    } else if (object instanceof Udata) {
      bytes += HANDLE_BYTES;
      visit(object.metatable);
    } else if (object instanceof Callback) {
      bytes += HANDLE_BYTES;
    } else if (captures.has(object as object)) {
      bytes += NATIVE_CLOSURE_BYTES;
      captures.get(object as object)?.forEach(visit);
    }
  }
  return bytes;
}
