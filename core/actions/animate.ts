import { Animation } from '../assets/animation.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { EventCustom } from '../events/events.ts';
import { swapRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { roundElapsed } from '../time/elapsed.ts';
import { ratio } from './action-clock.ts';
import { ActionInterval } from './action.ts';

/** Sent when a frame that has user info is shown. */
export const FRAME_DISPLAYED = 'CCAnimationFrameDisplayedNotification';

type FrameTarget = Node & { frame: SpriteFrame | undefined };

/** Shows an animation's frames on a sprite. However long a step is, every frame of a loop sends its event. */
export class Animate extends ActionInterval {
  frameIndex = 0;
  animation: Animation;
  private readonly loops: number;
  /** When each frame shows, as a fraction of one loop. */
  private times: number[] = [];
  private loop = 0;
  private next = 0;
  private original: SpriteFrame | undefined = undefined;

  constructor(animation: Animation) {
    // Cocos's count is unsigned, and scripts write -1 for endless.
    const loops = animation.loops < 0 ? 2 ** 32 : Math.min(animation.loops, 2 ** 32);
    super(roundElapsed(loopLength(animation) * loops));
    this.loops = loops;
    this.animation = animation.retain();
    this.play(animation);
  }

  /** Shows another animation's frames, in the same time. */
  play(animation: Animation): void {
    this.animation = swapRef(this.animation, animation);
    this.times = [];
    const total = animation.totalDelayUnits;
    const length = loopLength(animation);
    let units = 0;
    // As in Cocos, an animation with no delay shows nothing.
    if (length === 0) return;
    for (const frame of animation.frames) {
      this.times.push(ratio(units * ratio(length, total), length));
      units += frame.delayUnits;
    }
  }

  clone(): Animate {
    return new Animate(this.animation.clone());
  }

  override reverse(): Animate {
    const { frames, delayPerUnit, loops, restoreOriginalFrame } = this.animation;
    return new Animate(
      Object.assign(new Animation(frames.toReversed(), delayPerUnit, loops), { restoreOriginalFrame }),
    );
  }

  protected override begin(target: Node): void {
    if (!('frame' in target)) throw new Error('an Animate must run on a Sprite');
    this.loop = this.next = 0;
    this.original = swapRef(
      this.original,
      this.animation.restoreOriginalFrame ? (target as FrameTarget).frame : undefined,
    );
  }

  protected apply(target: FrameTarget, fraction: number): void {
    const position = fraction >= 1 ? Math.max(1, this.loops) : roundElapsed(fraction * this.loops);
    const loop = Math.min(Math.trunc(position), Math.max(0, this.loops - 1));
    if (loop > this.loop) {
      this.showUntil(target, 1);
      this.loop = loop;
      this.next = 0;
    }
    this.showUntil(target, position - this.loop);
  }

  protected override end(target: FrameTarget): void {
    if (this.original) target.frame = this.original;
  }

  protected override dispose(): void {
    this.original?.release();
    this.animation.release();
  }

  private showUntil(target: FrameTarget, time: number): void {
    const { frames } = this.animation;
    while (this.next < frames.length && this.times[this.next] <= time && !target.dead) {
      const { spriteFrame, userInfo } = frames[(this.frameIndex = this.next++)];
      target.frame = spriteFrame;
      if (hasAnyKey(userInfo))
        target.engine.dispatcher.dispatch(new EventCustom(FRAME_DISPLAYED, { target, userInfo }));
    }
  }
}

function loopLength({ totalDelayUnits, delayPerUnit }: Animation): number {
  return roundElapsed(totalDelayUnits * Math.fround(delayPerUnit));
}

function hasAnyKey(object: object): boolean {
  for (const _ in object) return true;
  return false;
}
