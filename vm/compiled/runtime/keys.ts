import type { ByteString } from '../../vm.ts';
import { evaluate } from '../evaluate.ts';
import { member } from '../codegen/literals.ts';
import type { Operations } from './operations.ts';
import type { Value } from './values.ts';

/** How often a key is looked up the general way before it is worth a function of its own. */
const WARM = 64;

/** Looks up one string key in what lacks it: along a chain of `__index` tables, or in the methods of strings. */
export class KeyLookup {
  get: (object: Value, depth: number, site: number) => Value;

  constructor(key: ByteString, operations: Operations) {
    let uses = 0;
    this.get = (object, depth, site) => {
      if (++uses === WARM) this.get = specialised(key, operations);
      return operations.index(object, key, depth, site);
    };
  }
}

/** With the key written in its source, the JavaScript engine caches where it is in each table of the chain. */
function specialised(key: ByteString, operations: Operations): KeyLookup['get'] {
  const make = evaluate<(operations: Operations, key: ByteString) => KeyLookup['get']>(`(ops, key) => (o, d, s) => {
    for (let link = 0; link < 16; link++) {
      const next = (typeof o === "string" ? ops.typeMetatables.string : o?.Δmeta)?.__index;
      if (next === undefined && o?.Δitems !== undefined) return undefined;
      if (next?.Δitems === undefined) break;
      const value = (o = next)${member(key)};
      if (value !== undefined) return value;
    }
    return ops.index(o, key, d, s);
  }`);
  return make(operations, key);
}
