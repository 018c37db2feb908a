import type { Animation } from '../animation.ts';
import type { Attachment, Rgba } from '../attachments.ts';
import {
  type BoneData,
  type Constraint,
  Inherit,
  Mixing,
  NONE,
  type SkeletonData,
  type Skin,
  type SlotData,
} from '../skeleton-data.ts';
import { checkCount } from './limits.ts';

const { Linear, Angle, Scale, Stepped } = Mixing;
const BONE_MIXING = [Linear, Linear, Angle, Scale, Scale, Linear, Linear, Stepped, Stepped];
const IK_MIXING = [Linear, Linear, Stepped, Stepped, Stepped];

type Unplaced<T> = T extends Constraint ? Omit<T, 'at'> : never;

export interface SlotSetup extends Pick<SlotData, 'name' | 'bone' | 'blend'> {
  readonly color: Rgba;
  readonly dark: Rgba | undefined;
  readonly attachment: string | undefined;
}

/** The `Inherit` of a bone from before 3.5. */
export function inheritOf(rotation: boolean, scale: boolean): number {
  if (rotation) return scale ? Inherit.All : Inherit.RotationOnly;
  return scale ? Inherit.ScaleOnly : Inherit.OnlyTranslation;
}

/** Gathers what a reader finds, in the order of the fields below. The reader has checked each index that it gives. */
export class SkeletonBuilder {
  readonly bones: BoneData[] = [];
  readonly slots: SlotData[] = [];
  readonly constraints: Record<Constraint['kind'], Constraint[]> = { ik: [], transform: [], path: [] };
  readonly skins: Skin[] = [];
  readonly attachments: Attachment[] = [];
  readonly animations = new Map<string, Animation>();
  readonly setup: number[] = [];
  readonly deformedSlots = new Set<number>();
  private readonly mixing: number[] = [];
  private placeholderCount = 0;

  constructor(readonly version: number) {}

  /** @param values By `BoneValue`. */
  addBone(bone: BoneData, values: readonly number[]): void {
    checkCount('bones', this.bones.push(bone));
    this.allocate(values, BONE_MIXING);
  }

  addSlot({ name, bone, blend, color, dark = [0, 0, 0], attachment }: SlotSetup): void {
    const at = this.allocate([...color, ...dark.slice(0, 3)]);
    const placeholder = attachment ? this.placeholderCount++ : NONE;
    const placeholders = new Map(attachment ? [[attachment, placeholder]] : []);
    checkCount('slots', this.slots.push({ name, bone, blend, at, placeholder, placeholders }));
  }

  addConstraint(constraint: Unplaced<Constraint>, values: readonly number[]): void {
    const { kind, name, bones } = constraint;
    if (kind === 'ik' && bones.length !== 1 && bones.length !== 2) {
      throw new Error(`the IK constraint "${name}" has ${bones.length} bones, and not one or two`);
    }
    if (kind !== 'ik' && this.version < 30) throw new Error(`it has a ${kind} constraint, which Spine 2 does not have`);
    this.constraints[kind].push({ ...constraint, at: this.allocate(values, kind === 'ik' ? IK_MIXING : []) });
    const { ik, transform, path } = this.constraints;
    checkCount('constraints', ik.length + transform.length + path.length);
  }

  /** The number of one of a slot's placeholders. No name is `NONE`. */
  placeholder(slot: number, name: string | undefined): number {
    if (!name) return NONE;
    const { placeholders } = this.slots[slot];
    const placeholder = placeholders.get(name) ?? this.placeholderCount++;
    placeholders.set(name, placeholder);
    return placeholder;
  }

  finish(): SkeletonData {
    const { version, bones, slots, attachments, animations } = this;
    const skins = new Map(this.skins.map((skin) => [skin.name, skin]));
    return {
      version,
      bones,
      slots,
      constraints: this.sortedConstraints(),
      attachments,
      skins,
      defaultSkin: skins.get('default'),
      animations,
      setup: Float64Array.from(this.setup),
      mixing: Uint8Array.from(this.mixing),
      deformedSlots: [...this.deformedSlots],
    };
  }

  /** Before 3.5 a file gives no order. In Spine 3, the IK that is nearest the root acts first, then paths, then the rest. */
  private sortedConstraints(): Constraint[] {
    const { ik, transform, path } = this.constraints;
    if (this.version >= 35) return [...ik, ...transform, ...path].sort((a, b) => a.order - b.order);
    if (this.version < 30) return ik;
    const depths: number[] = [];
    for (const { parent } of this.bones) depths.push(parent === NONE ? 0 : depths[parent] + 1);
    return [...ik.toSorted((a, b) => depths[a.bones[0]] - depths[b.bones[0]]), ...path, ...transform];
  }

  private allocate(values: readonly number[], mixing: readonly number[] = []): number {
    values.forEach((_, i) => this.mixing.push(mixing[i] ?? Linear));
    return this.setup.push(...values) - values.length;
  }
}
