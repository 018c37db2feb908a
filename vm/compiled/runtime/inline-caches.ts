/**
 * Inline caches for what userdata and tables inherit, and for what globals hold. Each table on the way to a cached value
 * is given a `Watch`, which invalidates the cache when it changes, so a cached value needs no check when it is used.
 */

import type { ByteString } from '../../vm.ts';
import { namesOf, weakStoreOf } from './table.ts';
import { type Fn, isTable, EMPTY_CACHE, type Table, type Userdata, type Value, type Watch } from './values.ts';

/** How many lookups make a shape worth caching. */
const HOT_THRESHOLD = 16;
/** Past these, a shape's peers are taken to be maps, and its classes to be made without end. */
const [MAX_OWN_KEYS, MAX_CACHE_ENTRIES] = [1024, 1 << 15];
const MAX_CHAIN_LENGTH = 16;

/** A string key, and the caches that hold its values. */
export interface Key {
  readonly name: ByteString;
  /** The index of the method that it calls; the next is that of its inherited value, with `null` for nil. 0 has none. */
  slot: number;
  /** Whether any of the caches below has an entry. */
  isCached: boolean;
  /** The shapes' caches that hold it. */
  shapeCaches: Userdata['Δcache'][];
  globalCaches: GlobalCacheEntry[];
  /** Its value in each table that is a class, or in what that inherits from; `null` for nil. */
  inherited: WeakMap<Table, Value | null> | undefined;
}

/** A table's own value for a key, which holds until `table` is taken away. */
export interface GlobalCacheEntry {
  table: Table | null;
  value: Value;
}

/** The userdata that inherit from the same tables. */
class Shape {
  readonly cache = EMPTY_CACHE.slice();
  /** The keys that any of their peers has had. */
  readonly ownKeys = new Set<Value>();
  uses = 0;

  constructor(
    readonly classes: readonly Table[],
    readonly epoch: number,
  ) {}
}

/** Watches what is one userdata's alone: its peer, and the metatable that leads to that. */
class PeerWatch implements Watch {
  shape: Shape | undefined = undefined;

  constructor(
    readonly userdata: Userdata,
    private readonly caches: InlineCaches,
  ) {}

  writing(table: Table, key: ByteString): void {
    if (table !== this.userdata.Δpeer) resetCache(this.userdata);
    else if (this.shape && table[key] === undefined) this.caches.markShadowed(this.shape, key);
  }

  settingMetatable(): void {
    resetCache(this.userdata);
  }
}

/** For a userdata whose metatable is about to change. */
export function resetCache(userdata: Userdata): void {
  if (userdata.Δpeer) userdata.Δpeer.Δwatch = (userdata.Δtype as Table).Δwatch = null;
  userdata.Δpeer = undefined;
  userdata.Δcache = EMPTY_CACHE;
}

export class InlineCaches {
  private readonly keys = new Map<ByteString, Key>();
  /** By the class of their metatable, and then by that of their peers, or the same one again. */
  private shapes = new WeakMap<Table, WeakMap<Table, Shape>>();
  private epoch = 0;
  private count = 0;
  private lastSlot = 0;

  /** Of a table that is only a metatable. */
  private readonly metatableWatch: Watch = {
    writing: (table, key, value) => key === '__index' && table.__index !== value && this.clear(),
    settingMetatable() {},
  };
  /** Of a table that keys are looked for in. */
  readonly classWatch: Watch = {
    writing: (table, name, value) => {
      if (Object.is(table[name], value)) return;
      const key = this.keys.get(name);
      if (name === '__index') this.clear();
      else if (key) this.invalidate(key);
    },
    settingMetatable: () => this.clear(),
  };

  /** Caches a key's inherited value, where that can be known, and sets the userdata's `Δcache` and `Δpeer`. */
  fill(userdata: Userdata, key: Key): void {
    if (this.count > MAX_CACHE_ENTRIES) this.clear();
    const shape = this.assignShape(userdata);
    if (!shape || ++shape.uses < HOT_THRESHOLD) return;
    const { cache, ownKeys } = shape;
    if (cache[key.slot + 1] !== undefined) return;
    let value: Value | null = null;
    for (const start of shape.classes) if (value === null) value = this.find(start, key.name);
    // A dead object would cache a method's slower copy for the live ones.
    if (value === undefined || (typeof value === 'function' && value.Δfor && !userdata.Δsubject)) return;
    key.slot ||= this.lastSlot += 2;
    this.register(key);
    while (cache.length < key.slot + 2) cache.push(undefined);
    const mayBeShadowed = ownKeys.has(key.name) || ownKeys.size >= MAX_OWN_KEYS;
    if (typeof value === 'function' && !mayBeShadowed) cache[key.slot] = methodFor(userdata, value);
    cache[key.slot + 1] = value;
    key.shapeCaches.push(cache);
    this.count++;
  }

