import { Ref } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import type { ActionTimeline } from './action-timeline.ts';
import { KeyframeSpan } from './keyframe-span.ts';
import { EventKeyframe, type Keyframe } from './keyframes.ts';

/** The keyframes of one property of one node, in the order of their frames. It owns them. */
export class Timeline extends Ref {
  /** Names the node, by its `ExtensionData`. */
  actionTag = 0;
  action: ActionTimeline | undefined = undefined;
  /** Replaced on each change, so that a callback cannot disturb a walk over it. */
  keyframes: readonly Keyframe[] = [];
  /** Where play is. Clear it before a script sees the keyframes. */
  readonly span = new KeyframeSpan();
  private target: Node | undefined = undefined;
  /** The keyframe last entered: -1 before the first, and `undefined` until a frame is shown. */
  private cursor: number | undefined = undefined;
  private shownFrame = -1;

  get node(): Node | undefined {
    return this.target?.dead ? undefined : this.target;
  }
  set node(node: Node | undefined) {
    this.target = node;
    this.cursor = undefined;
    for (const keyframe of this.keyframes) keyframe.node = node;
  }

  insert(added: readonly Keyframe[], at = this.keyframes.length): void {
    if (!(at >= 0 && at <= this.keyframes.length)) {
      throw new RangeError(`cannot insert at ${at} in a timeline of ${this.keyframes.length} frames`);
    }
    for (const keyframe of added) {
      if (keyframe.timeline) throw new Error('cannot add a frame that is already in a timeline; clone it');
      keyframe.retain().timeline = this;
      keyframe.node ??= this.target;
    }
    this.keyframes = [...this.keyframes.slice(0, at), ...added, ...this.keyframes.slice(at)];
    this.cursor = undefined;
  }

  remove(keyframe: Keyframe): void {
    if (keyframe.timeline !== this) return;
    this.keyframes = this.keyframes.filter((other) => other !== keyframe);
    this.cursor = keyframe.timeline = undefined;
    keyframe.release('it was removed from its timeline');
  }

  clone(): Timeline {
    const copy = new Timeline();
    copy.actionTag = this.actionTag;
    copy.insert(this.keyframes.map((keyframe) => keyframe.clone()));
    return copy;
  }

  /**
   * Shows a frame, and adds the events that are due to `events`.
   * @param jumped Whether play came straight here, and did not pass the frames since the last one shown.
   */
  show(frame: number, jumped: boolean, events: EventKeyframe[]): void {
    const { span, target } = this;
    if (jumped || !target || this.cursor === undefined || frame <= this.shownFrame || frame >= span.end) {
      return this.seek(frame, jumped, events);
    }
    this.shownFrame = frame;
    span.show(target, frame);
  }

  private seek(frame: number, jumped: boolean, events: EventKeyframe[]): void {
    const { keyframes } = this;
    this.span.clear();
    const after = jumped || frame < this.shownFrame ? frame - 1 : this.shownFrame;
    this.shownFrame = frame;
    if (keyframes.length === 0) return;
    // As in Cocos, a jump to the keyframe that is current sends no event, unless that is the last one.
    const stays = jumped && this.cursor !== keyframes.length - 1;

    let at = this.cursor ?? -1;
    while (at >= 0 && keyframes[at].index > after) at--;
    while (at + 1 < keyframes.length && keyframes[at + 1].index <= frame) {
      const passed = keyframes[++at];
      if (passed instanceof EventKeyframe && passed.index > after && !(stays && at === this.cursor))
        events.push(passed);
    }

    const current = keyframes[Math.max(at, 0)];
    const { node } = current;
    const entered = at !== this.cursor;
    this.cursor = at;
    if (!node) return;
    const next = keyframes.at(at + 1);
    if (at >= 0 && node === this.target) this.span.set(current, next);
    if (entered) current.enter(node);
    if (at >= 0 && next) current.interpolate(node, next, (frame - current.index) / (next.index - current.index));
  }

  protected override dispose(): void {
    for (const keyframe of this.keyframes) {
      keyframe.timeline = undefined;
      keyframe.release('its timeline was destroyed');
    }
    this.keyframes = [];
  }
}
