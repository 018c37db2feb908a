import { wrapDegrees } from '../angles.ts';
import { Animation, type EventKey } from '../animation.ts';
import type { Attachment } from '../attachments.ts';
import type { DeformKey } from '../deform.ts';
import type { DrawOrderKey } from '../draw-order.ts';
import { BONE_VALUES, BoneValue, type Constraint, IkValue, PathValue } from '../skeleton-data.ts';
import { type Curve, type Key, KeyTableBuilder } from './key-table-builder.ts';
import type { SkeletonBuilder } from './skeleton-builder.ts';

const BONE_TIMELINES = {
  rotate: BoneValue.Rotation,
  translate: BoneValue.X,
  scale: BoneValue.ScaleX,
  shear: BoneValue.ShearX,
  flipX: BoneValue.FlipX,
  flipY: BoneValue.FlipY,
} as const;
export type BoneTimeline = keyof typeof BONE_TIMELINES;

const PATH_TIMELINES = { position: PathValue.Position, spacing: PathValue.Spacing, mix: PathValue.RotateMix } as const;
export type PathTimeline = keyof typeof PATH_TIMELINES;

/** Turns an animation's keys, as a file gives them, into the values that a pose takes. */
export class AnimationBuilder {
  readonly events: EventKey[] = [];
  private readonly values = new KeyTableBuilder();
  private readonly attachments = new KeyTableBuilder();
  private readonly deforms = new KeyTableBuilder();
  private readonly deformKeys: DeformKey[] = [];
  private readonly drawOrderKeys: DrawOrderKey[] = [];
  private readonly drawOrderTimes: number[] = [];

  constructor(private readonly skeleton: SkeletonBuilder) {}

  /** A file gives a scale as a factor of the setup pose's, a flip as it is, and the rest as offsets. */
  addBone(bone: number, timeline: BoneTimeline, keys: readonly Key[]): void {
    const at = bone * BONE_VALUES + BONE_TIMELINES[timeline];
    const { setup } = this.skeleton;
    if (timeline === 'flipX' || timeline === 'flipY') return this.values.add(at, keys.map(stepped));
    const posed = (value: number, i: number): number =>
      timeline === 'scale' ? setup[at + i] * value : setup[at + i] + value;
    const given = timeline === 'rotate' ? this.unwound(keys) : keys;
    this.values.add(
      at,
      given.map(({ time, values, curve }) => ({ time, values: values.map(posed), curve })),
    );
  }

  /** Each key has four channels, or seven with a dark colour. */
  addColor(slot: number, keys: readonly Key[]): void {
    this.values.add(this.skeleton.slots[slot].at, keys);
  }

  addAttachments(slot: number, keys: readonly { time: number; name: string | undefined }[]): void {
    const { skeleton } = this;
    this.attachments.add(
      slot,
      keys.map(({ time, name }) => ({ time, values: [skeleton.placeholder(slot, name)], curve: 'stepped' })),
    );
  }

  /** Each key has all of `IkValue`. */
  addIk({ at }: Constraint, keys: readonly Key[]): void {
    const part = (key: Key, from: number, to?: number): Key => ({ ...key, values: key.values.slice(from, to) });
    this.values.add(
      at,
      keys.map((key) => part(key, 0, IkValue.Bend)),
    );
    this.values.add(
      at + IkValue.Bend,
      keys.map((key) => stepped(part(key, IkValue.Bend))),
    );
  }

  addTransform({ at }: Constraint, keys: readonly Key[]): void {
    this.values.add(at, keys);
  }

  addPath({ at }: Constraint, timeline: PathTimeline, keys: readonly Key[]): void {
    this.values.add(at + PATH_TIMELINES[timeline], keys);
  }

  addDeform(
    { index, slot, name, shape }: Attachment,
    keys: readonly (DeformKey & { time: number; curve: Curve })[],
  ): void {
    if (shape.kind === 'region') throw new Error(`it deforms "${name}", which has no vertices`);
    const { vertices } = shape;
    const indexed = keys.map(({ time, curve, start, offsets }) => {
      if (!Number.isInteger(start) || start < 0 || start + offsets.length > vertices.points.length) {
        throw new Error(`it deforms vertices that "${name}" does not have`);
      }
      for (const offset of offsets) vertices.maxDeform = Math.max(vertices.maxDeform, Math.SQRT2 * Math.abs(offset));
      return { time, curve, values: [this.deformKeys.push({ start, offsets }) - 1] };
    });
    this.skeleton.deformedSlots.add(slot);
    this.deforms.add(index, indexed);
  }

  /** @param moves Pairs of a slot and how many places it moves. */
  addDrawOrder(time: number, moves: readonly (readonly [slot: number, offset: number])[]): void {
    const pairs = moves.map(([slot, offset]) => [slot, slot + offset]).sort((a, b) => a[0] - b[0]);
    const isPlace = (place: number): boolean => this.skeleton.slots[place] !== undefined;
    const [slots, places] = [0, 1].map((i) => new Set(pairs.map((pair) => pair[i]).filter(isPlace)));
    if (slots.size < pairs.length || places.size < pairs.length) {
      throw new Error(`its draw order at ${time} seconds is not an order of the slots`);
    }
    this.drawOrderKeys.push(Int32Array.from(pairs.flat()));
    this.drawOrderTimes.push(time);
  }

  finish(name: string): Animation {
    const drawOrder = new KeyTableBuilder();
    drawOrder.add(
      0,
      this.drawOrderTimes.map((time, i) => ({ time, values: [i], curve: 'stepped' })),
    );
    const { values, attachments, deforms, deformKeys, drawOrderKeys } = this;
    const events = this.events.map((event) => ({ ...event, time: Math.fround(event.time) }));
    events.sort((a, b) => a.time - b.time);
    const ends = [values, attachments, deforms, drawOrder].map((table) => table.duration);
    return new Animation(name, Math.max(...ends, events.at(-1)?.time ?? 0), {
      values: values.finish(),
      attachments: attachments.finish(),
      deforms: deforms.finish(),
      deformKeys,
      drawOrder: drawOrder.finish(),
      drawOrderKeys,
      events,
    });
  }

  /** A bone takes the shorter way between two keys. Before 3.5, a half turn goes the way that the keys say. */
  private unwound(keys: readonly Key[]): Key[] {
    let [angle, given] = [0, 0];
    return keys.map(({ time, values, curve }) => {
      const change = Math.fround(values[0]) - given;
      const turn = wrapDegrees(change);
      given = Math.fround(values[0]);
      angle += turn === -180 && change > 0 && this.skeleton.version < 35 ? 180 : turn;
      return { time, values: [angle], curve };
    });
  }
}

function stepped(key: Key): Key {
  return { ...key, curve: 'stepped' };
}

/** Adds the animation that `read` fills in. An error is put down to it. */
export function buildAnimation(skeleton: SkeletonBuilder, name: string, read: (into: AnimationBuilder) => void): void {
  const animation = new AnimationBuilder(skeleton);
  try {
    read(animation);
  } catch (cause) {
    throw new Error(`the animation "${name}": ${(cause as Error).message}`, { cause });
  }
  skeleton.animations.set(name, animation.finish(name));
}