  /** Caches what the tables whose `__index` is `parent` inherit, where that can be known. */
  cacheInherited(parent: Table, key: Key): void {
    const value = this.find(parent, key.name);
    if (value === undefined) return;
    this.register(key);
    (key.inherited ??= new WeakMap()).set(parent, value);
  }

  cacheGlobal(table: Table, key: Key, globalCache: GlobalCacheEntry): void {
    if (this.count > MAX_CACHE_ENTRIES) this.clear();
    if (!this.watch(table, this.classWatch)) return;
    const isListed = globalCache.table !== null;
    globalCache.table = table;
    globalCache.value = table[key.name] as Value;
    this.register(key);
    if (isListed) return;
    key.globalCaches.push(globalCache);
    this.count++;
  }

  /** A peer of the shape has the key itself, so a call must look there first. */
  markShadowed({ cache, ownKeys }: Shape, name: Value): void {
    if (ownKeys.size >= MAX_OWN_KEYS || ownKeys.has(name)) return;
    if (ownKeys.add(name).size === MAX_OWN_KEYS) cache.fill(undefined);
    const slot = this.keys.get(name as ByteString)?.slot ?? 0;
    if (slot < cache.length) cache[slot] = undefined;
  }

  private assignShape(userdata: Userdata): Shape | undefined {
    const metatable = userdata.Δtype;
    const index = metatable?.__index as Value;
    if (metatable === undefined) return undefined;
    if (typeof index === 'function') return index.Δfirst && this.assignShapeWithPeer(userdata, metatable, index);
    if (!isTable(index) || !this.watch(metatable, this.metatableWatch)) return undefined;
    const shape = this.shapeOf(index, index);
    userdata.Δcache = shape.cache;
    return shape;
  }

  private assignShapeWithPeer(userdata: Userdata, metatable: Table, search: Fn): Shape | undefined {
    const [peer, base] = [search.Δfirst as Table, search.Δsecond as Table];
    if (userdata.Δpeer === undefined) {
      if (peer.Δwatch || weakStoreOf(peer) || metatable.Δwatch || metatable.__newindex !== peer) return undefined;
      peer.Δwatch = metatable.Δwatch = new PeerWatch(userdata, this);
      userdata.Δpeer = peer;
    }
    const watch = peer.Δwatch as PeerWatch;
    if (watch.shape?.epoch === this.epoch) return watch.shape;
    const index = (peer.Δmeta?.__index as Value) ?? base;
    if (!isTable(index) || (peer.Δmeta && !this.watch(peer.Δmeta, this.metatableWatch))) return undefined;
    const shape = (watch.shape = this.shapeOf(base, index));
    for (const name of namesOf(peer)) this.markShadowed(shape, name);
    userdata.Δcache = shape.cache;
    return shape;
  }

  private shapeOf(base: Table, own: Table): Shape {
    let byPeerClass = this.shapes.get(base);
    if (!byPeerClass) this.shapes.set(base, (byPeerClass = new WeakMap()));
    let shape = byPeerClass.get(own);
    if (!shape) byPeerClass.set(own, (shape = new Shape(own === base ? [base] : [own, base], this.epoch)));
    return shape;
  }

  /** `null` for nil, and `undefined` where a function decides or a table cannot be watched. */
  private find(start: Table, name: ByteString): Value | null {
    let table: Value = start;
    for (let link = 0; link < MAX_CHAIN_LENGTH && isTable(table) && this.watch(table, this.classWatch); link++) {
      if (table[name] !== undefined) return table[name] as Value;
      if (table.Δmeta && !this.watch(table.Δmeta, this.metatableWatch)) break;
      table = table.Δmeta?.__index as Value;
      if (table === undefined) return null;
    }
    return undefined;
  }

  private watch(table: Table, watch: Watch): boolean {
    if (table.Δwatch instanceof PeerWatch || weakStoreOf(table)) return false;
    if (table.Δwatch !== this.classWatch) table.Δwatch = watch;
    return true;
  }

  private register(key: Key): void {
    key.isCached = true;
    this.keys.set(key.name, key);
  }

  private invalidate(key: Key): void {
    if (!key.isCached) return;
    for (const cache of key.shapeCaches) cache[key.slot] = cache[key.slot + 1] = undefined;
    for (const globalCache of key.globalCaches) [globalCache.table, globalCache.value] = [null, undefined];
    this.count -= key.shapeCaches.length + key.globalCaches.length;
    [key.shapeCaches, key.globalCaches, key.inherited, key.isCached] = [[], [], undefined, false];
  }

  /** Drops every shape. Each userdata finds its new one at its next lookup. */
  clear(): void {
    for (const key of this.keys.values()) this.invalidate(key);
    this.shapes = new WeakMap();
    this.epoch++;
  }
}

/** What to call for a method that has been found on a value. */
export function methodFor(object: Value, found: Value): Value {
  const subject = (object as Userdata | undefined)?.Δsubject;
  return subject && typeof found === 'function' && found.Δfor ? found.Δfor(subject.constructor) : found;
}
