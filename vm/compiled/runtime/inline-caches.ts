/**
 * Inline caches for what userdata and tables inherit, and for what globals hold. Each table on the way to a cached value
 * is given a `Watch`, which invalidates the cache when it changes, so a cached value needs no check when it is used.
 * Where the way leads through an `__index` function, all that a trace of the function has read is watched too.
 */

import type { ByteString } from '../../vm.ts';
import { ANY_OBJECT, type Tracer } from '../interpreter/tracer.ts';
import { makeWatchable, namesOf, weakStoreOf } from './table.ts';
import {
  type Cache,
  type Cell,
  type Fn,
  isName,
  isTable,
  EMPTY_CACHE,
  type Table,
  type Userdata,
  type Value,
  type Watch,
} from './values.ts';

/** How many lookups make a shape worth caching. */
const HOT_THRESHOLD = 16;
/** Past these, a shape's peers are taken to be maps, and its classes to be made without end. */
const [MAX_OWN_KEYS, MAX_CACHE_ENTRIES] = [1024, 1 << 15];
const MAX_CHAIN_LENGTH = 16;
/** A trace takes as long as many calls, so this many chances are passed over after one that failed or did not last. */
const TRACE_DELAY = 64;
/** A parent is worth a cache if it comes twice in this many samples of a key. One of thousands of proxies is not. */
const SAMPLE_WINDOW = 256;

/** A string key, and the caches that hold its values. */
export interface Key {
  readonly name: ByteString;
  /** Its index in a `Cache`. 0 has none. */
  slot: number;
  /** Whether any of the caches below has an entry. */
  isCached: boolean;
  caches: WeakRef<Cache>[];
  globalCaches: GlobalCacheEntry[];
  /** Whether a function gave any of its cached values. */
  isTraced: boolean;
  traceDelay: number;
  /** How many of its lookups have been sampled, and the parents that those of this window met. */
  samples: number;
  sampled: WeakSet<Parent> | undefined;
}

/** What an `__index` may hold. */
type Parent = Table | Fn;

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
    readonly classes: readonly Parent[],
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

function watchedCell(changed: (cell: Cell) => void): Cell {
  return {
    held: undefined as Value,
    get v() {
      return this.held;
    },
    set v(value) {
      this.held = value;
      changed(this);
    },
  } as Cell & { held: Value };
}

export class InlineCaches {
  private readonly keys = new Map<ByteString, Key>();
  /** By the class of their metatable, and then by that of their peers, or the same one again. */
  private shapes = new WeakMap<Table, WeakMap<Parent, Shape>>();
  /** For a key, a table's contents, a cell or a `Proto`: the keys whose traces have read it. */
  private readonly dependents = new WeakMap<object, Set<Key>>();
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
  /** Of a table that a trace has read by keys that have no `Key`, until it changes. */
  readonly contentsWatch: Required<Watch> = {
    ...this.classWatch,
    writing: (table, name, value) => {
      this.contentsWatch.writingEntry(table);
      this.classWatch.writing(table, name, value);
    },
    writingEntry: (table) => {
      table.Δwatch = this.classWatch;
      this.changed(table);
    },
  };
  /** The prototype of a cell that a trace has read. */
  private readonly watchedCell = watchedCell((cell) => this.changed(cell));

  /** @param codeKeys The names that compiled code spells out. Those that scripts work out have no end, and get no `Key`. */
  constructor(
    private readonly codeKeys: ReadonlyMap<Value, Key>,
    private readonly tracer: Tracer,
  ) {}

  /** Caches a key's inherited value, where that can be known, and sets the userdata's `Δcache` and `Δpeer`. */
  fill(userdata: Userdata, key: Key): void {
    if (this.count > MAX_CACHE_ENTRIES) this.clear();
    const shape = this.assignShape(userdata);
    if (!shape || ++shape.uses < HOT_THRESHOLD) return;
    const { cache, ownKeys } = shape;
    if (cache[key.slot + 1] !== undefined) return;
    let value: Value | null = null;
    for (const start of shape.classes) if (value === null) value = this.find(start, key);
    // A dead object would cache a method's slower copy for the live ones.
    if (value === undefined || (typeof value === 'function' && value.Δfor && !userdata.Δsubject)) return;
    const mayBeShadowed = ownKeys.has(key.name) || ownKeys.size >= MAX_OWN_KEYS;
    this.store(cache, key, mayBeShadowed ? undefined : methodFor(userdata, value ?? undefined), value);
  }

  /** Caches what the tables whose `__index` is `parent` inherit, where that can be known. */
  cacheInherited(parent: Parent, key: Key): void {
    if (++key.samples % SAMPLE_WINDOW === 0 || !key.sampled) key.sampled = new WeakSet();
    if (!key.sampled.has(parent)) return void key.sampled.add(parent);
    if (this.count > MAX_CACHE_ENTRIES) this.clear();
    const value = this.find(parent, key);
    if (value !== undefined) this.store((parent.Δinherited ??= EMPTY_CACHE.slice()), key, value ?? undefined, value);
  }

