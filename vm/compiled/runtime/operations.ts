import { formatNumber, parseNumber, power } from '../../lib/numbers.ts';
import type { ByteString } from '../../vm.ts';
import { type CallStack, errorPrefix, siteAt, TOP } from './stack.ts';
import { define, lengthOf, rawGet, rawSet } from './table.ts';
import type { Threads } from './threads.ts';
import {
  type Cell,
  first,
  type Fn,
  isObject,
  isTable,
  PENDING,
  type Results,
  type Steps,
  type Table,
  typeOf,
  type Userdata,
  type Value,
  WEAK_ITEMS,
} from './values.ts';
import type { WeakTables } from './weak-tables.ts';

/** A Lua error in flight. It is no `Error`, whose JavaScript stack would cost time and say nothing. */
export class Thrown {
  constructor(readonly value: Value) {}
}

/**
 * Hears of what scripts make and change. Only the generators tell it, so while there is one, every call runs
 * in that form, through `call`.
 */
export interface Watcher {
  made(value: object): void;
  /** Before the change. */
  writing(table: Table, key: Value): void;
  assigning(cell: Cell, name: ByteString): void;
  settingMetatable(value: Table | Userdata): void;
  /** At each call and each turn of a loop. */
  tick(): void;
  call(callee: Value, args: readonly Value[]): Results;
}

/** Lua 5.1's limit on a chain of `__index` or `__newindex` tables. */
const MAX_CHAIN_LENGTH = 100;

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number>> = {
  __add: (a, b) => a + b,
  __sub: (a, b) => a - b,
  __mul: (a, b) => a * b,
  __div: (a, b) => a / b,
  __mod: (a, b) => a - Math.floor(a / b) * b,
  __pow: power,
  __unm: (a) => -a,
};

export const ARITHMETIC_EVENTS = Object.keys(ARITHMETIC);

const same = (result: Value): Value => result;
const holds = (result: Value): boolean => result !== undefined && result !== false;
const fails = (result: Value): boolean => !holds(result);

function* converted(convert: (result: Value) => Value): Steps {
  return convert(first(yield PENDING));
}

export const toNumber = (value: Value): number | undefined =>
  typeof value === 'number' ? value : typeof value === 'string' ? parseNumber(value) : undefined;
const toText = (value: Value): ByteString | undefined =>
  typeof value === 'string' ? value : typeof value === 'number' ? formatNumber(value) : undefined;

/**
 * All that Lua's operators can do beyond the usual case. `depth` and `site` say who asks. A form that can yield has
 * negative sites, and may be given `PENDING`.
 */
export class Operations {
  /** The metatables that belong to a whole type. */
  readonly typeMetatables: Partial<Record<string, Table>> = {};
  /** Set once, by that object. */
  threads!: Threads;
  watcher: Watcher | undefined = undefined;
  /** Set while a profiler stands in for `run`, which every call from a native function must then go through. */
  profiled = false;

  constructor(
    private readonly stack: CallStack,
    readonly weakTables: WeakTables,
  ) {}

  metatableOf(value: Value): Table | undefined {
    if (typeof value === 'object') return value.Δmeta ?? (value as Userdata).Δtype;
    return typeof value === 'string' ? this.typeMetatables.string : this.typeMetatables[typeOf(value)];
  }

  fail(message: ByteString, depth: number, site: number): never {
    this.stack.top = depth;
    this.stack.sites[depth] = site;
    throw new Thrown(errorPrefix(this.stack, 0) + message);
  }

  /** @param operand Which of the site's operands the value is, or -1 for none. */
  private misuse(action: string, value: Value, operand: number, depth: number, site: number): never {
    this.stack.sites[depth] = site;
    const named = siteAt(this.stack, depth)?.names[operand];
    const what = named ? `${named.kind} '${named.name}' (a ${typeOf(value)} value)` : `a ${typeOf(value)} value`;
    return this.fail(`attempt to ${action} ${what}`, depth, site);
  }

  /** The `__call` of a value that has just been put on the stack to be called. It takes the value's place there. */
  callHandler(value: Value): Fn {
    const { top, sites, callees } = this.stack;
    const handler = this.metatableOf(value)?.__call;
    if (typeof handler === 'function') return (callees[top] = handler as Fn);
    const isCall = siteAt(this.stack, top - 1)?.args !== undefined;
    return this.misuse('call', value, isCall ? 0 : -1, top - 1, sites[top - 1]);
  }

  callable(value: Value): Fn {
    if (typeof value === 'function') return value.Δcode ?? value;
    const handler = this.callHandler(value);
    return (...args): Results => handler(value, ...args);
  }

  /** Makes a call that is already on the stack, and that cannot yield. */
  run(value: Value, args: readonly Value[]): Results {
    if (this.watcher !== undefined) return this.watcher.call(value, args);
    const callee = this.callable(value);
    if (args.length === 2) return callee(args[0], args[1]);
    return args.length === 1 ? callee(args[0]) : args.length === 0 ? callee() : callee(...args);
  }

  private handle(handler: Value, args: readonly Value[], depth: number, site: number, convert = same): Value {
    const { sites, callees } = this.stack;
    sites[depth] = site;
    callees[(sites[TOP] = depth + 1)] = handler;
    if (site < 0) {
      const results = this.threads.call(handler, args);
      return results === PENDING ? (this.threads.start(converted(convert)) as Value) : convert(first(results));
    }
    const result = first(this.run(handler, args));
    sites[TOP] = depth;
    return convert(result);
  }

