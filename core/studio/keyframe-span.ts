import { mix } from '../actions/easing.ts';
import { tweenInPlace } from '../actions/tween-types.ts';
import type { Node } from '../scene/node.ts';
import { type Keyframe, NumericKeyframe } from './keyframes.ts';

// Where each x, y and z is, after those that are shown.
const FROM = 3;
const TO = 6;
const FRACTION = 9;

/**
 * The frames between two keyframes, with a copy of their values. The keyframes are of many classes, so reading a value
 * from one is slow, and allocates.
 */
export class KeyframeSpan {
  /** The frame of the next keyframe; -1 while there is no span. */
  end = -1;
  private start = 0;
  private readonly numbers = [0, 0, 0, 0, 0, 0, 0, 0, 0, NaN];
  /** `undefined` if nothing changes. */
  private from: NumericKeyframe | undefined = undefined;
  private easing = 0;

  set(from: Keyframe, to: Keyframe | undefined): void {
    // A script may edit a keyframe that it has seen.
    if (from.watcher ?? to?.watcher) return;
    this.start = from.index;
    this.end = to?.index ?? 0x3fffffff;
    this.from = undefined;
    if (!(from instanceof NumericKeyframe && from.changesTowards(to))) return;
    const { numbers } = this;
    this.from = from;
    this.easing = from.easing;
    numbers[FROM] = from.x;
    numbers[FROM + 1] = from.y;
    numbers[FROM + 2] = from.z;
    numbers[TO] = to.x;
    numbers[TO + 1] = to.y;
    numbers[TO + 2] = to.z;
  }

  clear(): void {
    this.end = -1;
  }

  /** As `Keyframe.interpolate`. */
  show(node: Node, frame: number): void {
    const { from, numbers } = this;
    if (!from || node.dead) return;
    numbers[FRACTION] = (frame - this.start) / (this.end - this.start);
    if (this.easing !== 0) tweenInPlace(this.easing, numbers, FRACTION, from.easingParams);
    for (let i = 0; i < 3; i++) numbers[i] = mix(numbers[FROM + i], numbers[TO + i], numbers[FRACTION]);
    from.show(node, numbers);
  }
}
