import type { Animation } from './animation.ts';
import { TOLERANCE } from './key-table.ts';
import type { Skeleton } from './skeleton.ts';
import { TrackEntry } from './track-entry.ts';
import { TrackEvents } from './track-events.ts';
import type { TrackMixer } from './track-mixer.ts';

const MAX_TRACKS = 256;
/** On one track. Only a game that keeps setting animations while time stands still reaches it. */
const MAX_MIXED_ENTRIES = 32;

interface Track {
  /** The current entry comes last, after those that it is replacing. */
  readonly entries: TrackEntry[];
  readonly queue: TrackEntry[];
}

/** The tracks of one skeleton: what plays on each, what waits, and how one replaces another. A higher track wins. */
export class AnimationState {
  readonly events = new TrackEvents();
  /** What it poses. */
  target: { readonly skeleton: Skeleton; readonly mixer: TrackMixer } | undefined = undefined;
  /**
   * Whether tracks behave as in Cocos2d-x before 3.14. An animation that is replaced ends at once and leaves what it
   * has changed; one that does not loop ends when it is complete; and nothing is interrupted or disposed of.
   */
  isLegacy = false;
  /** Whether the end of an animation that does not loop is told when it is complete, as in Cocos2d-x 3.14. */
  endsWhenComplete = false;
  private readonly tracks: Track[] = [];
  private entryCount = 0;
  private mixes: Map<string, Map<string, number>> | undefined = undefined;

  current(trackIndex: number): TrackEntry | undefined {
    return this.tracks[trackIndex]?.entries.at(-1);
  }

  setMix(from: string, to: string, seconds: number): void {
    this.mixes ??= new Map();
    this.mixes.set(from, (this.mixes.get(from) ?? new Map<string, number>()).set(to, seconds));
  }

  /** Replaces what the track plays and what waits on it. */
  set(trackIndex: number, animation: Animation | undefined, loop: boolean, mixDuration?: number): TrackEntry {
    const track = this.track(trackIndex);
    const current = track.entries.at(-1);
    // One that has never been shown is not mixed from.
    const isUnseen = current !== undefined && current.appliedTime < 0 && !this.isLegacy;
    if (isUnseen) {
      this.events.add('interrupt', current);
      this.events.addEnd(track.entries.pop() as TrackEntry);
    }
    this.dropQueue(track);
    const entry = new TrackEntry(++this.entryCount, trackIndex, animation, loop);
    entry.mixDuration = mixDuration ?? this.mixBetween(track.entries.at(-1), entry);
    this.start(track, entry, !isUnseen);
    this.events.deliver();
    return entry;
  }

  /**
   * Has an animation follow the last on the track.
   * @param delay Seconds from the start of that one. With 0 or less, from where it is complete, less the mix.
   */
  add(
    trackIndex: number,
    animation: Animation | undefined,
    loop: boolean,
    delay: number,
    mixDuration?: number,
  ): TrackEntry {
    const track = this.track(trackIndex);
    const last = track.queue.at(-1) ?? track.entries.at(-1);
    const entry = new TrackEntry(++this.entryCount, trackIndex, animation, loop);
    entry.mixDuration = mixDuration ?? this.mixBetween(last, entry);
    if (last === undefined || last.hasEnded) {
      entry.delay = this.isLegacy ? 0 : Math.max(delay, 0);
      this.start(track, entry, true);
      this.events.deliver();
    } else {
      const end = last.loop && !this.isLegacy ? last.duration * (last.loopCount + 1) : last.duration;
      entry.delay = delay > 0 ? delay : Math.max(end - entry.mixDuration + delay, last.loop ? -Infinity : last.time);
      track.queue.push(entry);
    }
    return entry;
  }

  /** Mixes every track out to the setup pose. */
  setAllEmpty(mixDuration: number): void {
    this.tracks.forEach(({ entries }, index) => entries.length > 0 && this.set(index, undefined, false, mixDuration));
  }

  /** Empties one track, or all. The skeleton stays as it is. */
  clear(trackIndex?: number): void {
    for (const track of this.tracks.filter((_, index) => index === (trackIndex ?? index))) {
      const current = track.entries.pop();
      if (current) this.events.addEnd(current);
      this.dropQueue(track);
      this.dropEntries(track, track.entries.length);
    }
    this.events.deliver();
  }

  /** Moves time on. It takes an object because a fraction that is passed to a call may be allocated. */
  advance(step: { readonly seconds: number }): void {
    for (let i = 0; i < this.tracks.length; i++)
      if (this.tracks[i].entries.length > 0) this.advanceTrack(this.tracks[i], step);
  }

