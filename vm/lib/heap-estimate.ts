import { HeapWalk, VALUES_PER_FRAME } from './heap-walk.ts';
import type { LuaRuntime } from './runtime.ts';
import { TimeBudget } from './time-budget.ts';

/** A game that asks again within this many frames is showing the figure, and must not be held up for it. */
const DISPLAY_FRAMES = 120;
/** How many frames pass between the walks that keep such a figure up to date. */
const REST_FRAMES = 60;

/** The size of what scripts can reach, for where JavaScript's heap can be neither collected nor measured. */
export class HeapEstimate {
  private estimate = 0;
  /** One that is being spread over frames. */
  private walk: HeapWalk | undefined = undefined;
  private readonly budget = new TimeBudget();
  private mustBeFresh = true;
  private isShown = false;
  private framesSinceRead = Infinity;
  private framesSinceWalk = Infinity;

  constructor(private readonly vm: LuaRuntime) {
    vm.collector.events.on('frame', () => {
      this.framesSinceRead++;
      this.framesSinceWalk++;
      if (this.walk?.advance(VALUES_PER_FRAME)) this.finish(this.walk);
    });
  }

  /** Has the next reading measure afresh, as a leak check needs. */
  invalidate(): void {
    this.mustBeFresh = true;
  }

  read(): number {
    if (this.framesSinceRead > 0) this.isShown = this.framesSinceRead <= DISPLAY_FRAMES;
    this.framesSinceRead = 0;
    if ((this.mustBeFresh || !this.isShown) && !this.budget.isSpent) {
      this.mustBeFresh = false;
      this.budget.spend(() => this.finish(new HeapWalk(this.vm)));
    } else if (this.framesSinceWalk >= REST_FRAMES) {
      this.walk ??= new HeapWalk(this.vm);
    }
    return this.estimate;
  }

  private finish(walk: HeapWalk): void {
    walk.advance();
    this.estimate = walk.bytes;
    this.walk = undefined;
    this.framesSinceWalk = 0;
  }
}
