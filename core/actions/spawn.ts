import type { Node } from '../scene/node.ts';
import { MIN_DURATION, TOLERANCE } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';
import { DelayTime } from './delay-time.ts';
import { Sequence } from './sequence.ts';

/**
 * When an action of a spawn reads its starting point. Cocos joins them two at a time, and pads the shorter of each pair
 * with a sequence, which starts its action only when it is first updated.
 * - `spawn`: with the spawn, for an action that is never padded.
 * - `first update`: before any of them is updated, for one that is padded together with those before it.
 * - `own turn`: after those before it have been updated once.
 */
type Start = 'spawn' | 'first update' | 'own turn';

/** Runs actions together, for as long as the longest takes. */
export class Spawn extends ActionGroup {
  private starts: Start[] = [];
  private finished: boolean[] = [];
  private fresh = true;

  constructor(actions: readonly FiniteTimeAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    const { actions } = this;
    const total = actions.reduce((longest, action) => Math.max(longest, action.duration), 0);
    let longest = actions[1]?.duration ?? 0;
    this.finished = actions.map(() => false);
    this.starts = actions.map(({ duration }, i): Start => {
      longest = Math.max(i === 1 ? actions[0].duration : longest, duration, i > 1 ? MIN_DURATION : 0);
      return duration < longest ? 'own turn' : duration < total ? 'first update' : 'spawn';
    });
    return total;
  }

  clone(): Spawn {
    return new Spawn(this.clones());
  }

  /** The shorter actions wait at the start, as they waited at the end. */
  override reverse(): Spawn {
    const padded = (action: FiniteTimeAction): FiniteTimeAction =>
      action.duration < this.duration - TOLERANCE
        ? new Sequence([new DelayTime(this.duration - action.duration), action])
        : action;
    return new Spawn(this.reverses().map(padded));
  }

  protected override begin(target: Node): void {
    this.finished.fill(false);
    this.fresh = true;
    this.startThose('spawn', target);
  }

  private startThose(start: Start, target: Node): void {
    for (let i = 0; i < this.actions.length; i++) if (this.starts[i] === start) this.actions[i].start(target);
  }

  protected apply(target: Node, fraction: number): void {
    const { actions, starts, finished, duration, startCount, fresh } = this;
    const now = fraction * duration;
    this.fresh = false;
    if (fresh) this.startThose('first update', target);
    for (let i = 0; i < actions.length && startCount === this.startCount; i++) {
      const action = actions[i];
      const length = action.duration;
      if (fresh && starts[i] === 'own turn') action.start(target);
      if (starts[i] === 'spawn' && length > 0) {
        action.update(fraction);
      } else if (length > 0 && now < length - TOLERANCE) {
        finished[i] = false;
        action.update(now / length);
      } else if (!finished[i]) {
        finished[i] = true;
        action.update(1);
        if (startCount === this.startCount) action.stop();
      }
    }
  }

  protected override end(): void {
    for (const action of this.actions) action.stop();
  }
}
