/** What the profilers of the two runtimes share. Only `dev` loads them, and a state has no trace of one that is off. */

import type { ByteString } from './vm.ts';

/** What one function of a source has cost. Times are in milliseconds. */
export interface Cost {
  /** As `Vm.load` was given it. */
  readonly chunkName: ByteString;
  /** Where the function starts; 0 for a chunk's top level. */
  readonly line: number;
  calls: number;
  /** In its own code, and in the native functions that it called. */
  self: number;
  /** With the Lua functions that it called, and the coroutines that it resumed. */
  total: number;
  /** The last reading of the clock that went into `total`, so that recursion counts once. */
  chargedAt: number;
}

/** Follows a state's stack, and charges the time between two changes to what was on it. */
export class Tally {
  private readonly byPlace = new Map<string, Cost>();
  private readonly byCode = new WeakMap<object, Cost>();
  /** By depth. A native function is a gap. */
  private readonly stack: (Cost | undefined)[] = [];
  private last = 0;

  constructor(private readonly clock: () => number = () => performance.now()) {}

  get costs(): Cost[] {
    return [...this.byPlace.values()];
  }

  get depth(): number {
    return this.stack.length;
  }

  /** Versions of a function that start on the same line, before and after a reload, share a cost. */
  costOf<T extends object>(code: T, locate: (code: T) => readonly [ByteString, number]): Cost {
    let cost = this.byCode.get(code);
    if (cost) return cost;
    const [chunkName, line] = locate(code);
    const key = `${line}:${chunkName}`;
    cost = this.byPlace.get(key) ?? { chunkName, line, calls: 0, self: 0, total: 0, chargedAt: -1 };
    this.byPlace.set(key, cost);
    this.byCode.set(code, cost);
    return cost;
  }

  /** Makes a function the innermost, above `depth` frames. */
  enter(depth: number, cost: Cost | undefined): void {
    this.leave(depth);
    this.stack.push(cost);
  }

  /** Goes back to `depth` frames. A coarse clock mostly stands still, and its steps then act as samples. */
  leave(depth: number): void {
    const { stack } = this;
    const now = this.clock();
    const elapsed = now - this.last;
    this.last = now;
    let innermost = true;
    for (let i = elapsed > 0 ? stack.length - 1 : -1; i >= 0; i--) {
      const cost = stack[i];
      if (!cost || cost.chargedAt === now) continue;
      if (innermost) cost.self += elapsed;
      innermost = false;
      cost.total += elapsed;
      cost.chargedAt = now;
    }
    stack.length = Math.max(0, depth);
  }

  /** Charges the time since the last change to nothing. */
  skip(): void {
    this.last = this.clock();
  }
}

type Method = (...args: never[]) => unknown;

/** Puts `wrap`'s function in place of one object's method, until the function returned is called. */
export function intercept<K extends string, T extends Record<K, Method>>(
  owner: T,
  key: K,
  wrap: (original: T[K]) => T[K],
): () => void {
  const before = owner[key];
  const original = before.bind(owner) as T[K];
  let active = wrap(original);
  const wrapper = ((...args) => active(...args)) as T[K];
  owner[key] = wrapper;
  return () => {
    // Something else may have wrapped the stand-in meanwhile, and keeps calling it.
    active = original;
    if (owner[key] === wrapper) owner[key] = before;
  };
}
