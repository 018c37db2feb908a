/** Makes the actions that play a timeline. */

import { ActionEase, CurveEase } from '../actions/action-ease.ts';
import type { FiniteTimeAction } from '../actions/action.ts';
import { CallFunc } from '../actions/call-func.ts';
import { DelayTime } from '../actions/delay-time.ts';
import { Sequence } from '../actions/sequence.ts';
import type { AnimatedProperty, ValueContext } from './animated-properties.ts';
import type { Cue, Keyframe } from './ccb-file.ts';
import type { Value } from './ccb-values.ts';

/** As in Cocos, it jumps to the end as soon as it starts. */
class InstantEase extends ActionEase {
  clone(): InstantEase {
    return new InstantEase(this.inner.clone());
  }

  protected ease(): number {
    return 1;
  }
}

/** Takes a property to a value over some seconds, or sets it after them if it has nothing in between. */
export function changeTo(
  property: AnimatedProperty,
  seconds: number,
  value: Value,
  context: ValueContext,
  { easing, shape }: Pick<Keyframe, 'easing' | 'shape'> = { easing: 'linear', shape: 0 },
): FiniteTimeAction {
  const tween = property.tween(seconds, value, context);
  if (!tween) {
    return new Sequence([new DelayTime(seconds), new CallFunc((node) => node && property.set(node, value, context))]);
  }
  if (easing === 'linear') return tween;
  return easing === 'instant' ? new InstantEase(tween) : new CurveEase(tween, easing, shape);
}

/** Plays from the first of two or more keyframes, whose value the node has by then. */
export function trackAction(
  property: AnimatedProperty,
  keyframes: readonly Keyframe[],
  delay: number,
  context: ValueContext,
): FiniteTimeAction {
  const start = keyframes[0].time + delay;
  const steps = keyframes.slice(1).map(({ time, value }, i) => {
    return changeTo(property, Math.fround(time - keyframes[i].time), value, context, keyframes[i]);
  });
  return new Sequence(start > 0 ? [new DelayTime(start), ...steps] : steps);
}

/** Runs what `actionFor` gives at the time of each cue. */
export function cueAction(
  cues: readonly Cue[],
  actionFor: (name: string) => FiniteTimeAction | undefined,
): FiniteTimeAction | undefined {
  const steps = cues.flatMap(({ time, name }, i) => {
    const wait = Math.fround(time - (cues[i - 1]?.time ?? 0));
    return [wait > 0 ? new DelayTime(wait) : [], actionFor(name) ?? []].flat();
  });
  return steps.length > 0 ? new Sequence(steps) : undefined;
}