  /** Poses the skeleton, and queues the events that have passed. */
  apply(): void {
    const { tracks, target, isLegacy } = this;
    if (!target) return;
    const { skeleton, mixer } = target;
    // What is being mixed out fades to the lower tracks, or else to the setup pose.
    for (let i = 0; i < tracks.length && !isLegacy; i++) {
      const { entries } = tracks[i];
      if (entries.length < 2 || entries[entries.length - 1].delay > 0) continue;
      for (let each = 0; each < entries.length; each++) mixer.undo(skeleton, entries[each]);
    }
    for (let i = 0; i < tracks.length; i++) {
      const { entries } = tracks[i];
      const last = entries.length - 1;
      if (last < 0 || entries[last].delay > 0) continue;
      mixer.apply(skeleton, entries, isLegacy);
      for (let each = 0; each < last; each++)
        if (entries[each + 1].mixDuration > 0) this.events.addPassed(entries[each], false);
      this.events.addPassed(entries[last], true);
    }
    skeleton.poseChanged();
  }

  /** Finds its animations in a new `target` by their names. Returns those that are gone, which end. */
  findAnimations(): string[] {
    const lost = new Set<string>();
    for (const entry of this.tracks.flatMap(({ entries, queue }) => [...entries, ...queue])) {
      const name = entry.animation?.name;
      entry.animation = name === undefined ? undefined : this.target?.skeleton.data.animations.get(name);
      if (name === undefined || entry.animation) continue;
      entry.loop = false;
      lost.add(name);
    }
    return [...lost];
  }

  private advanceTrack(track: Track, step: { readonly seconds: number }): void {
    const { entries, queue } = track;
    const current = entries[entries.length - 1];
    let { seconds } = step;
    if (current.delay > 0) {
      current.delay -= seconds;
      if (current.delay > 0) return;
      seconds = -current.delay;
      current.delay = 0;
    }
    const played = current.appliedTime + TOLERANCE;
    if (queue.length > 0 && current.appliedTime >= 0 && played >= queue[0].delay) {
      const next = queue.shift() as TrackEntry;
      // A legacy entry starts after this step.
      next.mixTime = this.isLegacy ? -seconds : 0;
      next.time = Math.max(current.appliedTime - next.delay, 0) + next.mixTime;
      next.delay = 0;
      this.start(track, next, true);
    } else {
      const mayEnd = queue.length === 0 && current.appliedTime >= 0 && (entries.length === 1 || this.isLegacy);
      for (let i = entries.length - 1; i > 0; i--) {
        if (entries[i].weight === 1 && entries[i].mixTime > 0) i -= this.dropEntries(track, i);
      }
      if (mayEnd && !current.loop && played >= (current.animation ? current.duration : current.mixDuration)) {
        if (this.isLegacy || !current.animation) this.dropEntries(track, entries.length);
        else if (this.endsWhenComplete) this.events.addEnd(current);
      }
    }
    for (let i = 0; i < entries.length; i++) {
      entries[i].time += seconds;
      entries[i].mixTime += seconds;
    }
  }

  private start(track: Track, entry: TrackEntry, interrupts: boolean): void {
    const { entries } = track;
    const current = entries.at(-1);
    if (current && this.isLegacy) {
      // The handler runs first, so that what it plays is replaced too.
      this.events.addEnd(current);
      this.events.deliver(true);
      for (const replaced of entries) replaced.hasEnded = true;
      // Only one is mixed from: whichever shows more.
      if (entries.length > 1) entries.splice(entries[1].weight < 0.5 ? 1 : 0, 1);
      if (entry.mixDuration <= 0) entries.length = 0;
    } else if (current && interrupts) {
      this.events.add('interrupt', current);
    }
    if (entries.length >= MAX_MIXED_ENTRIES) {
      if (!this.isLegacy) this.target?.mixer.undo(this.target.skeleton, entries[0]);
      this.dropEntries(track, 1);
    }
    entry.weight = 0;
    entries.push(entry);
    this.events.add('start', entry);
  }

  /** Ends the oldest entries, and returns how many. */
  private dropEntries({ entries }: Track, count: number): number {
    for (const entry of entries.splice(0, count).reverse()) this.events.addEnd(entry);
    return count;
  }

  private dropQueue({ queue }: Track): void {
    for (const entry of queue.splice(0)) {
      this.events.add('dispose', entry);
      entry.hasEnded = true;
    }
  }

  private mixBetween(from: TrackEntry | undefined, to: TrackEntry): number {
    return (from?.animation && to.animation && this.mixes?.get(from.animation.name)?.get(to.animation.name)) ?? 0;
  }

  private track(index: number): Track {
    if (!(index >= 0 && index < MAX_TRACKS)) throw new Error(`a track is from 0 to ${MAX_TRACKS - 1}, not ${index}`);
    while (this.tracks.length <= index) this.tracks.push({ entries: [], queue: [] });
    return this.tracks[index];
  }
}
