/** Reads the JSON that Spine 1.9 to 3.8 export. */

import { messageOf } from '../../errors.ts';
import {
  type Constraint,
  NONE,
  POSITION_MODES,
  ROTATE_MODES,
  type SkeletonData,
  SLOT_BLENDS,
  SPACING_MODES,
} from '../skeleton-data.ts';
import { eventValues, ikValues, readJsonAnimations, TRANSFORM_MIXES } from './json-animations.ts';
import { JsonFile } from './json-file.ts';
import { readJsonSkins } from './json-skins.ts';
import { JsonValue } from './json-value.ts';
import { inheritOf } from './skeleton-builder.ts';
import { parseVersion } from './version.ts';

/** In the order of `Inherit`. */
const TRANSFORM_MODES = ['normal', 'onlyTranslation', 'noRotationOrReflection', 'noScale', 'noScaleOrReflection'];

export function readJsonSkeleton(text: string): SkeletonData {
  const root = parse(text);
  const file = new JsonFile(parseVersion(root.get('skeleton').get('spine').string('')) ?? versionByContent(root));
  for (const bone of root.get('bones').items()) readBone(file, bone);
  if (file.skeleton.bones.length === 0) throw new Error('it is not a Spine skeleton: it has no bones');
  for (const slot of root.get('slots').items()) readSlot(file, slot);
  for (const kind of ['ik', 'transform', 'path'] as const) {
    for (const constraint of root.get(kind).items()) readConstraint(file, kind, constraint);
    for (const constraint of file.skeleton.constraints[kind]) file[kind].add(constraint.name, constraint);
  }
  readJsonSkins(file, root.get('skins'));
  for (const [name, event] of root.get('events').entries()) {
    file.events.add(name, eventValues(event, { name, intValue: 0, floatValue: 0, stringValue: '' }));
  }
  readJsonAnimations(file, root.get('animations'));
  return file.skeleton.finish();
}

function parse(text: string): JsonValue {
  try {
    return new JsonValue(JSON.parse(text));
  } catch (cause) {
    throw new Error(`it is damaged or truncated: ${messageOf(cause)}`, { cause });
  }
}

/** The oldest exports name no version, and nor do some that other tools write. */
function versionByContent(root: JsonValue): number {
  const bones = root.get('bones').items();
  const has = (value: JsonValue, keys: string[]): boolean => keys.some((key) => !value.get(key).isAbsent);
  if (Array.isArray(root.get('skins').value)) return 38;
  return has(root, ['transform', 'path']) || bones.some((bone) => has(bone, ['transform', 'shearX', 'shearY']))
    ? 36
    : 21;
}

function readBone({ skeleton, bones }: JsonFile, bone: JsonValue): void {
  const name = bone.get('name').string();
  const parent = bone.get('parent').optionalString();
  const inherit =
    skeleton.version >= 35
      ? TRANSFORM_MODES.indexOf(bone.get('transform').choice(TRANSFORM_MODES, 'normal'))
      : inheritOf(bone.get('inheritRotation').boolean(true), bone.get('inheritScale').boolean(true));
  skeleton.addBone(
    {
      name,
      parent: parent === undefined ? NONE : bones.get(parent),
      length: bone.get('length').number(0),
      inherit,
      needsSkin: bone.get('skin').boolean(),
    },
    [...transformOf(bone, 1), Number(bone.get('flipX').boolean()), Number(bone.get('flipY').boolean())],
  );
  bones.add(name, skeleton.bones.length - 1);
}

/** In the order of `BoneValue`. */
function transformOf(value: JsonValue, scale: number): number[] {
  return ['x', 'y', 'rotation', 'scaleX', 'scaleY', 'shearX', 'shearY'].map((key) =>
    value.get(key).number(key.startsWith('scale') ? scale : 0),
  );
}

function readSlot({ skeleton, bones, slots }: JsonFile, slot: JsonValue): void {
  const name = slot.get('name').string();
  skeleton.addSlot({
    name,
    bone: bones.get(slot.get('bone').string()),
    color: slot.get('color').color(),
    dark: slot.get('dark').isAbsent ? undefined : slot.get('dark').color(),
    attachment: slot.get('attachment').optionalString(),
    blend: slot.get('blend').choice(SLOT_BLENDS, slot.get('additive').boolean() ? 'additive' : 'normal'),
  });
  slots.add(name, skeleton.slots.length - 1);
}

function readConstraint(file: JsonFile, kind: Constraint['kind'], value: JsonValue): void {
  const { skeleton } = file;
  // Before 3.3, a transform constraint has one bone.
  const bones = value.get('bone').isAbsent ? value.get('bones').items() : [value.get('bone')];
  const common = {
    name: value.get('name').string(),
    order: value.get('order').number(0),
    needsSkin: value.get('skin').boolean(),
    bones: bones.map((bone) => file.bones.get(bone.string())),
    target: (kind === 'path' ? file.slots : file.bones).get(value.get('target').string()),
  };
  if (kind === 'ik') {
    skeleton.addConstraint({ ...common, kind, uniform: value.get('uniform').boolean() }, ikValues(value));
  } else if (kind === 'transform') {
    const [local, relative] = [value.get('local').boolean(), value.get('relative').boolean()];
    // Before 3.2, it only moves its bone.
    const mixes = TRANSFORM_MIXES.map((key) =>
      value.get(key).number(Number(skeleton.version >= 32 || key === 'translateMix')),
    );
    skeleton.addConstraint(
      { ...common, kind, local, relative, offsets: Float64Array.from(transformOf(value, 0)) },
      mixes,
    );
  } else {
    skeleton.addConstraint(
      {
        ...common,
        kind,
        positionMode: value.get('positionMode').choice(POSITION_MODES, 'percent'),
        spacingMode: value.get('spacingMode').choice(SPACING_MODES, 'length'),
        rotateMode: value.get('rotateMode').choice(ROTATE_MODES, 'tangent'),
        offsetRotation: value.get('rotation').number(0),
      },
      ['position', 'spacing', 'rotateMix', 'translateMix'].map((key) =>
        value.get(key).number(key.endsWith('Mix') ? 1 : 0),
      ),
    );
  }
}
