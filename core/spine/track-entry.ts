import type { Animation, EventKey } from './animation.ts';
import { TOLERANCE } from './key-table.ts';
import type { Fade } from './pose.ts';

/** In the order of `sp.EventType`. */
export const TRACK_EVENTS = ['start', 'interrupt', 'end', 'complete', 'dispose', 'event'] as const;
export type TrackEvent = (typeof TRACK_EVENTS)[number];

export type TrackListener = (type: TrackEvent, entry: TrackEntry, key: EventKey | undefined) => void;
export type TrackListeners = Partial<Record<TrackEvent, TrackListener>>;

const NO_TURNS = new Float32Array(0);

/** One playing of an animation on a track. All times are in seconds. */
export class TrackEntry implements Fade {
  /** How long it has played, over all its loops. */
  time = 0;
  /** The `time` at which it was last applied; below zero if it never was. */
  appliedTime = -1;
  /** In a queue, the `time` of the entry before it at which it starts. Otherwise, how long it still waits. */
  delay = 0;
  /** How long it takes to replace the entry before it, and how much of that has passed. */
  mixDuration = 0;
  mixTime = 0;
  weight = 1;
  turns = NO_TURNS;
  /** Whether its end has been told, after which nothing more is. */
  hasEnded = false;
  listeners: TrackListeners | undefined = undefined;
  afterDispose: (() => void) | undefined = undefined;

  /**
   * @param serial Tells it from the other entries of its skeleton.
   * @param animation A reload replaces it. Without one, the entry mixes the track out to the setup pose.
   */
  constructor(
    readonly serial: number,
    readonly trackIndex: number,
    public animation: Animation | undefined,
    public loop: boolean,
  ) {}

  get duration(): number {
    return this.animation?.duration ?? 0;
  }

  /** How many times its duration has passed. */
  get loopCount(): number {
    return this.duration > 0 ? Math.floor((this.time + TOLERANCE) / this.duration) : 0;
  }
}
