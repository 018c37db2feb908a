import type { Platform } from './platform.ts';

/** After a stall or a hidden tab, the game moves on by no more than this many seconds. */
const MAX_STEP = 0.25;
/** Displays tick a little early or late, so a frame this close to being due, in milliseconds, is taken. */
const SLACK_MS = 4;

/** Steps in real time, at the platform's pace. */
export class FrameLoop {
  /** The least seconds between frames. Until a game sets it, every refresh of the display is a frame. */
  interval: number | undefined = undefined;
  private cancel: (() => void) | undefined = undefined;
  private lastStep: number | undefined = undefined;
  private due = 0;

  constructor(
    private readonly platform: Platform,
    private readonly step: (seconds: number) => void,
  ) {}

  get running(): boolean {
    return this.cancel !== undefined;
  }

  start(): void {
    this.cancel ??= this.platform.requestFrame(this.tick);
  }

  stop(): void {
    this.cancel?.();
    this.cancel = this.lastStep = undefined;
  }

  private readonly tick = (time: number): void => {
    this.cancel = this.platform.requestFrame(this.tick);
    if (time < this.due - SLACK_MS) return;
    this.due = Math.max(this.due + 1000 * (this.interval ?? 0), time);
    const seconds = (time - (this.lastStep ?? time)) / 1000;
    this.lastStep = time;
    this.step(Math.min(seconds, MAX_STEP));
  };
}
