const { fround } = Math;

/** What a step of a playhead came to. */
export type Milestone = 'started' | 'looped' | 'completed' | undefined;

/**
 * A position in a lead-in and then in a stretch of frames. It counts in single precision, as Cocos does, because the
 * rounding decides in which frame a key or an event is reached.
 */
export abstract class Playhead {
  /** Of the lead-in or the stretch. It is 1 or a little more in the frame in which a loop wraps. */
  progress = 0;
  isInLeadIn = true;
  isPaused = false;
  isComplete = false;
  protected frame = 0;

  /** @param length That of the lead-in. */
  constructor(
    protected length: number,
    readonly duration: number,
    readonly loops: boolean,
  ) {}

  get isRunning(): boolean {
    return !this.isPaused && !this.isComplete;
  }

  /** @param step It is an object because a fraction that is passed to a call is allocated. */
  advance(step: { readonly frames: number }): Milestone {
    const { length } = this;
    if (length > 0) {
      const frame = fround(this.frame + step.frames);
      this.progress = fround(frame / length);
      this.frame = frame < length && frame > -length ? frame : frame % length;
      if (this.progress < 1) return undefined;
    } else {
      this.progress = 1;
      this.frame = 0;
    }
    if (this.isInLeadIn) {
      this.isInLeadIn = false;
      this.length = this.loops ? Math.max(1, this.duration) : this.duration;
      this.begin(fround(fround(this.progress - 1) * length));
      return 'started';
    }
    if (this.loops) return 'looped';
    this.complete();
    return 'completed';
  }

  /** Goes to a fraction of the stretch, and runs from there. */
  seek(progress: number): void {
    this.isInLeadIn = this.isPaused = this.isComplete = false;
    this.length = this.duration;
    this.progress = fround(progress);
    this.frame = fround(this.length * this.progress);
  }

  protected complete(): void {
    this.progress = 1;
    this.isComplete = true;
  }

  /** Sets the place at which the stretch starts. `overshoot` is the frames by which the last step passed the lead-in. */
  protected abstract begin(overshoot: number): void;
}

/** Times a movement's events. */
export class MovementPlayhead extends Playhead {
  protected begin(overshoot: number): void {
    if (!this.loops) this.frame = overshoot;
    this.progress = this.frame / this.length;
  }
}

/** Times the keys of all the tracks that have one duration and one delay. */
export class TrackPlayhead extends Playhead {
  /** The place on the timeline of the keys, in frames. */
  time = 0;

  constructor(
    leadIn: number,
    duration: number,
    loops: boolean,
    readonly delay: number,
    readonly lastFrame: number,
  ) {
    super(leadIn, duration, loops);
  }

  override advance(step: { readonly frames: number }): Milestone {
    const milestone = super.advance(step);
    this.updateTime();
    return milestone;
  }

  override seek(progress: number): void {
    super.seek(progress);
    this.updateTime();
  }

  private updateTime(): void {
    const { progress } = this;
    this.time = fround(this.lastFrame * (progress > 1 && this.delay !== 0 ? progress % 1 : progress));
  }

  protected begin(overshoot: number): void {
    const { length, loops, delay } = this;
    if (loops) {
      this.frame = delay === 0 ? 0 : fround(fround(1 - delay) * length);
      this.progress = fround(this.frame / length);
    } else {
      this.progress = fround(overshoot / length);
      this.frame = fround(this.progress * length);
      if (!(length > 0 && this.progress < 1)) this.complete();
    }
  }
}
