import { Action } from '../actions/action.ts';
import { Components } from '../scene/components.ts';
import type { Node } from '../scene/node.ts';
import { EXTENSION_DATA, ExtensionData } from './components.ts';
import type { EventKeyframe } from './keyframes.ts';
import type { Timeline } from './timeline.ts';

const FRAMES_PER_SECOND = 60;
/** In frames. Steps that add up to a whole frame may fall a rounding error short, as speeds are stored in 32 bits. */
const TOLERANCE = 1e-4;

/** A named range of frames. */
export interface AnimationInfo {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

/** Plays timelines on a node and its descendants, a whole frame at a time. It is never done. */
export class ActionTimeline extends Action {
  /** In frames. */
  duration = 0;
  speed = 1;
  playing = false;
  startFrame = 0;
  endFrame = 0;
  timelines: readonly Timeline[] = [];
  readonly clips = new Map<string, AnimationInfo>();
  onEvent: ((keyframe: EventKeyframe) => void) | undefined = undefined;
  onLastFrame: (() => void) | undefined = undefined;
  /** By frame, and then by a key of the caller's. */
  readonly frameCalls = new Map<number, Map<string, () => void>>();

  private frame = 0;
  /** In frames, with the fraction. */
  private time = 0;
  private loops = false;
  /** Whether this pass has reached its last frame. */
  private finished = false;
  /** Whether the last jump has yet to be shown, for want of a target. */
  private jumpPending = false;
  /** Counts jumps, so that a step can tell that a callback has moved play elsewhere. */
  private jumps = 0;

  /** Setting it has no effect outside the range being played, and shows at the next step. */
  get currentFrame(): number {
    return this.frame;
  }
  set currentFrame(frame: number) {
    if (frame < this.startFrame || frame > this.endFrame) return;
    this.time = this.frame = frame;
    this.finished = false;
    this.jumps++;
  }

  add(added: readonly Timeline[]): void {
    const fresh = added.filter((timeline) => timeline.action !== this);
    for (const timeline of fresh) {
      if (timeline.action) throw new Error('cannot add a timeline that belongs to another action; clone it');
      timeline.retain().action = this;
    }
    this.timelines = [...this.timelines, ...fresh];
  }

  remove(timeline: Timeline): void {
    if (timeline.action !== this) return;
    this.timelines = this.timelines.filter((other) => other !== timeline);
    timeline.action = undefined;
    timeline.release('it was removed from its action');
  }

  /** A name that is taken keeps its clip. */
  addClip(clip: AnimationInfo): void {
    if (!this.clips.has(clip.name)) this.clips.set(clip.name, clip);
  }

  play(start: number, end: number, loops: boolean, from = start): void {
    this.startFrame = start;
    this.endFrame = end;
    this.loops = loops;
    this.playing = true;
    this.jump(from);
  }

  pauseAt(frame: number): void {
    this.startFrame = frame;
    this.playing = false;
    this.jump(frame);
  }

  step(seconds: number): void {
    if (!this.playing || this.timelines.length === 0 || this.duration === 0) return;
    if (this.jumpPending && !this.show(true)) return;
    this.time = Math.max(0, this.time + (seconds * FRAMES_PER_SECOND * this.speed || 0));
    const reached = Math.floor(this.time + TOLERANCE);
    if (reached === this.frame) return;
    if (!this.finished && !this.advance(Math.min(reached, this.endFrame))) return;
    if (reached <= this.endFrame || !this.playing) return;
    if (this.loops) return this.jump(this.startFrame);
    this.playing = false;
    this.time = this.endFrame;
  }

  clone(): ActionTimeline {
    const copy = Object.assign(new ActionTimeline(), { duration: this.duration, speed: this.speed });
    copy.add(this.timelines.map((timeline) => timeline.clone()));
    for (const clip of this.clips.values()) copy.addClip(clip);
    return copy;
  }

  /** Sends the events that lie in the range being played. Returns false if a callback jumped to another frame. */
  emitEvents(events: readonly EventKeyframe[]): boolean {
    const { jumps, startFrame, endFrame } = this;
    if (events.length === 0) return true;
    for (const event of events.toSorted((a, b) => a.index - b.index)) {
      if (!event.dead && event.index >= startFrame && event.index <= endFrame) this.onEvent?.(event);
      if (jumps !== this.jumps) return false;
    }
    return true;
  }

  /** Takes the target's tag, and gives each timeline the last node of its action tag. */
  protected override begin(target: Node): void {
    this.tag = target.tag;
    const components = target.engine.service(Components);
    const nodes = new Map<number, Node>();
    const visit = (node: Node): void => {
      const data = components.named(node, EXTENSION_DATA);
      if (data instanceof ExtensionData) nodes.set(data.actionTag, node);
      node.children.forEach(visit);
    };
    visit(target);
    for (const timeline of this.timelines) {
      const node = nodes.get(timeline.actionTag);
      if (node && node !== timeline.node) timeline.node = node;
    }
  }

  protected override dispose(): void {
    for (const timeline of this.timelines) {
      timeline.action = undefined;
      timeline.release('its action was destroyed');
    }
    this.timelines = [];
  }

  private jump(frame: number): void {
    this.time = this.frame = frame;
    this.finished = false;
    this.jumpPending = true;
    this.jumps++;
    if (this.target) this.show(true);
  }

  /** This and `advance` return false if a callback jumped to another frame. */
  private show(jumped: boolean): boolean {
    const events: EventKeyframe[] = [];
    this.jumpPending = false;
    for (const timeline of this.timelines) timeline.show(this.frame, jumped, events);
    return this.emitEvents(events);
  }

  /** However long the step, nothing that it passes is skipped. */
  private advance(to: number): boolean {
    const { frame: from, jumps } = this;
    this.frame = to;
    this.finished = to >= this.endFrame;
    if (!this.show(false)) return false;
    if (this.frameCalls.size > 0) {
      const due = [...this.frameCalls].filter(([at]) => at === to || (at > from && at < to)).sort(([a], [b]) => a - b);
      for (const call of due.flatMap(([, calls]) => [...calls.values()])) call();
    }
    if (to >= this.endFrame) this.onLastFrame?.();
    return jumps === this.jumps;
  }
}
