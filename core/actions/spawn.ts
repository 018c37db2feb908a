import type { Node } from '../scene/node.ts';
import { TOLERANCE } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';
import { DelayTime } from './delay-time.ts';
import { Sequence } from './sequence.ts';

/** Runs actions together, for as long as the longest takes. */
export class Spawn extends ActionGroup {
  private finished: boolean[] = [];

  constructor(actions: readonly FiniteTimeAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    this.finished = this.actions.map(() => false);
    return this.actions.reduce((longest, action) => Math.max(longest, action.duration), 0);
  }

  clone(): Spawn {
    return new Spawn(this.clones());
  }

  /** The shorter actions wait at the start, as they waited at the end. */
  override reverse(): Spawn {
    const padded = (action: FiniteTimeAction): FiniteTimeAction =>
      action.duration < this.duration ? new Sequence([new DelayTime(this.duration - action.duration), action]) : action;
    return new Spawn(this.reverses().map(padded));
  }

  protected override begin(target: Node): void {
    this.finished.fill(false);
    for (const action of this.actions) action.start(target);
  }

  protected apply(_: Node, fraction: number): void {
    const { actions, finished, duration, startCount } = this;
    const now = fraction * duration;
    for (let i = 0; i < actions.length && startCount === this.startCount; i++) {
      const action = actions[i];
      const length = action.duration;
      if (length > 0 && length >= duration - TOLERANCE) {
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