  index(object: Value, key: Value, depth: number, site: number): Value {
    for (let link = 0; link < MAX_CHAIN_LENGTH; link++) {
      let handler: Value;
      if (isTable(object)) {
        const value = rawGet(object, key);
        if (value !== undefined || (handler = object.Δmeta?.__index as Value) === undefined) return value;
      } else if ((handler = this.metatableOf(object)?.__index as Value) === undefined) {
        this.misuse('index', object, link === 0 ? 0 : -1, depth, site);
      }
      if (typeof handler === 'function') {
        if (handler.Δfirst === undefined) return this.handle(handler, [object, key], depth, site);
        const own = this.index(handler.Δfirst, key, depth, Math.abs(site));
        if (own !== undefined) return own;
        handler = handler.Δsecond;
      }
      object = handler;
    }
    return this.fail('loop in gettable', depth, site);
  }

  assign(object: Value, key: Value, value: Value, depth: number, site: number): Value {
    if (isTable(object) && object.Δmeta === undefined) return this.put(object, key, value, depth, site);
    for (let link = 0; link < MAX_CHAIN_LENGTH; link++) {
      const handler = this.metatableOf(object)?.__newindex as Value;
      if (isTable(object)) {
        if (handler === undefined || rawGet(object, key) !== undefined)
          return this.put(object, key, value, depth, site);
      } else if (handler === undefined) {
        this.misuse('index', object, link === 0 ? 0 : -1, depth, site);
      }
      if (typeof handler === 'function') return this.handle(handler, [object, key, value], depth, site);
      object = handler;
    }
    return this.fail('loop in settable', depth, site);
  }

  /** As `assign`, for a function that a chunk's top level names. */
  define(object: Value, key: ByteString, value: Fn, depth: number, site: number): Value {
    const isPlain = isTable(object) && object.Δmeta?.__newindex === undefined && this.watcher === undefined;
    if (!isPlain) return this.assign(object, key, value, depth, site);
    define(object, key, value);
    return undefined;
  }

  /** Without metamethods. */
  put(table: Table, key: Value, value: Value, depth: number, site: number): undefined {
    if (key === undefined || Number.isNaN(key))
      this.fail(`table index is ${key === undefined ? 'nil' : 'NaN'}`, depth, site);
    this.watcher?.writing(table, key);
    this.store(table, key, value);
  }

  /** As `rawSet`, and follows `__mode`. */
  store(table: Table, key: Value, value: Value): void {
    const { weakTables } = this;
    const addsObject = value !== undefined && (isObject(value) || isObject(key));
    if (addsObject && table.Δmeta?.__mode !== undefined && table.Δitems !== WEAK_ITEMS) weakTables.update(table);
    rawSet(table, key, value);
    if (typeof key === 'string') {
      if (key === '__mode') weakTables.modeChanged(table);
    } else if (value === undefined && isObject(key)) {
      weakTables.keyCleared(table);
    }
  }

  private either(event: string, a: Value, b: Value): Value {
    return (this.metatableOf(a)?.[event] ?? this.metatableOf(b)?.[event]) as Value;
  }

  /** The handler that two values of one type have in common. */
  private shared(event: string, a: Value, b: Value): Value {
    const handler = this.metatableOf(a)?.[event] as Value;
    return typeOf(a) === typeOf(b) && handler === this.metatableOf(b)?.[event] ? handler : undefined;
  }

  arithmetic(event: string, a: Value, b: Value, depth: number, site: number): Value {
    const x = toNumber(a);
    const y = toNumber(b);
    if (x !== undefined && y !== undefined) return ARITHMETIC[event](x, y);
    const handler = this.either(event, a, b);
    if (handler !== undefined) return this.handle(handler, [a, b], depth, site);
    return this.misuse('perform arithmetic on', x === undefined ? a : b, x === undefined ? 0 : 1, depth, site);
  }

  concat(a: Value, b: Value, depth: number, site: number): Value {
    const left = toText(a);
    const right = toText(b);
    if (left !== undefined && right !== undefined) return left + right;
    const handler = this.either('__concat', a, b);
    if (handler !== undefined) return this.handle(handler, [a, b], depth, site);
    return this.misuse('concatenate', left === undefined ? a : b, left === undefined ? 0 : 1, depth, site);
  }

  length(value: Value, depth: number, site: number): Value {
    if (typeof value === 'string') return value.length;
    if (isTable(value)) return lengthOf(value.Δitems, value);
    const handler = this.metatableOf(value)?.__len as Value;
    return handler === undefined
      ? this.misuse('get length of', value, 0, depth, site)
      : this.handle(handler, [value, value], depth, site);
  }

  /** For two values that are not the same one. */
  equal(a: Value, b: Value, depth: number, site: number): Value {
    const handler = this.shared('__eq', a, b);
    return handler !== undefined && this.handle(handler, [a, b], depth, site, holds);
  }

  less(orEqual: boolean, a: Value, b: Value, depth: number, site: number): Value {
    if (typeof a === typeof b && (typeof a === 'string' || typeof a === 'number')) {
      return orEqual ? a <= (b as typeof a) : a < (b as typeof a);
    }
    const handler = this.shared(orEqual ? '__le' : '__lt', a, b);
    if (handler !== undefined) return this.handle(handler, [a, b], depth, site, holds);
    const reversed = orEqual ? this.shared('__lt', b, a) : undefined;
    if (reversed !== undefined) return this.handle(reversed, [b, a], depth, site, fails);
    const [left, right] = [typeOf(a), typeOf(b)];
    return this.fail(
      `attempt to compare ${left === right ? `two ${left} values` : `${left} with ${right}`}`,
      depth,
      site,
    );
  }
}
