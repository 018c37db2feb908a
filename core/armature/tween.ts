import { Ref } from '../ref.ts';
import type { ArmatureAnimation } from './animation.ts';
import type { Bone } from './bone.ts';
import { FrameData, type MovementBoneData } from './data.ts';
import { nearestTurn } from './keys.ts';
import { TrackPlayhead } from './playhead.ts';

const { fround } = Math;
/** The tween type that means none. */
const NO_TWEEN = 10_000;

/** How a movement is played. Lengths are in frames. */
export interface PlayOptions {
  /** Of the timeline on which the keys lie. */
  readonly timelineLength: number;
  readonly duration: number;
  readonly leadIn: number;
  readonly loops: boolean;
  readonly easing: number;
}

/**
 * Takes one bone along a track. It tells the bone's pose which two keys it is between, and acts on the keys that
 * it passes.
 */
export class Tween extends Ref {
  playhead: TrackPlayhead | undefined = undefined;
  // The frames between which no key is looked for, and the key that comes next.
  private spanStart = 0;
  private spanEnd = 0;
  private nextIndex = 0;
  private isPastLastKey = false;

  animation: ArmatureAnimation | undefined = undefined;
  private track: MovementBoneData | undefined = undefined;
  private defaultEasing = 0;
  /** A track of one key keeps that of the track before it. */
  private duration = 0;
  private zOrder = 0;

  /** @param rest A key that changes nothing. */
  constructor(
    readonly bone: Bone,
    private readonly rest: FrameData,
  ) {
    super();
  }

  get isPlaying(): boolean {
    return this.playhead?.isRunning ?? false;
  }

  /** Takes a key's pose, before any movement is played. */
  hold(key: FrameData): void {
    const { pose } = this.bone;
    pose.from = pose.to = pose.baseKey = key;
    pose.holdAt(0);
    this.zOrder = key.zOrder;
  }

  /** Starts a track, on the first of `playheads` that fits it, or else on a new one that it adds. */
  play(track: MovementBoneData, options: PlayOptions, playheads: TrackPlayhead[]): void {
    const { timelineLength, leadIn, loops } = options;
    const { pose } = this.bone;
    const [first] = track.keys;
    const isNew = track !== this.track;
    const isMoving = timelineLength !== 0 && track.keys.length > 1;
    const start = leadIn === 0 ? undefined : this.leadInKey(first);
    if (!this.track) pose.from = pose.to = this.rest;
    if (isMoving) this.duration = Math.trunc(fround(options.duration * fround(track.timeScale)));
    this.track = track;
    this.defaultEasing = options.easing;
    this.rewind();

    const { duration } = this;
    const delay = fround(track.delay);
    const newPlayhead = (): TrackPlayhead => new TrackPlayhead(leadIn, duration, loops, delay, timelineLength - 1);
    this.playhead = playheads.find((each) => each.duration === duration && each.delay === delay);
    if (!this.playhead) playheads.push((this.playhead = newPlayhead()));

    if (isMoving && loops && delay !== 0) {
      const target = this.keyAt(newPlayhead(), 1 - delay);
      this.blend(start && Object.assign(start, { zOrder: target.zOrder }), target);
    } else if (isMoving || timelineLength === 0) this.blend(isNew || !isMoving ? start : undefined, first);
    pose.holdAt(0);
  }

  /** Leaves the playhead that it shares for one of its own, at a frame. */
  splitOff(frame: number): TrackPlayhead | undefined {
    if (!this.playhead) return undefined;
    const { duration, loops, delay, lastFrame } = this.playhead;
    this.bone.pose.freeze();
    this.playhead = new TrackPlayhead(0, duration, loops, delay, lastFrame);
    this.playhead.seek(frame / (lastFrame || 1));
    this.rewind();
    return this.playhead;
  }

  /** Looks for keys from the first again. */
  rewind(): void {
    this.nextIndex = this.spanStart = this.spanEnd = 0;
  }

  /** Call it after the playhead has moved. */
  follow(playhead: TrackPlayhead): void {
    if (playhead.isInLeadIn) return this.bone.pose.holdAt(Math.sin((playhead.progress * Math.PI) / 2));
    const { time } = playhead;
    if (time < this.spanStart || time >= this.spanEnd) this.findSpan(playhead);
  }

