import type { Node } from '../scene/node.ts';
import { roundElapsed } from '../time/elapsed.ts';
import { joinDurations, MIN_DURATION, ratio } from './action-clock.ts';
import { ActionGroup } from './action-group.ts';
import type { FiniteTimeAction } from './action.ts';
import { DelayTime } from './delay-time.ts';
import { Sequence } from './sequence.ts';

/**
 * One action of a spawn. Cocos joins each with all those before it, and pads the shorter side with a wait. A padded side
 * starts only when it is first updated, and so sees what the actions before it have done.
 */
interface Track {
  readonly action: FiniteTimeAction;
  /** The share of the pair's time that this action takes, if it is padded. */
  readonly share: number | undefined;
  /** The share of the pair's time that those before it take, if they are padded. */
  readonly earlierShare: number | undefined;
  /** Its time in this step; infinite once its wait has begun. */
  fraction: number;
  finished: boolean;
}

function shareOf(length: number, pairLength: number): number | undefined {
  if (length >= pairLength) return undefined;
  return ratio(length, joinDurations(length, Math.max(pairLength - length, MIN_DURATION)));
}

function withinShare(fraction: number, share: number | undefined): number {
  if (share === undefined) return fraction;
  return share > 0 && fraction < share ? ratio(fraction, share) : Infinity;
}

/** Runs actions together, for as long as the longest takes. */
export class Spawn extends ActionGroup {
  private tracks: Track[] = [];
  /** How many tracks at the front are padded together. */
  private padded = 0;
  private fresh = true;

  constructor(actions: readonly FiniteTimeAction[]) {
    super(0);
    this.setActions(actions);
  }

  protected measure(): number {
    let longest = roundElapsed(this.actions[0].duration);
    this.tracks = this.actions.map((action, i) => {
      const length = roundElapsed(action.duration);
      const [share, earlierShare] = [shareOf(length, longest), shareOf(longest, length)];
      if (i > 0) longest = Math.max(longest, length, MIN_DURATION);
      return { action, share, earlierShare, fraction: 0, finished: false };
    });
    this.padded = Math.max(
      0,
      this.tracks.findLastIndex((track) => track.earlierShare !== undefined),
    );
    return longest;
  }

  clone(): Spawn {
    return new Spawn(this.clones());
  }

  /** The shorter actions wait at the start, as they waited at the end. */
  override reverse(): Spawn {
    const delayed = (action: FiniteTimeAction): FiniteTimeAction => {
      const wait = this.duration - roundElapsed(action.duration);
      return wait > MIN_DURATION ? new Sequence([new DelayTime(wait), action]) : action;
    };
    return new Spawn(this.reverses().map(delayed));
  }

  protected override begin(target: Node): void {
    for (const track of this.tracks) track.finished = false;
    this.fresh = true;
    this.startUnpadded(target, this.padded, this.tracks.length);
  }

  protected apply(target: Node, fraction: number): void {
    const { tracks, startCount, fresh } = this;
    this.fresh = false;
    if (fresh) this.startUnpadded(target, 0, this.padded);
    for (let i = tracks.length - 1; i >= 0; i--) {
      tracks[i].fraction = withinShare(fraction, tracks[i].share);
      fraction = withinShare(fraction, tracks[i].earlierShare);
    }
    for (let i = 0; i < tracks.length && startCount === this.startCount; i++) {
      const track = tracks[i];
      if (fresh && track.share !== undefined) track.action.start(target);
      const finishes = track.fraction === Infinity || track.action.duration === 0;
      if (finishes && track.finished) continue;
      track.finished = finishes;
      track.action.update(finishes ? 1 : track.fraction);
      if (finishes && startCount === this.startCount) track.action.stop();
    }
  }

  protected override end(): void {
    for (const action of this.actions) action.stop();
  }

  private startUnpadded(target: Node, from: number, to: number): void {
    for (let i = from; i < to; i++) if (this.tracks[i].share === undefined) this.tracks[i].action.start(target);
  }
}
