/** What a skeleton file holds, whatever its format. It never changes, and every node that shows it shares it. */

import type { Animation } from './animation.ts';
import type { Attachment } from './attachments.ts';

/** Where each of a bone's values lies in a pose, from the bone's start. Only Spine 2 has flips. */
export const BoneValue = {
  X: 0,
  Y: 1,
  Rotation: 2,
  ScaleX: 3,
  ScaleY: 4,
  ShearX: 5,
  ShearY: 6,
  FlipX: 7,
  FlipY: 8,
} as const;
export const BONE_VALUES = 9;

/** A slot has red, green, blue and alpha from 0 to 1, and then the three channels of its dark colour. */
export const DARK_COLOR = 4;
export const SLOT_VALUES = 7;
export const IkValue = { Mix: 0, Softness: 1, Bend: 2, Compress: 3, Stretch: 4 } as const;
export const TransformMix = { Rotate: 0, Translate: 1, Scale: 2, Shear: 3 } as const;
export const PathValue = { Position: 0, Spacing: 1, RotateMix: 2, TranslateMix: 3 } as const;

/** How a value goes from one animation's to another's. */
export const Mixing = { Linear: 0, Angle: 1, Scale: 2, Stepped: 3 } as const;

/** What a bone takes from its parent. The last two are the choices that Spine had before 3.5. */
export const Inherit = {
  All: 0,
  OnlyTranslation: 1,
  NoRotationOrReflection: 2,
  NoScale: 3,
  NoScaleOrReflection: 4,
  RotationOnly: 5,
  ScaleOnly: 6,
} as const;

export const SLOT_BLENDS = ['normal', 'additive', 'multiply', 'screen'] as const;
export const POSITION_MODES = ['fixed', 'percent'] as const;
export const SPACING_MODES = ['length', 'fixed', 'percent'] as const;
export const ROTATE_MODES = ['tangent', 'chain', 'chainScale'] as const;

/** In place of an index. */
export const NONE = -1;

export interface BoneData {
  readonly name: string;
  /** It comes before its children. */
  readonly parent: number;
  readonly length: number;
  readonly inherit: number;
  /** Whether it is there only under the skins that list it. */
  readonly needsSkin: boolean;
}

export interface SlotData {
  readonly name: string;
  readonly bone: number;
  readonly blend: (typeof SLOT_BLENDS)[number];
  /** Where its colours start in a pose. */
  readonly at: number;
  /** The placeholder that it shows in the setup pose. */
  readonly placeholder: number;
  /** A number for each name by which a skin or a key fills this slot. The numbers are unique in the skeleton. */
  readonly placeholders: Map<string, number>;
}

interface ConstraintBase {
  readonly name: string;
  readonly order: number;
  readonly needsSkin: boolean;
  readonly bones: readonly number[];
  /** A bone, or for a path a slot. */
  readonly target: number;
  /** Where its values start in a pose. */
  readonly at: number;
}

export interface IkConstraint extends ConstraintBase {
  readonly kind: 'ik';
  /** Whether one bone that stretches also grows thicker. */
  readonly uniform: boolean;
}

export interface TransformConstraint extends ConstraintBase {
  readonly kind: 'transform';
  readonly local: boolean;
  readonly relative: boolean;
  /** By `BoneValue`. */
  readonly offsets: Float64Array;
}

export interface PathConstraint extends ConstraintBase {
  readonly kind: 'path';
  readonly positionMode: (typeof POSITION_MODES)[number];
  readonly spacingMode: (typeof SPACING_MODES)[number];
  readonly rotateMode: (typeof ROTATE_MODES)[number];
  readonly offsetRotation: number;
}

export type Constraint = IkConstraint | TransformConstraint | PathConstraint;

export interface Skin {
  readonly name: string;
  /** By placeholder. */
  readonly attachments: Map<number, Attachment>;
  /** Those that need a skin, and are there under this one. */
  readonly bones: readonly number[];
  readonly constraints: readonly Constraint[];
}

export interface EventData {
  readonly name: string;
  readonly intValue: number;
  readonly floatValue: number;
  readonly stringValue: string;
}

export interface SkeletonData {
  /** Of the editor that exported it: 36 for 3.6. */
  readonly version: number;
  readonly bones: readonly BoneData[];
  readonly slots: readonly SlotData[];
  /** In the order in which they act. */
  readonly constraints: readonly Constraint[];
  /** Those of all skins, each at its `index`. */
  readonly attachments: readonly Attachment[];
  readonly skins: ReadonlyMap<string, Skin>;
  /** It fills the placeholders that the chosen skin does not. */
  readonly defaultSkin: Skin | undefined;
  readonly animations: ReadonlyMap<string, Animation>;
  /** Every number that an animation can change, as it is in the setup pose. The bones come first, then the slots, then the constraints. */
  readonly setup: Float64Array;
  /** The `Mixing` of each of those. */
  readonly mixing: Uint8Array;
  /** The slots that some animation deforms. */
  readonly deformedSlots: readonly number[];
}