  /** The present state, as a key. */
  snapshot(): FrameData {
    const { pose, displays } = this.bone;
    const { hasColor, blend } = pose.baseKey;
    const state = { zOrder: this.zOrder, hasColor: pose.tints || hasColor, blend, displayIndex: displays.index };
    return Object.assign(pose.describe(new FrameData(), 'keys'), state);
  }

  /** Sets the bone's Z to that of the last key. */
  applyZOrder(): void {
    this.bone.localZ = this.zOrder + this.bone.restPose.keyZOffset;
  }

  /** Where a lead-in starts. Cocos takes the rest pose off a pose that does not hold it, and games were tuned to that. */
  private leadInKey(first: FrameData): FrameData {
    const key = this.snapshot();
    const { x, y, scaleX, scaleY, skewX, skewY } = this.bone.restPose;
    key.x -= x;
    key.y -= y;
    key.scaleX -= scaleX - 1;
    key.scaleY -= scaleY - 1;
    key.skewX -= skewX;
    key.skewY -= skewY;
    key.displayIndex = first.displayIndex;
    return key;
  }

  private keyAt(playhead: TrackPlayhead, progress: number): FrameData {
    playhead.seek(progress);
    this.findSpan(playhead);
    this.rewind();
    return Object.assign(this.snapshot(), { displayIndex: 0 });
  }

  /** Without a `start`, the bone is at `target` at once. */
  private blend(start: FrameData | undefined, target: FrameData): void {
    if (start) {
      start.skewX = nearestTurn(start.skewX, target.skewX);
      start.skewY = nearestTurn(start.skewY, target.skewY);
    }
    this.enterSpan(start ?? target, target);
  }

  /** Goes forward, and round to the first key if it must, sending the event of each key on the way. */
  private findSpan(playhead: TrackPlayhead): void {
    const { keys } = this.track as MovementBoneData;
    const { pose } = this.bone;
    const { time } = playhead;
    const last = keys[keys.length - 1];
    const held = time < keys[0].frame ? keys[0] : time >= last.frame && this.isPastLastKey ? last : undefined;
    if (held) {
      this.spanEnd = this.spanStart;
      this.enterSpan(held, held);
      return pose.holdAt(held.turns === 0 ? 0 : playhead.progress);
    }
    this.isPastLastKey = time >= last.frame;
    let from: FrameData;
    let to: FrameData;
    let left = keys.length;
    do {
      from = keys[this.nextIndex];
      this.nextIndex = (this.nextIndex + 1) % keys.length;
      to = keys[this.nextIndex];
      if (from.event !== '') this.animation?.queueFrameEvent(this.bone, from, Math.trunc(time));
      if (time === from.frame || (this.isPastLastKey && this.nextIndex === 0)) break;
    } while ((time < from.frame || time >= to.frame) && --left > 0);
    this.spanStart = from.frame;
    this.spanEnd = to.frame;
    this.enterSpan(from, to);
    const easing = from.easing || this.defaultEasing;
    if (to.frame === from.frame || easing === NO_TWEEN) pose.holdAt(0);
    else pose.follow(playhead, from.frame, to.frame - from.frame, this.isPastLastKey ? 0 : easing);
  }

  /** A bone that is hidden at one end of a span stays where the other end has it. */
  private enterSpan(from: FrameData, to: FrameData): void {
    const isHidden = from.displayIndex < 0;
    const isEdge = isHidden !== to.displayIndex < 0;
    const { bone } = this;
    const { pose, displays } = bone;
    pose.from = isEdge && isHidden ? to : from;
    pose.to = isEdge && !isHidden ? from : to;
    pose.turns = to.turns;
    pose.tints ||= to.hasColor || (from.hasColor && !isEdge);
    if (!from.tweens) pose.baseKey = from;

    if (!displays.isForced) displays.show(from.displayIndex);
    this.zOrder = from.zOrder;
    this.applyZOrder();
    pose.blend = from.blend;
    if (from.movement !== '') bone.childArmature?.animation.play(from.movement);
  }
}
