import type { ByteString } from '../../vm.ts';
import { literal, member } from '../codegen/literals.ts';
import { evaluate } from '../evaluate.ts';
import { type Key, type InlineCaches, methodFor } from './inline-caches.ts';
import type { Operations } from './operations.ts';
import { noteName } from './table.ts';
import { PENDING, type Userdata, type Value } from './values.ts';

/** How often a key is used the general way before it is worth functions of its own. */
const HOT_THRESHOLD = 64;

/** A class that is used once is not worth watching, so one walk in this many is remembered. A prime misses cycles. */
const WALKS = 31;

/** Reads and writes one string key where a site's own code cannot: in classes, in strings, and in userdata's peers. */
export class KeyAccess implements Key {
  slot = 0;
  isCached = false;
  caches: Key['caches'] = [];
  globalCaches: Key['globalCaches'] = [];
  isTraced = false;
  traceDelay = 0;
  samples = 0;
  sampled: Key['sampled'] = undefined;
  private uses = 0;

  constructor(
    readonly name: ByteString,
    private readonly operations: Operations,
    private readonly inlineCaches: InlineCaches,
  ) {}

  /** For an object that does not have the key itself. */
  get(object: Value, depth: number, site: number): Value {
    this.count();
    return this.operations.index(object, this.name, depth, site);
  }

  set(object: Value, value: Value, depth: number, site: number): Value {
    this.count();
    return this.operations.assign(object, this.name, value, depth, site);
  }

  /** As `get`, for a call. */
  method(object: Value, depth: number, site: number): Value {
    const found = this.get(object, depth, site);
    return found === PENDING || (object as Userdata).Δcache === undefined ? found : methodFor(object, found);
  }

  private count(): void {
    if (++this.uses === HOT_THRESHOLD) Object.assign(this, specialize(this, this.operations, this.inlineCaches));
  }
}

/**
 * With the key written in their source, the JavaScript engine caches where it is in each table on the way. The usual
 * cases are short enough for it to inline.
 */
function specialize(key: KeyAccess, operations: Operations, caches: InlineCaches): object {
  const [name, field] = [literal(key.name), member(key.name)];
  const make = evaluate<(...needs: unknown[]) => object>(`(key, ops, caches, methodFor, noteName) => {
    let walks = 0;
    function inherited(o, d, s) {
      const parent = (typeof o === "string" ? ops.typeMetatables.string : o?.Δmeta)?.__index;
      if (parent === undefined) return o?.Δitems === undefined ? ops.index(o, key.name, d, s) : undefined;
      if (typeof parent === "function" && typeof o === "string") return ops.index(o, key.name, d, s);
      const known = parent.Δinherited?.[key.slot + 1];
      return known === undefined ? walk(o, parent, d, s) : known ?? undefined;
    }
    function walk(o, parent, d, s) {
      if (++walks % ${WALKS} === 0 && (typeof parent === "function" || parent.Δitems !== undefined))
        caches.cacheInherited(parent, key);
      for (let link = 0; link < 16; link++) {
        const next = (typeof o === "string" ? ops.typeMetatables.string : o?.Δmeta)?.__index;
        if (next === undefined && o?.Δitems !== undefined) return undefined;
        if (next?.Δitems === undefined) break;
        const value = (o = next)${field};
        if (value !== undefined) return value;
      }
      return ops.index(o, key.name, d, s);
    }
    function cached(o, d, s) {
      const known = o.Δcache[key.slot + 1];
      return known === undefined ? fill(o, d, s) : known ?? undefined;
    }
    function fill(o, d, s) {
      caches.fill(o, key);
      const peer = o.Δpeer;
      const known = peer?.[${name}] ?? o.Δcache[key.slot + 1] ?? undefined;
      if (known !== undefined || peer === undefined) return known ?? ops.index(o, key.name, d, s);
      const base = o.Δtype.__index.Δsecond;
      return inherited(peer, d, Math.abs(s)) ?? base${field} ?? inherited(base, d, s);
    }
    function get(o, d, s) {
      return o?.Δcache === undefined ? inherited(o, d, s) : o.Δpeer?.[${name}] ?? cached(o, d, s);
    }
    function method(o, d, s) {
      return o?.Δcache === undefined ? inherited(o, d, s) : methodFor(o, get(o, d, s));
    }
    function add(o, value, d, s) {
      const table = o?.Δpeer ?? o;
      const watch = table?.Δwatch;
      if (watch === undefined || table.Δmeta?.__newindex !== undefined || ops.watcher !== undefined) {
        if (o?.Δcache !== undefined && o.Δpeer === undefined) caches.fill(o, key);
        return ops.assign(o, key.name, value, d, s);
      }
      if (table.Δhash !== undefined && (value === undefined || table${field} === undefined) &&
          !noteName(table.Δhash, key.name, value)) return ops.assign(o, key.name, value, d, s);
      watch?.writing(table, key.name, value);
      table${field} = value;
    }
    function set(o, value, d, s) {
      const peer = o?.Δpeer;
      if (peer === undefined || peer${field} === undefined || ops.watcher !== undefined ||
          value === undefined && peer.Δhash !== undefined) return add(o, value, d, s);
      peer${field} = value;
    }
    return { get, set, method };
  }`);
  return make(key, operations, caches, methodFor, noteName);
}
