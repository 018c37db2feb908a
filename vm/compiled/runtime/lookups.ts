/**
 * Remembers what userdata and tables inherit, and what globals hold. Each table on the way to an answer is given a
 * `Watch`, which hears of its changes, so an answer needs no check when it is used.
 */

import type { ByteString } from '../../vm.ts';
import { namesOf, weakStoreOf } from './table.ts';
import { type Fn, isTable, NO_ANSWERS, type Table, type Userdata, type Value, type Watch } from './values.ts';

/** How many lookups make a kind worth its answers. */
const WARM = 16;
/** Past these, a kind's peers are taken to be maps, and its classes to be made without end. */
const [MOST_OWN_KEYS, MOST_ANSWERS] = [1024, 1 << 15];
const LONGEST_CHAIN = 16;

/** A string key, and where its answers are. */
export interface Key {
  readonly name: ByteString;
  /** The index of the method that it calls; the next is that of its inherited value, with `null` for nil. 0 has none. */
  slot: number;
  /** Whether any of what follows holds something. */
  isKnown: boolean;
  /** The answers that hold it. */
  holders: Userdata['Δanswers'][];
  memos: Remembered[];
  /** Its value in each table that is a class, or in what that inherits from; `null` for nil. */
  inherited: WeakMap<Table, Value | null> | undefined;
}

/** A table's own value for a key, which holds until `table` is taken away. */
export interface Remembered {
  table: Table | null;
  value: Value;
}

/** The userdata that inherit from the same tables. */
class Kind {
  readonly answers = NO_ANSWERS.slice();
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
  kind: Kind | undefined = undefined;

  constructor(
    readonly userdata: Userdata,
    private readonly lookups: Lookups,
  ) {}

  writing(table: Table, key: ByteString): void {
    if (table !== this.userdata.Δpeer) forget(this.userdata);
    else if (this.kind && table[key] === undefined) this.lookups.hide(this.kind, key);
  }

  settingMetatable(): void {
    forget(this.userdata);
  }
}

/** For a userdata whose metatable is about to change. */
export function forget(userdata: Userdata): void {
  if (userdata.Δpeer) userdata.Δpeer.Δwatch = (userdata.Δtype as Table).Δwatch = null;
  userdata.Δpeer = undefined;
  userdata.Δanswers = NO_ANSWERS;
}

