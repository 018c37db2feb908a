import type { EventData } from '../skeleton-data.ts';
import { type AnimationBuilder, buildAnimation } from './animation-builder.ts';
import type { JsonFile } from './json-file.ts';
import type { JsonValue } from './json-value.ts';
import type { Curve, Key } from './key-table-builder.ts';

/** In the order of `TransformMix`. */
export const TRANSFORM_MIXES = ['rotateMix', 'translateMix', 'scaleMix', 'shearMix'];

/** In the order of `IkValue`, from a constraint or from a key. */
export function ikValues(value: JsonValue): number[] {
  return [
    value.get('mix').number(1),
    value.get('softness').number(0),
    value.get('bendPositive').boolean(true) ? 1 : -1,
    Number(value.get('compress').boolean()),
    Number(value.get('stretch').boolean()),
  ];
}

export function eventValues(value: JsonValue, defaults: EventData): EventData {
  return {
    name: defaults.name,
    intValue: value.get('int').number(defaults.intValue),
    floatValue: value.get('float').number(defaults.floatValue),
    stringValue: value.get('string').string(defaults.stringValue),
  };
}

export function readJsonAnimations(file: JsonFile, animations: JsonValue): void {
  for (const [name, animation] of animations.entries()) {
    buildAnimation(file.skeleton, name, (into) => {
      readSlots(file, animation.get('slots'), into);
      readBones(file, animation.get('bones'), into);
      readConstraints(file, animation, into);
      readDeforms(file, animation.either('deform', 'ffd'), into);
      for (const key of animation.either('drawOrder', 'draworder').items()) {
        const moves = key.get('offsets').items();
        into.addDrawOrder(
          timeOf(key),
          moves.map((move) => [file.slots.get(move.get('slot').string()), move.get('offset').number()]),
        );
      }
      for (const key of animation.get('events').items()) {
        into.events.push({ ...eventValues(key, file.events.get(key.get('name').string())), time: timeOf(key) });
      }
    });
  }
}

function timeOf(key: JsonValue): number {
  return key.get('time').number(0);
}

/** The handles are a list before 3.8, and from then on four fields. */
function curveOf(key: JsonValue): Curve {
  const curve = key.get('curve');
  if (curve.isAbsent) return 'linear';
  if (typeof curve.value === 'string') return curve.choice(['linear', 'stepped'], 'linear');
  if (!Array.isArray(curve.value)) {
    return [curve.number(), key.get('c2').number(0), key.get('c3').number(1), key.get('c4').number(1)];
  }
  const handles = curve.numbers();
  if (handles.length !== 4) throw new Error(`a curve has ${handles.length} numbers, and not four`);
  return handles;
}

function keysOf(timeline: JsonValue, valuesOf: (key: JsonValue) => readonly number[]): Key[] {
  return timeline.items().map((key) => ({ time: timeOf(key), values: valuesOf(key), curve: curveOf(key) }));
}

function numberKeys(timeline: JsonValue, fields: readonly string[], fallback: number): Key[] {
  return keysOf(timeline, (key) => fields.map((field) => key.get(field).number(fallback)));
}

function unknownTimeline(kind: string, owner: string): Error {
  return new Error(`"${owner}" has a timeline of the unknown kind "${kind}"`);
}

function readSlots(file: JsonFile, slots: JsonValue, into: AnimationBuilder): void {
  for (const [name, timelines] of slots.entries()) {
    const slot = file.slots.get(name);
    for (const [kind, timeline] of timelines.entries()) {
      if (kind === 'attachment') {
        const keys = timeline.items().map((key) => ({ time: timeOf(key), name: key.get('name').optionalString() }));
        into.addAttachments(slot, keys);
      } else if (kind === 'color') {
        const keys = keysOf(timeline, (key) => key.get('color').color());
        into.addColor(slot, keys);
      } else if (kind === 'twoColor') {
        const keys = keysOf(timeline, (key) => [...key.get('light').color(), ...key.get('dark').color().slice(0, 3)]);
        into.addColor(slot, keys);
      } else {
        throw unknownTimeline(kind, name);
      }
    }
  }
}

function readBones(file: JsonFile, bones: JsonValue, into: AnimationBuilder): void {
  for (const [name, timelines] of bones.entries()) {
    const bone = file.bones.get(name);
    for (const [kind, timeline] of timelines.entries()) {
      if (kind === 'rotate') {
        into.addBone(bone, kind, numberKeys(timeline, ['angle'], 0));
      } else if (kind === 'translate' || kind === 'shear' || kind === 'scale') {
        into.addBone(bone, kind, numberKeys(timeline, ['x', 'y'], kind === 'scale' ? 1 : 0));
      } else if (kind === 'flipX' || kind === 'flipY') {
        const keys = keysOf(timeline, (key) => [Number(key.get(kind === 'flipX' ? 'x' : 'y').boolean())]);
        into.addBone(bone, kind, keys);
      } else {
        throw unknownTimeline(kind, name);
      }
    }
  }
}

function readConstraints(file: JsonFile, animation: JsonValue, into: AnimationBuilder): void {
  for (const [name, timeline] of animation.get('ik').entries())
    into.addIk(file.ik.get(name), keysOf(timeline, ikValues));
  for (const [name, timeline] of animation.get('transform').entries()) {
    into.addTransform(file.transform.get(name), numberKeys(timeline, TRANSFORM_MIXES, 1));
  }
  for (const [name, timelines] of animation.either('path', 'paths').entries()) {
    const constraint = file.path.get(name);
    for (const [kind, timeline] of timelines.entries()) {
      if (kind === 'mix') into.addPath(constraint, kind, numberKeys(timeline, ['rotateMix', 'translateMix'], 1));
      else if (kind === 'position' || kind === 'spacing')
        into.addPath(constraint, kind, numberKeys(timeline, [kind], 0));
      else throw unknownTimeline(kind, name);
    }
  }
}

function readDeforms(file: JsonFile, skins: JsonValue, into: AnimationBuilder): void {
  for (const [skin, slots] of skins.entries()) {
    for (const [slot, timelines] of slots.entries()) {
      for (const [name, timeline] of timelines.entries()) {
        const attachment = file.skins.get(skin).attachments.get(file.skeleton.placeholder(file.slots.get(slot), name));
        if (!attachment) throw new Error(`it deforms "${name}", which the slot "${slot}" does not have`);
        const keys = timeline.items().map((key) => ({
          time: timeOf(key),
          curve: curveOf(key),
          start: key.get('offset').number(0),
          offsets: Float32Array.from(key.get('vertices').numbers()),
        }));
        into.addDeform(attachment, keys);
      }
    }
  }
}
