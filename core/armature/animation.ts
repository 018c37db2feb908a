import { Ref } from '../ref.ts';
import type { Armature } from './armature.ts';
import type { Bone } from './bone.ts';
import { AnimationData, type FrameData, type MovementBoneData, type MovementData } from './data.ts';
import { type Milestone, MovementPlayhead, type TrackPlayhead } from './playhead.ts';
import type { PlayOptions, Tween } from './tween.ts';

const { fround } = Math;
const FRAME_SECONDS = fround(1 / 60);
/** A longer frame means that the game was stuck, and is not played. */
const MAX_STEP_SECONDS = 1;
const MAX_LISTED_NAMES = 12;

/** The order is that of `ccs.MovementEventType`. */
export const MOVEMENT_EVENTS = ['started', 'completed', 'looped'] as const;

type MovementListener = (armature: Armature, type: NonNullable<Milestone>, movement: string) => void;
type FrameListener = (bone: Bone, event: string, keyFrame: number, frame: number) => void;

/** Movements that are played one after another. */
interface Sequence {
  readonly names: readonly string[];
  readonly leadIn: number;
  readonly loops: boolean;
  next: number;
}

/** Plays the movements of one armature, and sends their events. */
export class ArmatureAnimation extends Ref {
  data = new AnimationData();
  onMovementEvent: MovementListener | undefined = undefined;
  onFrameEvent: FrameListener | undefined = undefined;

  private movement: MovementData | undefined = undefined;
  private playhead: MovementPlayhead | undefined = undefined;
  private tweens: Tween[] = [];
  private trackPlayheads: TrackPlayhead[] = [];
  private sequence: Sequence | undefined = undefined;
  private _speed = 1;
  /** The speed, times the movement's own. */
  private rate = 1;
  private readonly step = { frames: NaN };
  private readonly frameEvents: Parameters<FrameListener>[] = [];
  private readonly movementEvents: Parameters<MovementListener>[] = [];
  private ignoresFrameEvents = false;

  constructor(public armature: Armature) {
    super();
  }

  get speed(): number {
    return this._speed;
  }
  set speed(speed: number) {
    if (fround(speed) === this._speed) return;
    this._speed = fround(speed);
    this.rate = fround(this._speed * (this.movement?.speed ?? 1));
    for (const bone of this.armature.bones.values()) this.passSpeedOn(bone);
  }

  /** The name of the movement that is playing or paused, or else `''`. */
  get currentName(): string {
    return this.playhead?.isComplete === false ? (this.movement?.name ?? '') : '';
  }

  get isInLeadIn(): boolean {
    return this.playhead?.isInLeadIn ?? false;
  }

  /**
   * An unknown name gives a warning, and what was playing goes on.
   * @param leadIn In frames, or -1 for the movement's own.
   */
  play(name: string, leadIn = -1, loops?: boolean): void {
    const movement = this.data.movements.get(name);
    if (!movement) return this.warnOfUnknown(name);
    const options: PlayOptions = {
      timelineLength: movement.duration,
      duration: movement.playDuration || movement.duration,
      leadIn: leadIn === -1 ? movement.leadIn : leadIn,
      loops: loops ?? movement.loops,
      easing: movement.easing,
    };
    this.stop();
    this.movement = movement;
    this.rate = fround(this._speed * movement.speed);
    this.playhead = new MovementPlayhead(options.leadIn, options.duration, options.loops);
    this.sequence = undefined;
    for (const bone of this.armature.bones.values()) {
      const track = movement.tracks.get(bone.name);
      if (track && track.keys.length > 0) {
        this.tweens.push(bone.tween);
        bone.tween.play(track, options, this.trackPlayheads);
        this.passSpeedOn(bone);
      } else if (!bone.ignoresMovement) bone.displays.change(-1, false);
    }
    this.armature.update(0);
  }

  /** Each is played once through. */
  playInTurn(names: readonly string[], leadIn: number, loops: boolean): void {
    this.sequence = { names, leadIn, loops, next: 0 };
    this.playNext();
  }

  /** Throws for an index that the file does not have. */
  nameAt(index: number): string {
    const { names } = this.data;
    if (index >= 0 && index < names.length) return names[index];
    throw new Error(`${this.armature.description} has no movement ${index}: it has ${names.length}, counted from 0`);
  }

  /** Plays the present movement from a frame, without the frame events before it. One outside the movement is ignored. */
  seek(frame: number): void {
    const duration = this.movement?.duration ?? 0;
    if (frame >= 0 && frame < duration) this.seekProgress(frame / (duration - 1 || 1));
  }

  pause(isPaused = true): void {
    if (this.playhead) this.playhead.isPaused = isPaused;
    for (const playhead of this.trackPlayheads) playhead.isPaused = isPaused;
  }

  /** The bones stay as they are. */
  stop(): void {
    if (this.playhead) this.playhead.isComplete = true;
    for (const playhead of this.trackPlayheads) playhead.isComplete = true;
    this.tweens = [];
    this.trackPlayheads = [];
  }

