import { wrapDegrees } from './angles.ts';
import { Deform } from './deform.ts';
import { BONE_VALUES, Mixing, type SkeletonData } from './skeleton-data.ts';

/** How far one animation has replaced another. */
export interface Fade {
  readonly weight: number;
  /** For each bone, the turn between the two in the last frame. It keeps a bone from changing sides at half a turn. */
  readonly turns: Float32Array;
}

/** All that animations change by degrees, and so can be mixed. */
export class Pose {
  /** Laid out as `SkeletonData.setup` is. */
  readonly values: Float64Array;
  /** By slot, for those that some animation deforms. */
  readonly deforms: readonly (Deform | undefined)[];

  constructor(readonly data: SkeletonData) {
    this.values = data.setup.slice();
    const deforms = data.slots.map((): Deform | undefined => undefined);
    for (const slot of data.deformedSlots) deforms[slot] = new Deform();
    this.deforms = deforms;
  }

  copy(other: Pose): void {
    this.values.set(other.values);
    for (const slot of this.data.deformedSlots) this.deforms[slot]?.copy(other.deforms[slot] as Deform);
  }

  /** @param isLegacy As before Spine 3.5: a scale that changes its sign passes through zero, and a bone forgets its turn. */
  mix(other: Pose, { weight, turns }: Fade, isLegacy: boolean): void {
    const { values } = this;
    const { mixing, deformedSlots } = this.data;
    for (let at = 0; at < values.length; at++) {
      const from = values[at];
      const to = other.values[at];
      if (from === to) continue;
      const kind = mixing[at];
      if (kind === Mixing.Stepped || weight === 1) {
        values[at] = to;
      } else if (kind === Mixing.Angle) {
        const bone = (at / BONE_VALUES) | 0;
        const last = isLegacy ? 0 : turns[bone];
        turns[bone] = last + wrapDegrees(to - from - last);
        values[at] = from + turns[bone] * weight;
      } else {
        const start = kind === Mixing.Scale && !isLegacy && from * to < 0 ? -from : from;
        values[at] = start + (to - start) * weight;
      }
    }
    for (const slot of deformedSlots) this.deforms[slot]?.mix(other.deforms[slot] as Deform, weight);
  }
}
