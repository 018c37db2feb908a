import { ActionTimeline } from './action-timeline.ts';
import type { Assets } from './assets.ts';
import type { Csb, KeyPlan, KeyTiming } from './csb.ts';
import { InnerKeyframe } from './inner-keyframe.ts';
import * as keys from './keyframes.ts';
import { Timeline } from './timeline.ts';

function timed<K extends keys.Keyframe>(keyframe: K, { index, tweens, easing }: KeyTiming, values: Partial<K>): K {
  const easingParams = easing?.points.flatMap(({ x, y }) => [x, y]) ?? [];
  return Object.assign(keyframe, { index, tweens, easing: easing?.type ?? 0, easingParams }, values);
}

/** By the name of the property. */
const MAKERS: Record<string, (plan: KeyPlan, assets: Assets) => keys.Keyframe | undefined> = {
  ActionValue: ({ inner: key }) =>
    key && timed(new InnerKeyframe(), key, { mode: key.mode, usesClip: true, clip: key.clip, stillFrame: key.still }),
  // Cocos does not read the easing of opacity, so games were tuned to a straight line.
  Alpha: ({ integer: key }) => key && timed(new keys.OpacityKeyframe(), key, { x: key.value, easing: 0 }),
  AnchorPoint: ({ pair: key }) => key && timed(new keys.AnchorKeyframe(), key, key.value),
  BlendFunc: ({ blend: key }) =>
    key && timed(new keys.BlendKeyframe(), key, key.value === undefined ? {} : { blend: key.value }),
  CColor: ({ color: key }) =>
    key && timed(new keys.ColorKeyframe(), key, { x: key.value.r, y: key.value.g, z: key.value.b }),
  FileData: ({ image: key }, assets) =>
    key && timed(new keys.ImageKeyframe(), key, { image: assets.image(key.value)?.name ?? '' }),
  FrameEvent: ({ event: key }) => key && timed(new keys.EventKeyframe(), key, { event: key.value }),
  Position: ({ point: key }) => key && timed(new keys.PositionKeyframe(), key, key.value),
  RotationSkew: ({ pair: key }) => key && timed(new keys.RotationSkewKeyframe(), key, key.value),
  Scale: ({ pair: key }) => key && timed(new keys.ScaleKeyframe(), key, key.value),
  VisibleForFrame: ({ flag: key }) => key && timed(new keys.VisibleKeyframe(), key, { visible: key.value }),
  ZOrder: ({ integer: key }) => key && timed(new keys.OrderKeyframe(), key, { localZ: key.value }),
};

/** As in Cocos, the timelines are in the order of their properties' names, and unknown properties are passed over. */
export function buildTimeline({ action: { duration, speed, tracks }, clips }: Csb, assets: Assets): ActionTimeline {
  const action = Object.assign(new ActionTimeline(), { duration, speed });
  for (const clip of clips) action.addClip(clip);
  for (const [property, make] of Object.entries(MAKERS)) {
    const timelines = tracks
      .filter((track) => track.property === property)
      .map(({ actionTag, keys: plans }) => {
        const timeline = Object.assign(new Timeline(), { actionTag });
        timeline.insert(plans.flatMap((plan) => make(plan, assets) ?? []).sort((a, b) => a.index - b.index));
        return timeline;
      });
    action.add(timelines);
  }
  return action;
}
