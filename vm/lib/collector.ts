/**
 * The policy for weak references and finalizers. JavaScript's collector frees Lua's objects. Where it can be forced,
 * "collect" forces it, and a repeatable run keeps all that is weakly held alive between forced collections, so that
 * entries go at the same point of every run. Elsewhere they go whenever it has run.
 */

import mitt from 'mitt';
import type { Heap, LuaValue } from '../vm.ts';
import { TimeBudget } from './time-budget.ts';

/** How many collections a repeatable run may ask for in a row. Other runs are rationed by the time that they take. */
const MAX_BURST = 32;
/** It earns another after this many frames, and collects by itself as often. */
const FRAMES_PER_COLLECTION = 600;
/**
 * Of the refused requests in one frame, the 16th, 32nd, 64th and so on are granted, and then every 4,096th, so that a
 * loop which waits for an entry to go does end.
 */
const [MIN_RETRY, MAX_RETRY] = [16, 4096];
/**
 * How often the targets of finalizers are looked at. To look keeps them through a collection that is under way, so it
 * is seldom. A `FinalizationRegistry` will not do: in Node 20 its callbacks can stop for good.
 */
const FRAMES_PER_POLL = 120;
/**
 * Other runs collect by themselves too, once this many objects have become weakly held. JavaScript's collector marks
 * over several frames, and so never frees the entries of a table that is traversed in each.
 */
const MIN_GROWTH = 100;
/** How many objects may become weakly held, beyond those that survived the last collection, before one is forced. */
const MAX_GROWTH = 100_000;

export type CollectorEvents = {
  /** A collection may follow: add the finalizers that are pending. */
  flush: undefined;
  /** A collection does follow: drop the references that only look alive, such as those of caches. */
  prepare: undefined;
  /** A frame has ended. */
  frame: undefined;
};

/** Lists the values that the engine keeps for a userdata's payload or, given none, for the game as a whole. */
export type Tracer = (payload: object | undefined, visit: (value: LuaValue) => void) => void;

interface Finalizer {
  readonly target: WeakRef<object>;
  readonly run: () => void;
}

/** One for each Lua state. */
export class Collector {
  readonly events = mitt<CollectorEvents>();
  tracer: Tracer | undefined = undefined;
  private heap: Heap | undefined = undefined;
  /** In a repeatable run, all that is weakly held. */
  private pinned: object[] | undefined = undefined;
  private readonly references = new WeakMap<object, WeakRef<object>>();
  /** How many objects have become weakly held since the last forced collection. */
  private growth = 0;
  /** How many outlived it. Only a repeatable run knows, and any other takes half. */
  private survivors = 0;
  private isUsed = false;
  /** Whether a script has asked for a collection that has not taken place. */
  private isOwed = false;
  private readonly budget = new TimeBudget();
  private credit = MAX_BURST;
  private refusals = 0;
  private framesSinceCollection = 0;
  private readonly finalizers = new Set<Finalizer>();
  private readonly due: Finalizer[] = [];
  private isFinalizing = false;
  private frames = 0;

  /** Call it before anything is weakly held. */
  useHeap(heap: Heap, isRepeatable: boolean): void {
    this.heap = heap;
    this.pinned = isRepeatable ? [] : undefined;
  }

  /** The one weak reference to an object. It may force a collection, but runs no Lua. */
  weaken<T extends object>(target: T): WeakRef<T> {
    let reference = this.references.get(target);
    if (!reference) {
      if (++this.growth > MAX_GROWTH + this.survivors) this.force();
      this.references.set(target, (reference = new WeakRef(target)));
      this.pinned?.push(target);
      this.isUsed = true;
    }
    return reference as WeakRef<T>;
  }

  /** Calls `run`, which must not refer to `target`, once that has been collected. Returns a function that cancels it. */
  addFinalizer(target: object, run: () => void): () => void {
    const finalizer = { target: this.weaken(target), run };
    this.finalizers.add(finalizer);
    return () => void this.finalizers.delete(finalizer);
  }

  /** A script's request. It is put off where it could change nothing, and when requests come too often. */
  collect(): void {
    this.isOwed = true;
    if (this.hasCredit || this.isRetryDue()) {
      this.events.emit('flush');
      if (this.isUsed && this.heap) {
        this.credit = Math.max(0, this.credit - 1);
        this.events.emit('prepare');
        this.budget.spend(() => this.force());
      }
    }
    this.runFinalizers();
  }

  /** The size of JavaScript's heap, if it is known. No entry goes for this in a repeatable run. */
  usedBytes(): number | undefined {
    const { heap } = this;
    if (heap && this.isOwed && !this.budget.isSpent) {
      this.isOwed = false;
      this.events.emit('prepare');
      this.budget.spend(() => heap.collect());
    }
    return heap?.usedBytes();
  }

  /** Call it between frames. `report` takes the errors of finalizers. */
  endFrame(report: (error: unknown) => void): void {
    this.credit = Math.min(MAX_BURST, this.credit + 1 / FRAMES_PER_COLLECTION);
    this.refusals = 0;
    this.events.emit('frame');
    if (++this.frames % FRAMES_PER_POLL === 0) this.findDueFinalizers();
    if (this.isUsed && ++this.framesSinceCollection >= FRAMES_PER_COLLECTION) {
      this.framesSinceCollection = 0;
      this.events.emit('flush');
      this.events.emit('prepare');
      if (this.pinned?.length) this.force();
      else if (this.growth >= MIN_GROWTH && !this.budget.isSpent) this.budget.spend(() => this.force());
    }
    while (this.due.length > 0 && !this.isFinalizing) {
      try {
        this.runFinalizers();
      } catch (error) {
        report(error);
      }
    }
  }

  private get hasCredit(): boolean {
    return this.pinned ? this.credit >= 1 : !this.budget.isSpent;
  }

  private isRetryDue(): boolean {
    const count = ++this.refusals;
    return count >= MIN_RETRY && ((count & (count - 1)) === 0 || count % MAX_RETRY === 0);
  }

  private force(): void {
    if (!this.heap) return;
    const references = this.pinned?.map((target) => this.references.get(target) as WeakRef<object>);
    if (this.pinned) this.pinned.length = 0;
    this.heap.collect();
    this.pinned = references?.map((reference) => reference.deref()).filter((target) => target !== undefined);
    this.findDueFinalizers();
    this.survivors = this.pinned?.length ?? this.survivors + this.growth / 2;
    this.growth = this.framesSinceCollection = 0;
    this.isOwed = false;
  }

  private findDueFinalizers(): void {
    for (const finalizer of this.finalizers) {
      if (finalizer.target.deref()) continue;
      this.finalizers.delete(finalizer);
      this.due.push(finalizer);
    }
  }

  /** The newest first, as in Lua. If one throws, the rest wait for the next call. */
  private runFinalizers(): void {
    if (this.isFinalizing) return;
    this.isFinalizing = true;
    try {
      for (let finalizer; (finalizer = this.due.pop());) finalizer.run();
    } finally {
      this.isFinalizing = false;
    }
  }
}
