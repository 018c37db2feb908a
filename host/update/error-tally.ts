/** An error recurs when it has been raised in this many frames. */
const MAX_FRAMES_OF_ONE = 5;
/** So do errors whose texts keep changing, when this many frames have had one. */
const MAX_FRAMES_OF_ANY = 20;

/** Tells errors that keep coming from those that came once, however many times within that frame. */
export class ErrorTally {
  private readonly frames = new Map<string, Set<number>>();
  private readonly allFrames = new Set<number>();

  get isEmpty(): boolean {
    return this.allFrames.size === 0;
  }

  /** Returns whether the error recurs. */
  add(signature: string, frame: number): boolean {
    const frames = (this.frames.get(signature) ?? new Set<number>()).add(frame);
    this.frames.set(signature, frames);
    return frames.size >= MAX_FRAMES_OF_ONE || this.allFrames.add(frame).size >= MAX_FRAMES_OF_ANY;
  }
}
