import type { EventKey } from './animation.ts';
import { TOLERANCE } from './key-table.ts';
import type { TrackEntry, TrackEvent, TrackListeners } from './track-entry.ts';

/** In one delivery. A handler of `start` that sets an animation would otherwise hang the game. */
const MAX_EVENTS = 100_000;

/** Holds events until the tracks are up to date, since a listener may change them. */
export class TrackEvents {
  readonly listeners: TrackListeners = {};
  /** Three items for each event. It keeps its length, so that a frame allocates nothing. */
  private readonly queue: (TrackEvent | TrackEntry | EventKey | undefined)[] = [];
  private first = 0;
  private end = 0;
  private isDelivering = false;

  add(type: TrackEvent, entry: TrackEntry, key?: EventKey): void {
    if (entry.hasEnded) return;
    this.queue[this.end++] = type;
    this.queue[this.end++] = entry;
    this.queue[this.end++] = key;
  }

  addEnd(entry: TrackEntry): void {
    this.add('end', entry);
    this.add('dispose', entry);
    entry.hasEnded = true;
  }

  /** Adds what an entry has passed since it was last applied, and notes that it is applied now. */
  addPassed(entry: TrackEntry, withKeys: boolean): void {
    const { duration, appliedTime } = entry;
    const isFirst = appliedTime < 0;
    let from = isFirst ? -1 : appliedTime + TOLERANCE;
    let to = entry.time + TOLERANCE;
    let completes = from < duration && to >= duration;
    entry.appliedTime = entry.time;
    if (entry.loop && duration > 0) {
      const loops = Math.floor(to / duration);
      const loopsBefore = isFirst ? loops : Math.floor(from / duration);
      if (!isFirst) from -= loopsBefore * duration;
      to -= loops * duration;
      completes = loops > loopsBefore;
    } else if (entry.loop) {
      completes = true;
    }
    const wraps = completes && entry.loop && duration > 0;
    const keys = withKeys ? entry.animation?.timelines.events : undefined;
    for (let i = 0; keys !== undefined && i < keys.length; i++) {
      if (keys[i].time > from && (wraps || keys[i].time <= to)) this.add('event', entry, keys[i]);
    }
    if (completes) this.add('complete', entry);
    for (let i = 0; wraps && keys !== undefined && i < keys.length; i++) {
      if (keys[i].time <= to) this.add('event', entry, keys[i]);
    }
  }

  /** What a listener causes waits for it to return, unless `atOnce`. */
  deliver(atOnce = false): void {
    const { queue, isDelivering } = this;
    if (this.first === this.end || (isDelivering && !atOnce)) return;
    this.isDelivering = true;
    try {
      for (let count = 0; this.first < this.end; count++) {
        if (count > MAX_EVENTS) throw new Error("a skeleton's event handlers cause one another without end");
        const at = this.first;
        const type = queue[at] as TrackEvent;
        const entry = queue[at + 1] as TrackEntry;
        const key = queue[at + 2] as EventKey | undefined;
        queue[at + 1] = queue[at + 2] = undefined;
        this.first += 3;
        entry.listeners?.[type]?.(type, entry, key);
        this.listeners[type]?.(type, entry, key);
        if (type === 'dispose') entry.afterDispose?.();
      }
    } finally {
      this.isDelivering = isDelivering;
      this.first = this.end = 0;
    }
  }
}