export class Lookups {
  private readonly keys = new Map<ByteString, Key>();
  /** By the class of their metatable, and then by that of their peers, or the same one again. */
  private kinds = new WeakMap<Table, WeakMap<Table, Kind>>();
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
      else if (key) this.drop(key);
    },
    settingMetatable: () => this.clear(),
  };

  /** Notes the answers for a key, where they can be known. The userdata then has them, and its `Δpeer`. */
  learn(userdata: Userdata, key: Key): void {
    if (this.count > MOST_ANSWERS) this.clear();
    const kind = this.join(userdata);
    if (!kind || ++kind.uses < WARM) return;
    const { answers, ownKeys } = kind;
    if (answers[key.slot + 1] !== undefined) return;
    let value: Value | null = null;
    for (const start of kind.classes) if (value === null) value = this.find(start, key.name);
    // An object that has died would teach the living a method's slower copy.
    if (value === undefined || (typeof value === 'function' && value.Δfor && !userdata.Δsubject)) return;
    key.slot ||= this.lastSlot += 2;
    this.enlist(key);
    while (answers.length < key.slot + 2) answers.push(undefined);
    const mayBeHidden = ownKeys.has(key.name) || ownKeys.size >= MOST_OWN_KEYS;
    if (typeof value === 'function' && !mayBeHidden) answers[key.slot] = methodFor(userdata, value);
    answers[key.slot + 1] = value;
    key.holders.push(answers);
    this.count++;
  }

  /** Notes what the tables whose `__index` is `parent` inherit, where that can be known. */
  learnInherited(parent: Table, key: Key): void {
    const value = this.find(parent, key.name);
    if (value === undefined) return;
    this.enlist(key);
    (key.inherited ??= new WeakMap()).set(parent, value);
  }

  remember(table: Table, key: Key, memo: Remembered): void {
    if (this.count > MOST_ANSWERS) this.clear();
    if (!this.watch(table, this.classWatch)) return;
    const isListed = memo.table !== null;
    memo.table = table;
    memo.value = table[key.name] as Value;
    this.enlist(key);
    if (isListed) return;
    key.memos.push(memo);
    this.count++;
  }

  /** A peer of the kind has the key itself, so a call must look there first. */
  hide({ answers, ownKeys }: Kind, name: Value): void {
    if (ownKeys.size >= MOST_OWN_KEYS || ownKeys.has(name)) return;
    if (ownKeys.add(name).size === MOST_OWN_KEYS) answers.fill(undefined);
    const slot = this.keys.get(name as ByteString)?.slot ?? 0;
    if (slot < answers.length) answers[slot] = undefined;
  }

  private join(userdata: Userdata): Kind | undefined {
    const metatable = userdata.Δtype;
    const index = metatable?.__index as Value;
    if (metatable === undefined) return undefined;
    if (typeof index === 'function') return index.Δfirst && this.joinWithPeer(userdata, metatable, index);
    if (!isTable(index) || !this.watch(metatable, this.metatableWatch)) return undefined;
    const kind = this.kindOf(index, index);
    userdata.Δanswers = kind.answers;
    return kind;
  }

  private joinWithPeer(userdata: Userdata, metatable: Table, search: Fn): Kind | undefined {
    const [peer, base] = [search.Δfirst as Table, search.Δsecond as Table];
    if (userdata.Δpeer === undefined) {
      if (peer.Δwatch || weakStoreOf(peer) || metatable.Δwatch || metatable.__newindex !== peer) return undefined;
      peer.Δwatch = metatable.Δwatch = new PeerWatch(userdata, this);
      userdata.Δpeer = peer;
    }
    const watch = peer.Δwatch as PeerWatch;
    if (watch.kind?.epoch === this.epoch) return watch.kind;
    const index = (peer.Δmeta?.__index as Value) ?? base;
    if (!isTable(index) || (peer.Δmeta && !this.watch(peer.Δmeta, this.metatableWatch))) return undefined;
    const kind = (watch.kind = this.kindOf(base, index));
    for (const name of namesOf(peer)) this.hide(kind, name);
    userdata.Δanswers = kind.answers;
    return kind;
  }

  private kindOf(base: Table, own: Table): Kind {
    let family = this.kinds.get(base);
    if (!family) this.kinds.set(base, (family = new WeakMap()));
    let kind = family.get(own);
    if (!kind) family.set(own, (kind = new Kind(own === base ? [base] : [own, base], this.epoch)));
    return kind;
  }

  /** `null` for nil, and `undefined` where a function decides or a table cannot be watched. */
  private find(start: Table, name: ByteString): Value | null {
    let table: Value = start;
    for (let link = 0; link < LONGEST_CHAIN && isTable(table) && this.watch(table, this.classWatch); link++) {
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

  private enlist(key: Key): void {
    key.isKnown = true;
    this.keys.set(key.name, key);
  }

  private drop(key: Key): void {
    if (!key.isKnown) return;
    for (const answers of key.holders) answers[key.slot] = answers[key.slot + 1] = undefined;
    for (const memo of key.memos) [memo.table, memo.value] = [null, undefined];
    this.count -= key.holders.length + key.memos.length;
    [key.holders, key.memos, key.inherited, key.isKnown] = [[], [], undefined, false];
  }

  /** Leaves every kind empty for good. Each userdata finds its new one at its next lookup. */
  clear(): void {
    for (const key of this.keys.values()) this.drop(key);
    this.kinds = new WeakMap();
    this.epoch++;
  }
}

/** What to call for a method that has been found on a value. */
export function methodFor(object: Value, found: Value): Value {
  const subject = (object as Userdata | undefined)?.Δsubject;
  return subject && typeof found === 'function' && found.Δfor ? found.Δfor(subject.constructor) : found;
}
