import { tweenTo } from '../actions/tween-types.ts';
import { toChannel } from '../math/color.ts';
import { Ref } from '../ref.ts';
import type { ArmatureAnimation } from './animation.ts';
import type { Bone } from './bone.ts';
import { type BaseData, FrameData, type MovementBoneData } from './data.ts';
import { nearestTurn } from './keys.ts';
import { TrackPlayhead } from './playhead.ts';

const { fround } = Math;
const TURN = 2 * Math.PI;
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
 * Takes one bone along a track. A step only finds the two keys that the bone is between, and acts on the keys that it
 * passes. The pose is interpolated when something needs it.
 */
export class Tween extends Ref {
  animation: ArmatureAnimation | undefined = undefined;
  playhead: TrackPlayhead | undefined = undefined;
  /** Whether any key so far had a colour. From then on, the display follows the colours of all keys. */
  tints = false;

  private track: MovementBoneData | undefined = undefined;
  private lastFrame = 0;
  private defaultEasing = 0;
  /** A track of one key keeps that of the track before it. */
  private duration = 0;

  private from: FrameData;
  private to: FrameData;
  private fraction = 0;
  private easing = 0;
  private turns = 0;
  /** The last key that was taken whole. It gives a lead-in its blend, and the colour while the tween does not tint. */
  private baseKey: FrameData;
  private zOrder = 0;

  // The key that comes next, and the frames between which it is not looked for.
  private nextIndex = 0;
  private spanStart = 0;
  private spanEnd = 0;
  private spanEasing = 0;
  private isPastLastKey = false;

  /** @param rest A key that changes nothing. */
  constructor(
    readonly bone: Bone,
    private readonly rest: FrameData,
  ) {
    super();
    this.from = this.to = this.baseKey = rest;
  }

  /** Takes a key's pose, before any movement is played. */
  hold(key: FrameData): void {
    this.from = this.to = this.baseKey = key;
    this.zOrder = key.zOrder;
    this.bone.invalidatePose();
  }

  /** Starts a track, on the first of `playheads` that fits it, or else on a new one that it adds. */
  play(track: MovementBoneData, options: PlayOptions, playheads: TrackPlayhead[]): void {
    const { timelineLength, leadIn, loops } = options;
    const [first] = track.keys;
    const isNew = track !== this.track;
    const start = leadIn === 0 ? undefined : this.leadInKey(first);
    if (!this.track) this.from = this.to = this.rest;
    this.track = track;
    this.lastFrame = timelineLength - 1;
    this.defaultEasing = options.easing;
    this.rewind();

    if (timelineLength === 0) this.blend(start, first);
    else if (track.keys.length > 1) {
      this.duration = Math.trunc(fround(options.duration * fround(track.timeScale)));
      if (loops && track.delay !== 0) {
        const target = this.keyAt(1 - track.delay);
        this.blend(start && Object.assign(start, { zOrder: target.zOrder }), target);
      } else this.blend(isNew ? start : undefined, first);
    }
    this.setFraction(0, 0);

    const { duration } = this;
    const delay = fround(track.delay);
    this.playhead = playheads.find((each) => each.duration === duration && each.delay === delay);
    if (!this.playhead) playheads.push((this.playhead = new TrackPlayhead(leadIn, duration, loops, delay)));
  }

  /** Leaves the playhead that it shares for one of its own, at a frame. */
  splitOff(frame: number): TrackPlayhead | undefined {
    if (!this.playhead) return undefined;
    const { duration, loops, delay } = this.playhead;
    this.playhead = new TrackPlayhead(0, duration, loops, delay);
    this.playhead.seek(frame / (this.lastFrame || 1));
    this.rewind();
    return this.playhead;
  }

  /** Looks for keys from the first again. */
  rewind(): void {
    this.nextIndex = this.spanStart = this.spanEnd = 0;
  }

