import { ActionManager } from '../actions/action-manager.ts';
import type { Node } from '../scene/node.ts';
import { ActionTimeline } from './action-timeline.ts';
import type { INNER_MODES } from './csb.ts';
import { Keyframe } from './keyframes.ts';

/** What Studio calls the whole of an animation. */
const WHOLE = '-- ALL --';

/** Directs the animation of a nested project node. */
export class InnerActionKeyframe extends Keyframe {
  mode: (typeof INNER_MODES)[number] = 'still';
  stillFrame = 0;
  /** Whether `clip` says what to play. Otherwise `start` and `end` do. */
  usesClip = false;
  clip = '';
  start = 0;
  end = 0;

  override enter(node: Node): void {
    const inner = node.engine
      .service(ActionManager)
      .actionsOf(node)
      .find((action): action is ActionTimeline => action instanceof ActionTimeline && action !== this.timeline?.action);
    if (!inner) return;
    if (this.mode === 'still') return inner.pauseAt(this.stillFrame);
    const named = this.clip === WHOLE ? { start: 0, end: inner.duration } : inner.clips.get(this.clip);
    const { start, end } = (this.usesClip && named) || this;
    // As in Cocos, it is cut to what is left of the outer animation.
    const left = (this.timeline?.action?.duration ?? Infinity) - this.index;
    inner.play(start, Math.min(end, start + left), this.mode === 'loop');
  }
}