  /** Plays a track on one bone alone, within the present movement. */
  playTrack(tween: Tween, track: MovementBoneData, options: Omit<PlayOptions, 'timelineLength'>): void {
    if (track.keys.length === 0) throw new Error('the track has no keys');
    const playheads: TrackPlayhead[] = [];
    tween.play(track, { ...options, timelineLength: this.movement?.duration ?? 0 }, playheads);
    tween.bone.markAdjusted();
    if (!this.tweens.includes(tween)) this.tweens.push(tween);
    this.collectPlayheads();
  }

  /** Moves one bone alone to a frame. */
  seekTrack(tween: Tween, frame: number, isPaused: boolean): void {
    const playhead = tween.splitOff(frame);
    if (playhead) playhead.isPaused = isPaused;
    this.collectPlayheads();
  }

  forget(bone: Bone): void {
    bone.pose.freeze();
    this.tweens = this.tweens.filter((tween) => tween.bone !== bone);
  }

  /** Goes on from the same place with new data, and sends no event for that. */
  replaceData(data: AnimationData): void {
    const { movement, playhead, sequence, onMovementEvent, onFrameEvent } = this;
    const isComplete = playhead?.isComplete;
    this.data = data;
    if (!movement || !playhead) return;
    if (!data.movements.has(movement.name)) return this.stop();
    this.onMovementEvent = this.onFrameEvent = undefined;
    this.play(movement.name, 0, playhead.loops);
    if (!playhead.isInLeadIn) this.seekProgress(Math.min(1, playhead.progress));
    if (playhead.isPaused) this.pause();
    if (isComplete && this.playhead?.isComplete === false) this.stop();
    Object.assign(this, { sequence, onMovementEvent, onFrameEvent });
  }

  /** @internal */
  queueFrameEvent(bone: Bone, key: FrameData, frame: number): void {
    if (this.onFrameEvent && !this.ignoresFrameEvents) this.frameEvents.push([bone, key.event, key.frame, frame]);
  }

  update(seconds: number): void {
    if (seconds <= MAX_STEP_SECONDS) {
      const frames = fround(fround(seconds) / FRAME_SECONDS);
      const { playhead, movement } = this;
      if (playhead?.isRunning && movement && movement.duration > 0) {
        this.step.frames = fround(this.rate * frames);
        const milestone = playhead.advance(this.step);
        if (milestone) this.reach(milestone, movement);
      }
      // A movement that has just followed another takes this step too, as it does in Cocos.
      this.step.frames = fround(this.rate * frames);
      if (this.movement && this.movement.duration > 0) this.advanceTracks();
    }
    if (this.frameEvents.length + this.movementEvents.length > 0) this.sendEvents();
  }

  private advanceTracks(): void {
    const { tweens } = this;
    for (const playhead of this.trackPlayheads) {
      if (!playhead.isRunning) continue;
      playhead.advance(this.step);
      this.armature.poseVersion++;
      for (const tween of tweens) if (tween.playhead === playhead) tween.follow(playhead);
    }
  }

  private reach(milestone: NonNullable<Milestone>, { name }: MovementData): void {
    if (this.onMovementEvent) this.movementEvents.push([this.armature, milestone, name]);
    if (milestone === 'completed') this.playNext();
  }

  private playNext(): void {
    const { sequence } = this;
    if (!sequence || sequence.next >= sequence.names.length) return;
    this.play(sequence.names[sequence.next], sequence.leadIn, false);
    sequence.next = sequence.loops ? (sequence.next + 1) % sequence.names.length : sequence.next + 1;
    // A listener may have started another sequence meanwhile.
    this.sequence ??= sequence;
  }

  private seekProgress(progress: number): void {
    const { ignoresFrameEvents } = this;
    this.ignoresFrameEvents = true;
    this.playhead?.seek(progress);
    for (const playhead of this.trackPlayheads) playhead.seek(progress);
    for (const tween of this.tweens) tween.rewind();
    this.armature.update(0);
    this.ignoresFrameEvents = ignoresFrameEvents;
  }

  /** A listener may remove the armature, which then lives to the end of the frame. */
  private sendEvents(): void {
    const { frameEvents, movementEvents, armature } = this;
    armature.engine.pool.hold(armature);
    for (let event = frameEvents.shift(); event; event = frameEvents.shift()) {
      this.ignoresFrameEvents = true;
      if (!event[0].dead) this.onFrameEvent?.(...event);
      this.ignoresFrameEvents = false;
    }
    for (let event = movementEvents.shift(); event; event = movementEvents.shift()) this.onMovementEvent?.(...event);
  }

  private collectPlayheads(): void {
    this.trackPlayheads = [...new Set(this.tweens.flatMap(({ playhead }) => playhead ?? []))];
  }

  private passSpeedOn({ childArmature }: Bone): void {
    if (childArmature) childArmature.animation.speed = this.rate;
  }

  private warnOfUnknown(name: string): void {
    const { names } = this.data;
    const known = names.slice(0, MAX_LISTED_NAMES).join(', ') + (names.length > MAX_LISTED_NAMES ? ' and more' : '');
    const { engine, description } = this.armature;
    engine.renderer.warnOnce(`${description} has no movement "${name}"; it has ${known || 'none'}`);
  }
}
