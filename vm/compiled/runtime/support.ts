import { power } from '../../lib/numbers.ts';
import type { ByteString } from '../../vm.ts';
import type { Support } from '../chunk.ts';
import { KeyAccess } from './keys.ts';
import { Lookups } from './lookups.ts';
import { type Operations, PENDING, toNumber } from './operations.ts';
import type { CallStack } from './stack.ts';
import { extendList, lengthOf, NewTable, setList } from './table.ts';
import { type Threads, yieldValues } from './threads.ts';
import { Walk } from './traversal.ts';
import { all, bare, type Closure, type Fn, isArray, NO_ITEMS, NONE } from './values.ts';

/** The iterators of `pairs` and `ipairs`, which loops recognise. */
export interface Iterators {
  readonly next: Fn;
  readonly nextItem: Fn;
}

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as T;
}

/** All that generated code can name, apart from its own chunk. */
export function createSupport(stack: CallStack, ops: Operations, threads: Threads, iterators: Iterators): Support {
  const accesses = new Map<ByteString, KeyAccess>();
  const lookups = new Lookups();
  const shapes = new Map<string, unknown>();
  return {
    S: stack.sites,
    F: stack.callees,
    C: stack.tailCalls,
    ops,
    threads,
    iterators,
    NONE,
    NO_ITEMS,
    PENDING,
    NewTable,
    Walk,
    all,
    isArray,
    extendList,
    setList,
    lengthOf,
    power,
    toNumber,
    yieldValues,
    access: (key: ByteString) => remembered(accesses, key, () => new KeyAccess(key, ops, lookups)),
    shape: (names: string, initialise: () => void) => remembered(shapes, names, () => bare(initialise)),
    /** Hands the running call to the function that has replaced its own. */
    forward: ({ next }: Closure) => {
      const wasTailCall = typeof stack.callees[stack.top] !== 'function';
      stack.callees[stack.top] = wasTailCall ? next?.Δlua : next;
      return next;
    },
  };
}
