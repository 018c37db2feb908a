import type { BeforeKeys } from './animation.ts';
import { Cursor, TOLERANCE } from './key-table.ts';
import { Pose } from './pose.ts';
import type { SkeletonData } from './skeleton-data.ts';
import type { Skeleton } from './skeleton.ts';
import type { TrackEntry } from './track-entry.ts';

/** Poses a skeleton from the entries of a track. It keeps nothing of a pose, so all instances of a skeleton share one. */
export class TrackMixer {
  private readonly cursor = new Cursor();
  private readonly base: Pose;
  private readonly target: Pose;

  constructor(data: SkeletonData) {
    this.base = new Pose(data);
    this.target = new Pose(data);
  }

  /** Puts what an entry has keys for in the setup pose. */
  undo(skeleton: Skeleton, entry: TrackEntry): void {
    entry.animation?.undo(skeleton, this.cursor);
  }

  /**
   * Each entry fades in over the result of those before it.
   * @param entries The oldest first.
   * @param isLegacy As Spine's runtimes did before 3.5: what an entry does not key stays as the one before left it.
   *   Otherwise it fades to what the skeleton shows now.
   */
  apply(skeleton: Skeleton, entries: readonly TrackEntry[], isLegacy: boolean): void {
    const { pose, attachments } = skeleton;
    const { base, target, cursor } = this;
    const last = entries.length - 1;
    entries[last].animation?.applyStepped(skeleton, cursor, this.seek(entries[last], isLegacy));
    if (last > 0) base.copy(pose);
    for (let i = 0; i <= last; i++) {
      const entry = entries[i];
      if (i > 0) target.copy(isLegacy ? pose : base);
      entry.animation?.applyMixable(i > 0 ? target : pose, attachments, cursor, this.seek(entry, isLegacy));
      if (i === 0) continue;
      entry.weight = entry.mixTime + TOLERANCE < entry.mixDuration ? entry.mixTime / entry.mixDuration : 1;
      if (entry.weight < 1 && entry.turns.length < pose.data.bones.length) {
        entry.turns = new Float32Array(pose.data.bones.length);
      }
      pose.mix(target, entry, isLegacy);
    }
  }

  private seek(entry: TrackEntry, isLegacy: boolean): BeforeKeys {
    const loops = entry.loop ? entry.loopCount : 0;
    this.cursor.time = entry.time - loops * entry.duration;
    return !isLegacy ? 'setup' : loops > 0 && this.base.data.version < 30 ? 'last' : 'nothing';
  }
}
