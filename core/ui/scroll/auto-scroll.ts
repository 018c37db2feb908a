import type { Point } from '../../math/geometry.ts';
import { minus, plus, times, ZERO } from './scrolling.ts';

/** Past an end, the motion takes this share of the time, and goes this share of the way. */
const BRAKING = 0.05;

const { fround } = Math;

/** A motion of a scroll view's container that no finger drives: inertia, a bounce, or a call such as `scrollToTop`. */
export class AutoScroll {
  private elapsed = 0;
  /** Where it passed an end. */
  private brakingFrom: Point | undefined;

  /**
   * @param eased Whether it slows down towards the end.
   * @param outside Whether it starts past an end.
   * @param brakes Whether it also leads further past that end.
   */
  constructor(
    private readonly from: Point,
    private readonly by: Point,
    private readonly seconds: number,
    private readonly eased: boolean,
    private outside: boolean,
    brakes: boolean,
  ) {
    this.brakingFrom = brakes ? ZERO : undefined;
  }

  get destination(): Point {
    return plus(this.from, this.by);
  }

  /**
   * Times are summed in 32 bits, so that it ends in the same frame as in Cocos.
   * @param outsideAt Where the container is, if that is past an end.
   * @param epsilon The share of the way that may be left when it jumps to its end.
   */
  advance(
    delta: number,
    outsideAt: Point | undefined,
    bounces: boolean,
    epsilon: number,
  ): { to: Point; done: boolean } {
    if (!this.brakingFrom && !this.outside) this.brakingFrom = outsideAt;
    this.outside = outsideAt !== undefined;
    const { brakingFrom } = this;
    this.elapsed = fround(this.elapsed + fround(fround(delta) * (brakingFrom ? 1 / BRAKING : 1)));
    const time = this.seconds > 0 ? Math.min(1, fround(this.elapsed / fround(this.seconds))) : 1;
    const share = this.eased ? fround(1 - (1 - time) ** 5) : time;
    const done = 1 - share <= epsilon;
    const to = plus(this.from, times(this.by, done ? 1 : share));
    return { to: bounces && brakingFrom ? plus(brakingFrom, times(minus(to, brakingFrom), BRAKING)) : to, done };
  }
}
