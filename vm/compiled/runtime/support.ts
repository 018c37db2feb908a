import type { Collector } from '../../lib/collector.ts';
import { power } from '../../lib/numbers.ts';
import type { ByteString } from '../../vm.ts';
import { Constructors } from '../interpreter/constructors.ts';
import { Tracer } from '../interpreter/tracer.ts';
import { createGeneralCalls } from './general-calls.ts';
import { KeyAccess } from './keys.ts';
import { InlineCaches } from './inline-caches.ts';
import { GlobalCache } from './global-cache.ts';
import { ARITHMETIC_EVENTS, type Operations, toNumber } from './operations.ts';
import type { CallStack } from './stack.ts';
import { addItem, extendList, lengthOf, NewTable, setList, storeEntry } from './table.ts';
import { createTailCalls } from './tail-calls.ts';
import { isReplaced, type Threads } from './threads.ts';
import { TableIterator } from './traversal.ts';
import {
  all,
  bare,
  type Closure,
  type Fn,
  isArray,
  isName,
  NO_ITEMS,
  NONE,
  pair,
  ConstantCell,
  PENDING,
  typeOf,
  type Value,
} from './values.ts';

/** The functions that generated code recognises, and does without: the iterators of `pairs` and `ipairs`. */
export interface Basics {
  readonly next: Fn;
  readonly nextItem: Fn;
}

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as T;
}

export type Support = ReturnType<typeof createSupport>;

/** All that generated code can name, apart from its own chunk. The interpreter uses the same. */
export function createSupport(
  stack: CallStack,
  ops: Operations,
  threads: Threads,
  basics: Basics,
  collector: Collector,
) {
  const accesses = new Map<ByteString, KeyAccess>();
  const library: Record<string, Value> = { nextItem: basics.nextItem };
  const tracer = new Tracer(ops, library);
  const caches = new InlineCaches(accesses, tracer);
  const shapes = new Map<string, unknown>();
  const access = (key: ByteString): KeyAccess => remembered(accesses, key, () => new KeyAccess(key, ops, caches));
  const shape = (names: string, initialise: () => void): unknown => remembered(shapes, names, () => bare(initialise));
  const arithmetic = (event: string) => (a: Value, b: Value, depth: number, site: number) =>
    ops.arithmetic(event, a, b, depth, site);

  const { release, ...tailCalls } = createTailCalls(stack, ops, threads);

  collector.events.on('prepare', () => {
    caches.clear();
    threads.releaseFrames();
    release();
  });

  return {
    S: stack.sites,
    F: stack.callees,
    ...tailCalls,
    ...createGeneralCalls(stack, ops, threads),
    ...Object.fromEntries(ARITHMETIC_EVENTS.map((event) => [event, arithmetic(event)])),
    ops,
    threads,
    ...basics,
    /** The standard functions by their last names, as they were at the start. */
    library,
    typeOf,
    pair,
    ConstantCell,
    NONE,
    addItem,
    NO_ITEMS,
    PENDING,
    NewTable,
    TableIterator,
    all,
    isArray,
    isName,
    storeEntry,
    extendList,
    setList,
    lengthOf,
    power,
    toNumber,
    yieldFunction: threads.yieldFunction,
    unwind(): never {
      throw PENDING;
    },
    access,
    caches,
    classWatch: caches.classWatch,
    contentsWatch: caches.contentsWatch,
    /** Its second argument only keeps a script's caches of one key apart. */
    globalCache: (key: ByteString) => new GlobalCache(access(key), caches),
    shape,
    constructors: new Constructors(shape),
    /** What to call in place of a function that has been replaced, or that is too deep in the stack. */
    divert: (closure: Closure): Fn =>
      isReplaced(closure) ? threads.forward(closure) : (...args) => threads.runToEnd(closure.fn, args),
  };
}
