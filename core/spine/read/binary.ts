/** Reads the binary files that Spine 2.1 and 3.4 to 3.8 export. */

import {
  type Constraint,
  Inherit,
  NONE,
  POSITION_MODES,
  ROTATE_MODES,
  type SkeletonData,
  SLOT_BLENDS,
  SPACING_MODES,
} from '../skeleton-data.ts';
import { readBinaryAnimations, readIkValues } from './binary-animations.ts';
import { BinaryInput } from './binary-input.ts';
import { readBinarySkins } from './binary-skins.ts';
import { inheritOf, SkeletonBuilder } from './skeleton-builder.ts';
import { parseVersion } from './version.ts';

const COLOR_BYTES = 4;
const FLOAT_BYTES = 4;

export function readBinarySkeleton(bytes: Uint8Array): SkeletonData {
  const input = new BinaryInput(bytes);
  const version = readVersion(input, bytes);
  const skeleton = new SkeletonBuilder(version);
  // The skeleton's size, and from 3.8 its corner.
  input.skip((version >= 38 ? 4 : 2) * FLOAT_BYTES);
  const hasEditorData = input.boolean();
  if (hasEditorData) {
    // The frame rate, and the folders of the images and the sounds.
    if (version >= 35) input.skip(FLOAT_BYTES);
    input.string();
    if (version >= 37) input.string();
  }
  if (version >= 38) input.strings = [undefined, ...input.list(() => input.string())];

  input.list(() => {
    if (version < 30) readVersion2Bone(input, skeleton);
    else readBone(input, skeleton);
    if (hasEditorData) input.skip(COLOR_BYTES);
  });
  // Spine 2 has its IK before its slots, and a pose has it after them.
  const earlyIk = version < 30 ? input.list(() => readIk(input, skeleton)) : [];
  input.list(() => readSlot(input, skeleton));
  for (const ik of version < 30 ? earlyIk : input.list(() => readIk(input, skeleton))) skeleton.addConstraint(...ik);
  if (version >= 30) {
    input.list(() => readTransform(input, skeleton));
    input.list(() => readPath(input, skeleton));
  }
  readBinarySkins(input, skeleton, hasEditorData);
  readBinaryAnimations(input, skeleton);
  if (!input.isAtEnd) throw input.damaged('more follows its last animation');
  return skeleton.finish();
}

/** A file starts with a hash and its version. The hash is a string, and from version 4 eight bytes. */
function readVersion(input: BinaryInput, bytes: Uint8Array): number {
  const head = String.fromCharCode(...bytes.subarray(0, 64));
  const isVersionAt = (at: number): boolean => /^\d\.\d\.\d/.test(head.slice(at + 1)) && bytes[at] < 32;
  if (isVersionAt(8)) parseVersion(head.slice(9, 8 + bytes[8]));
  if (!isVersionAt(Math.max(bytes[0], 1))) throw new Error("it is neither JSON nor Spine's binary format");
  input.string();
  const text = input.string() ?? '';
  const version = parseVersion(text) ?? 0;
  if (version === 21 || version >= 34) return version;
  throw new Error(
    `it is a binary file of Spine ${text}, and only those of 2.1 and 3.4 to 3.8 can be read; export it as JSON`,
  );
}

function readVersion2Bone(input: BinaryInput, skeleton: SkeletonBuilder): void {
  const name = input.string() ?? '';
  const parent = input.index({ length: skeleton.bones.length + 1 }, 'bone') - 1;
  const [x, y, scaleX, scaleY, rotation, length] = input.floats(6);
  const [flipX, flipY, inheritsScale, inheritsRotation] = input.repeat(4, () => input.boolean());
  const values = [x, y, rotation, scaleX, scaleY, 0, 0, Number(flipX), Number(flipY)];
  skeleton.addBone(
    { name, parent, length, inherit: inheritOf(inheritsRotation, inheritsScale), needsSkin: false },
    values,
  );
}

function readBone(input: BinaryInput, skeleton: SkeletonBuilder): void {
  const { version, bones } = skeleton;
  const name = input.string() ?? '';
  const parent = bones.length === 0 ? NONE : input.index(bones, 'bone');
  const [rotation, x, y, scaleX, scaleY, shearX, shearY, length] = input.floats(8);
  const inherit =
    version >= 35
      ? input.index({ length: Inherit.NoScaleOrReflection + 1 }, 'transform mode')
      : inheritOf(input.boolean(), input.boolean());
  const needsSkin = version >= 38 && input.boolean();
  skeleton.addBone({ name, parent, length, inherit, needsSkin }, [
    x,
    y,
    rotation,
    scaleX,
    scaleY,
    shearX,
    shearY,
    0,
    0,
  ]);
}

function readSlot(input: BinaryInput, skeleton: SkeletonBuilder): void {
  const [name, bone, color] = [input.string() ?? '', input.index(skeleton.bones, 'bone'), input.color()];
  // The first byte is not used. All four are set where there is no dark colour.
  const dark = skeleton.version >= 36 ? input.color() : undefined;
  skeleton.addSlot({
    name,
    bone,
    color,
    dark: dark?.some((channel) => channel < 1) ? dark.slice(1) : undefined,
    attachment: input.name(),
    blend: input.oneOf(SLOT_BLENDS, 'blend mode'),
  });
}

function readConstraintHead(
  input: BinaryInput,
  { version, bones, slots }: SkeletonBuilder,
  targets: 'bone' | 'slot',
): Pick<Constraint, 'name' | 'order' | 'needsSkin' | 'bones' | 'target'> {
  return {
    name: input.string() ?? '',
    order: version >= 35 ? input.varint() : 0,
    needsSkin: version >= 38 && input.boolean(),
    bones: input.list(() => input.index(bones, 'bone')),
    target: input.index(targets === 'bone' ? bones : slots, targets),
  };
}

function readIk(input: BinaryInput, skeleton: SkeletonBuilder): Parameters<SkeletonBuilder['addConstraint']> {
  const head = readConstraintHead(input, skeleton, 'bone');
  const values = readIkValues(input, skeleton.version);
  return [{ ...head, kind: 'ik', uniform: skeleton.version >= 37 && input.boolean() }, values];
}

function readTransform(input: BinaryInput, skeleton: SkeletonBuilder): void {
  const head = readConstraintHead(input, skeleton, 'bone');
  const [local, relative] = skeleton.version >= 36 ? [input.boolean(), input.boolean()] : [false, false];
  const [rotation, x, y, scaleX, scaleY, shearY] = input.floats(6);
  const offsets = Float64Array.of(x, y, rotation, scaleX, scaleY, 0, shearY);
  skeleton.addConstraint({ ...head, kind: 'transform', local, relative, offsets }, input.floats(4));
}

function readPath(input: BinaryInput, skeleton: SkeletonBuilder): void {
  skeleton.addConstraint(
    {
      ...readConstraintHead(input, skeleton, 'slot'),
      kind: 'path',
      positionMode: input.oneOf(POSITION_MODES, 'position mode'),
      spacingMode: input.oneOf(SPACING_MODES, 'spacing mode'),
      rotateMode: input.oneOf(ROTATE_MODES, 'rotate mode'),
      offsetRotation: input.float(),
    },
    input.floats(4),
  );
}
