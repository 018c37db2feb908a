/**
 * The policy for weak references and finalizers. JavaScript's collector frees Lua's objects. Where it can be forced,
 * "collect" forces it, and a repeatable run keeps all that is weakly held alive between forced collections, so that
 * entries go at the same point of every run. Elsewhere they go whenever it has run.
 */

import mitt from 'mitt';

/** JavaScript's heap, where it can be reached. */
export interface Heap {
  /** Frees all that is unreachable, even what a `WeakRef` has given out during the current job. */
  collect(): void;
  usedBytes(): number;
}

/** How many collections a script may force in a row. */
const MAX_BURST = 12;
/** A script earns another after this many frames, and a repeatable run collects by itself as often. */
const FRAMES_PER_COLLECTION = 600;
/** Past the burst, one call in this many within a frame still collects, so that a loop which waits for it ends. */
const CALLS_PER_COLLECTION = 10_000;
/** How many objects may become weakly held, beyond those that survived the last collection, before one is forced. */
const MAX_GROWTH = 100_000;

export type CollectorEvents = {
  /** A collection may follow: drop the references that only look alive, and add the finalizers that are pending. */
  prepare: undefined;
};

interface Finalizer {
  readonly target: WeakRef<object>;
  readonly run: () => void;
}

/** One for each Lua state. */
export class Collector {
  readonly events = mitt<CollectorEvents>();
  private heap: Heap | undefined = undefined;
  /** In a repeatable run, all that is weakly held. */
  private pinned: object[] | undefined = undefined;
  private readonly references = new WeakMap<object, WeakRef<object>>();
  /** Objects that became weakly held, and that only a forced collection can free. */
  private growth = 0;
  private survivors = 0;
  private isUsed = false;
  private credit = MAX_BURST;
  private refusedCalls = 0;
  private framesSinceCollection = 0;
  private readonly finalizers = new Set<Finalizer>();
  private readonly due: Finalizer[] = [];
  private isFinalizing = false;
  private readonly registry = new FinalizationRegistry<Finalizer>((finalizer) => this.schedule(finalizer));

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
    this.registry.register(target, finalizer, finalizer);
    return () => {
      this.finalizers.delete(finalizer);
      this.registry.unregister(finalizer);
    };
  }

  /** A script's request. It is refused where it could change nothing, and when requests come too often. */
  collect(): void {
    if (this.isUsed && (this.credit >= 1 || ++this.refusedCalls % CALLS_PER_COLLECTION === 0)) {
      this.credit = Math.max(0, this.credit - 1);
      this.force();
    }
    this.runFinalizers();
  }

  /** Call it between frames. */
  endFrame(): void {
    this.credit = Math.min(MAX_BURST, this.credit + 1 / FRAMES_PER_COLLECTION);
    this.refusedCalls = 0;
    if (!this.pinned) this.growth = 0;
    else if (this.pinned.length > 0 && ++this.framesSinceCollection >= FRAMES_PER_COLLECTION) this.force();
    this.runFinalizers();
  }

  private force(): void {
    if (!this.heap) return;
    this.events.emit('prepare');
    const references = this.pinned?.map((target) => this.references.get(target) as WeakRef<object>);
    if (this.pinned) this.pinned.length = 0;
    this.heap.collect();
    this.pinned = references?.map((reference) => reference.deref()).filter((target) => target !== undefined);
    for (const finalizer of this.finalizers) if (!finalizer.target.deref()) this.schedule(finalizer);
    this.survivors = this.pinned?.length ?? 0;
    this.growth = this.framesSinceCollection = 0;
  }

  private schedule(finalizer: Finalizer): void {
    if (this.finalizers.delete(finalizer)) this.due.push(finalizer);
    this.registry.unregister(finalizer);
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
