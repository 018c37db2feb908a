/** How far from its origin an armature can ever draw, so that one which is off screen need not be posed. */

import { overshootOf } from '../actions/tween-types.ts';
import type { Armature } from './armature.ts';
import type { Bone } from './bone.ts';
import type { AnimationData, FrameData } from './data.ts';
import { SpriteDisplay } from './sprite-display.ts';

/** The most that any key of a bone adds to its rest pose. */
interface Limits {
  /** The sum of both axes. */
  offset: number;
  minScale: number;
  maxScale: number;
}

function widen(limits: Limits, from: FrameData, to: FrameData, overshoot: number): void {
  for (const t of [-overshoot, 1 + overshoot]) {
    const at = (field: 'x' | 'y' | 'scaleX' | 'scaleY'): number => from[field] + t * (to[field] - from[field]);
    limits.offset = Math.max(limits.offset, Math.abs(at('x')) + Math.abs(at('y')));
    limits.minScale = Math.min(limits.minScale, at('scaleX') - 1, at('scaleY') - 1);
    limits.maxScale = Math.max(limits.maxScale, at('scaleX') - 1, at('scaleY') - 1);
  }
}

const atRest = (): Limits => ({ offset: 0, minScale: 0, maxScale: 0 });

/** The limits of every bone over all movements, by its name. */
class LimitsCache {
  private readonly known = new WeakMap<AnimationData, Map<string, Limits>>();

  of(data: AnimationData): ReadonlyMap<string, Limits> {
    let byBone = this.known.get(data);
    if (byBone) return byBone;
    this.known.set(data, (byBone = new Map<string, Limits>()));
    for (const movement of data.movements.values()) {
      for (const [name, { keys }] of movement.tracks) {
        const limits = byBone.get(name) ?? atRest();
        byBone.set(name, limits);
        for (const [i, key] of keys.entries()) {
          widen(limits, key, keys[i + 1] ?? key, overshootOf(key.easing || movement.easing, key.easingParams));
        }
      }
    }
    return byBone;
  }
}

/** Of the bone's images, in its own space, as the sum of both axes. */
function displayReach({ displays }: Bone): number {
  let reach = 0;
  for (const display of displays.list) {
    if (!(display instanceof SpriteDisplay) || display.existingNode) return Infinity;
    const { x, y, width, height } = display.data.matrix.bounds(display.rect);
    reach = Math.max(reach, Math.max(-x, x + width) + Math.max(-y, y + height));
  }
  return reach;
}

/** It is infinite for an armature that has more than images on bones which follow their keys. */
export function reachOf(armature: Armature): number {
  const limits = armature.engine.service(LimitsCache).of(armature.animation.data);
  function reach(bone: Bone, parentScale: number): number {
    if (bone.pose.isAdjusted) return Infinity;
    const { offset, minScale, maxScale } = limits.get(bone.name) ?? atRest();
    const { x, y, scaleX, scaleY } = bone.restPose;
    const scale = parentScale * Math.max(maxScale + Math.max(scaleX, scaleY), -minScale - Math.min(scaleX, scaleY));
    const beyond = bone.childBones.reduce(
      (most, child) => Math.max(most, reach(child, scale)),
      scale * displayReach(bone),
    );
    return parentScale * (offset + Math.abs(x) + Math.abs(y)) + beyond;
  }
  if (armature.childCount > armature.bones.size) return Infinity;
  const roots = [...armature.bones.values()].filter(({ parentBone }) => !parentBone);
  const most = roots.reduce((found, bone) => Math.max(found, reach(bone, 1)), 0);
  return Number.isNaN(most) ? Infinity : most;
}
