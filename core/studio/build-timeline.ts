import { ActionTimeline } from './action-timeline.ts';
import type { CsbAssets } from './csb-assets.ts';
import type { Csb, KeyframeData, KeyframeTiming } from './csb.ts';
import { InnerActionKeyframe } from './inner-action-keyframe.ts';
import * as keys from './keyframes.ts';
import { Timeline } from './timeline.ts';

function timed<K extends keys.Keyframe>(keyframe: K, { index, tweens, easing }: KeyframeTiming, values: Partial<K>): K {
  const easingParams = easing?.points.flatMap(({ x, y }) => [x, y]) ?? [];
  keyframe.index = index;
  keyframe.tweens = tweens;
  keyframe.easing = easing?.type ?? 0;
  keyframe.easingParams = easingParams;
  return Object.assign(keyframe, values);
}

/** By the name of the property. */
const KEYFRAME_BUILDERS: Record<string, (data: KeyframeData, assets: CsbAssets) => keys.Keyframe | undefined> = {
  ActionValue: ({ inner: key }) =>
    key &&
    timed(new InnerActionKeyframe(), key, { mode: key.mode, usesClip: true, clip: key.clip, stillFrame: key.still }),
  // Cocos does not read the easing of opacity, so games were tuned to a straight line.
  Alpha: ({ integer: key }) => key && timed(new keys.OpacityKeyframe(), key, { x: key.value, easing: 0 }),
  AnchorPoint: ({ pair: key }) => key && timed(new keys.AnchorKeyframe(), key, key.value),
  BlendFunc: ({ blend: key }) =>
    key && timed(new keys.BlendKeyframe(), key, key.value === undefined ? {} : { blend: key.value }),
  CColor: ({ color: key }) =>
    key && timed(new keys.ColorKeyframe(), key, { x: key.value.r, y: key.value.g, z: key.value.b }),
  FileData: ({ image: key }, assets) =>
    key && timed(new keys.TextureKeyframe(), key, { image: assets.image(key.value)?.name ?? '' }),
  FrameEvent: ({ event: key }) => key && timed(new keys.EventKeyframe(), key, { event: key.value }),
  Position: ({ point: key }) => key && timed(new keys.PositionKeyframe(), key, key.value),
  RotationSkew: ({ pair: key }) => key && timed(new keys.RotationSkewKeyframe(), key, key.value),
  Scale: ({ pair: key }) => key && timed(new keys.ScaleKeyframe(), key, key.value),
  VisibleForFrame: ({ flag: key }) => key && timed(new keys.VisibleKeyframe(), key, { visible: key.value }),
  ZOrder: ({ integer: key }) => key && timed(new keys.ZOrderKeyframe(), key, { localZ: key.value }),
};

/** As in Cocos, the timelines are in the order of their properties' names, and unknown properties are passed over. */
export function buildTimeline({ action: { duration, speed, tracks }, clips }: Csb, assets: CsbAssets): ActionTimeline {
  const action = Object.assign(new ActionTimeline(), { duration, speed });
  for (const clip of clips) action.addClip(clip);
  for (const [property, make] of Object.entries(KEYFRAME_BUILDERS)) {
    const timelines = tracks
      .filter((track) => track.property === property)
      .map(({ actionTag, keys: items }) => {
        const timeline = Object.assign(new Timeline(), { actionTag });
        timeline.insert(items.flatMap((data) => make(data, assets) ?? []).sort((a, b) => a.index - b.index));
        return timeline;
      });
    action.add(timelines);
  }
  return action;
}
