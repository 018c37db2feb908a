import type { Platform } from './platform.ts';

/** After a stall or a hidden tab, the game moves on by no more than this many seconds. */
const MAX_STEP = 0.25;
/** A whole number of refreshes that is within this part of the interval stands for it: 59.94 Hz is 60. */
const TOLERANCE = 0.03;
/** How much of the estimate of the display's period each refresh replaces. */
const SMOOTHING = 0.1;

/** Steps in real time, at an even pace that is no faster than the platform's. */
export class FrameLoop {
  /** The seconds between frames that the game asks for. */
  interval = 1 / 60;
  private cancel: (() => void) | undefined = undefined;
  // In milliseconds.
  private period = 1000 / 60;
  private lastTick: number | undefined = undefined;
  /** The time that the last frame stood for, which is within half a refresh of when it ran. */
  private lastFrame = 0;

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
    this.cancel = this.lastTick = undefined;
  }

  private readonly tick = (time: number): void => {
    this.cancel = this.platform.requestFrame(this.tick);
    const { lastTick } = this;
    this.lastTick = time;
    if (lastTick === undefined) return this.stepTo((this.lastFrame = time));
    // A stall says nothing about the display.
    this.period += SMOOTHING * (Math.min(time - lastTick, 2 * this.period) - this.period);
    const { period } = this;
    const interval = 1000 * this.interval;
    const due = this.lastFrame + interval;
    if (time < due - period / 2 && period < interval * (1 - TOLERANCE)) return;
    // Where refreshes cannot keep the interval, as at 144 Hz, each frame still counts as exactly one interval.
    const refreshes = Math.max(1, Math.round(interval / period));
    const followsDisplay = period > interval || Math.abs(refreshes * period - interval) <= TOLERANCE * interval;
    this.stepTo(followsDisplay || time > due + period ? time : due);
  };

  private stepTo(time: number): void {
    const seconds = (time - this.lastFrame) / 1000;
    this.lastFrame = time;
    this.step(Math.max(0, Math.min(seconds, MAX_STEP)));
  }
}
