import type { ByteString } from '../../vm.ts';
import { member } from '../codegen/literals.ts';
import { evaluate } from '../evaluate.ts';
import type { Operations } from './operations.ts';
import type { Value } from './values.ts';

/** How often a key is used the general way before it is worth functions of its own. */
const WARM = 64;

/** Reads and writes one string key where a site's own code cannot: in classes, in strings, and in userdata's peers. */
export class KeyAccess {
  /** For an object that does not have the key itself. */
  get: (object: Value, depth: number, site: number) => Value;
  set: (object: Value, value: Value, depth: number, site: number) => Value;

  constructor(key: ByteString, operations: Operations) {
    let uses = 0;
    const count = (): unknown => ++uses === WARM && Object.assign(this, specialised(key, operations));
    this.get = (object, depth, site) => (count(), operations.index(object, key, depth, site));
    this.set = (object, value, depth, site) => (count(), operations.assign(object, key, value, depth, site));
  }
}

/** With the key written in their source, the JavaScript engine caches where it is in each table on the way. */
function specialised(key: ByteString, operations: Operations): KeyAccess {
  const field = member(key);
  const make = evaluate<(operations: Operations, key: ByteString) => KeyAccess>(`(ops, key) => {
    function get(o, d, s) {
      for (let link = 0; link < 16; link++) {
        let next = (typeof o === "string" ? ops.typeMetatables.string : o?.Δmeta)?.__index;
        if (next === undefined && o?.Δitems !== undefined) return undefined;
        if (typeof next === "function" && next.Δfirst !== undefined) {
          const found = next.Δfirst${field} ?? get(next.Δfirst, d, Math.abs(s));
          if (found !== undefined) return found;
          next = next.Δsecond;
        }
        if (next?.Δitems === undefined) break;
        const value = (o = next)${field};
        if (value !== undefined) return value;
      }
      return ops.index(o, key, d, s);
    }
    function set(o, value, d, s) {
      const peer = o?.Δpayload === undefined ? undefined : o.Δmeta?.__newindex;
      if (peer?.Δitems === undefined || peer${field} === undefined || ops.watcher !== undefined) {
        return ops.assign(o, key, value, d, s);
      }
      peer${field} = value;
    }
    return { get, set };
  }`);
  return make(operations, key);
}