  /** For a key, a table's contents, a cell or a `Proto`. */
  changed(dependency: object): void {
    const keys = this.dependents.get(dependency);
    if (!keys) return;
    this.dependents.delete(dependency);
    for (const key of keys) this.invalidate(key);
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
    if (
      !(isTable(index) || typeof index === 'function') ||
      (peer.Δmeta && !this.watch(peer.Δmeta, this.metatableWatch))
    )
      return undefined;
    const shape = (watch.shape = this.shapeOf(base, index));
    for (const name of namesOf(peer)) this.markShadowed(shape, name);
    userdata.Δcache = shape.cache;
    return shape;
  }

  private shapeOf(base: Table, own: Parent): Shape {
    let byPeerClass = this.shapes.get(base);
    if (!byPeerClass) this.shapes.set(base, (byPeerClass = new WeakMap()));
    let shape = byPeerClass.get(own);
    if (!shape) byPeerClass.set(own, (shape = new Shape(own === base ? [base] : [own, base], this.epoch)));
    return shape;
  }

  private store(cache: Cache, key: Key, method: Value, value: Value | null): void {
    key.slot ||= this.lastSlot += 2;
    this.register(key);
    while (cache.length < key.slot + 2) cache.push(undefined);
    cache[key.slot] = method;
    cache[key.slot + 1] = value;
    key.caches.push(new WeakRef(cache));
    this.count++;
  }

  /** `null` for nil, and `undefined` where that cannot be known in advance. */
  private find(start: Parent, key: Key): Value | null {
    let object: Value = ANY_OBJECT;
    let parent: Value = start;
    for (let link = 0; link < MAX_CHAIN_LENGTH && isTable(parent) && this.watch(parent, this.classWatch); link++) {
      if (parent[key.name] !== undefined) return parent[key.name] as Value;
      if (parent.Δmeta && !this.watch(parent.Δmeta, this.metatableWatch)) break;
      object = parent;
      parent = parent.Δmeta?.__index as Value;
      if (parent === undefined) return null;
    }
    return typeof parent === 'function' ? this.findThrough(parent, object, key) : undefined;
  }

  private findThrough(handler: Fn, object: Value, key: Key): Value | null {
    if (--key.traceDelay > 0) return undefined;
    key.traceDelay = TRACE_DELAY;
    const trace = this.tracer.trace(handler, object, key.name);
    if (!trace?.metatables.every((metatable) => this.watch(metatable, this.metatableWatch))) return undefined;
    for (const [table, name] of trace.entries) {
      const read = typeof name === 'string' && isName(name) ? this.codeKeys.get(name) : undefined;
      if (!this.watch(table, read ? this.classWatch : this.contentsWatch)) return undefined;
      if (read) this.register(read);
      this.depend(key, read ?? table);
    }
    for (const cell of trace.cells) {
      this.depend(key, cell);
      if ('held' in cell) continue;
      const { v } = cell;
      delete (cell as Partial<Cell>).v;
      Object.assign(Object.setPrototypeOf(cell, this.watchedCell), { held: v });
    }
    for (const proto of trace.protos) this.depend(key, proto);
    [key.isTraced, key.traceDelay] = [true, 0];
    return trace.value ?? null;
  }

  private depend(key: Key, dependency: object): void {
    this.dependents.set(dependency, (this.dependents.get(dependency) ?? new Set()).add(key));
  }

  /** A table keeps the watch that hears of most. */
  private watch(table: Table, watch: Watch): boolean {
    const { Δwatch: present } = table;
    if (present instanceof PeerWatch || weakStoreOf(table)) return false;
    if (watch !== this.metatableWatch) makeWatchable(table);
    if (watch === this.contentsWatch || present === null || present === this.metatableWatch) table.Δwatch = watch;
    return true;
  }

  private register(key: Key): void {
    key.isCached = true;
    this.keys.set(key.name, key);
  }

  private invalidate(key: Key): void {
    if (!key.isCached) return;
    for (const cache of key.caches) cache.deref()?.fill(undefined, key.slot, key.slot + 2);
    for (const globalCache of key.globalCaches) [globalCache.table, globalCache.value] = [null, undefined];
    this.count -= key.caches.length + key.globalCaches.length;
    if (key.isTraced) key.traceDelay = TRACE_DELAY;
    [key.caches, key.globalCaches, key.isCached, key.isTraced] = [[], [], false, false];
    this.changed(key);
  }

  /** Drops every shape. Each userdata finds its new one at its next lookup. */
  clear(): void {
    for (const key of this.keys.values()) key.isTraced = false;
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