  /** Call it after the playhead has moved. */
  follow(playhead: TrackPlayhead): void {
    if (playhead.isInLeadIn) this.setFraction(Math.sin((playhead.progress * Math.PI) / 2), 0);
    else this.moveTo(playhead.progress);
  }

  /** Sets `out` to the pose, relative to the bone's rest pose. */
  sample<T extends BaseData>(out: T): T {
    const { from, to, easing, turns } = this;
    const eased = easing === 0 ? this.fraction : tweenTo(easing, this.fraction, from.easingParams);
    const t = from.tweens ? eased : 0;
    out.x = from.x + t * (to.x - from.x);
    out.y = from.y + t * (to.y - from.y);
    out.scaleX = from.scaleX + t * (to.scaleX - from.scaleX);
    out.scaleY = from.scaleY + t * (to.scaleY - from.scaleY);
    out.skewX = from.skewX + t * (to.skewX - from.skewX + turns * TURN);
    out.skewY = from.skewY + t * (to.skewY - from.skewY - turns * TURN);
    const first = this.tints ? from : this.baseKey;
    const second = this.tints ? to : first;
    out.r = toChannel(fround(first.r + fround(t * (second.r - first.r))));
    out.g = toChannel(fround(first.g + fround(t * (second.g - first.g))));
    out.b = toChannel(fround(first.b + fround(t * (second.b - first.b))));
    out.a = toChannel(fround(first.a + fround(t * (second.a - first.a))));
    return out;
  }

  /** The present state, as a key. */
  snapshot(): FrameData {
    const { zOrder, tints, baseKey, bone } = this;
    const state = { zOrder, hasColor: tints || baseKey.hasColor, blend: baseKey.blend };
    return Object.assign(this.sample(new FrameData()), state, { displayIndex: bone.displays.index });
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

  private keyAt(progress: number): FrameData {
    this.moveTo(fround(progress));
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

  private moveTo(progress: number): void {
    const { keys, delay } = this.track as MovementBoneData;
    const time = fround(this.lastFrame * (progress > 1 && delay !== 0 ? progress % 1 : progress));
    if (time < this.spanStart || time >= this.spanEnd) {
      const last = keys[keys.length - 1];
      const held = time < keys[0].frame ? keys[0] : time >= last.frame && this.isPastLastKey ? last : undefined;
      if (held) {
        this.enterSpan(held, held);
        return this.setFraction(progress, 0);
      }
      this.isPastLastKey = time >= last.frame;
      this.passKeys(keys, time);
    }
    const { spanStart, spanEnd } = this;
    const easing = this.isPastLastKey ? 0 : this.spanEasing;
    const isStill = spanEnd === spanStart || this.spanEasing === NO_TWEEN;
    this.setFraction(isStill ? 0 : fround((time - spanStart) / (spanEnd - spanStart)), isStill ? 0 : easing);
  }

  /** Goes forward, and round to the first key if it must, sending the event of each key on the way. */
  private passKeys(keys: readonly FrameData[], time: number): void {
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
    this.spanEasing = from.easing || this.defaultEasing;
    this.enterSpan(from, to);
  }

  /** A bone that is hidden at one end of a span stays where the other end has it. */
  private enterSpan(from: FrameData, to: FrameData): void {
    const isHidden = from.displayIndex < 0;
    const isEdge = isHidden !== to.displayIndex < 0;
    this.from = isEdge && isHidden ? to : from;
    this.to = isEdge && !isHidden ? from : to;
    this.turns = to.turns;
    this.tints ||= to.hasColor || (from.hasColor && !isEdge);
    if (!from.tweens) this.baseKey = from;

    const { bone } = this;
    const { displays } = bone;
    if (!displays.isForced) displays.show(from.displayIndex);
    this.zOrder = from.zOrder;
    this.applyZOrder();
    bone.blend = from.blend;
    if (from.movement !== '') bone.childArmature?.animation.play(from.movement);
  }

  private setFraction(fraction: number, easing: number): void {
    this.fraction = fraction;
    this.easing = easing;
    this.bone.invalidatePose(this.tints);
  }
}
