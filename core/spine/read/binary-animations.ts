import type { EventData } from '../skeleton-data.ts';
import { type AnimationBuilder, buildAnimation } from './animation-builder.ts';
import type { BinaryInput } from './binary-input.ts';
import type { Curve, Key } from './key-table-builder.ts';
import type { SkeletonBuilder } from './skeleton-builder.ts';

const SLOT_TIMELINES = ['attachment', 'color', 'twoColor'] as const;
const BONE_TIMELINES = ['rotate', 'translate', 'scale', 'shear'] as const;
const PATH_TIMELINES = ['position', 'spacing', 'mix'] as const;
/** Spine 2 numbers those of bones and slots together. */
const VERSION_2_TIMELINES = ['scale', 'rotate', 'translate', 'attachment', 'color', 'flipX', 'flipY'] as const;

/** In the order of `IkValue`, from a constraint or from a key. */
export function readIkValues(input: BinaryInput, version: number): number[] {
  const [mix, softness, bend] = [input.float(), version >= 38 ? input.float() : 0, input.byte() < 0 ? -1 : 1];
  return [mix, softness, bend, ...(version >= 37 ? [input.boolean(), input.boolean()].map(Number) : [0, 0])];
}

/** Reads the events, and then the animations. */
export function readBinaryAnimations(input: BinaryInput, skeleton: SkeletonBuilder): void {
  const events = input.list(() => {
    const [name, intValue, floatValue] = [input.name() ?? '', input.signedVarint(), input.float()];
    const data = { name, intValue, floatValue, stringValue: input.string() ?? '' };
    const hasSound = skeleton.version >= 37 && input.string() !== undefined;
    // Its volume and balance.
    if (hasSound) input.floats(2);
    return { data, hasSound };
  });
  input.list(() =>
    buildAnimation(skeleton, input.string() ?? '', (into) => new AnimationReader(input, skeleton, into).read(events)),
  );
}

class AnimationReader {
  private readonly isVersion2: boolean;

  constructor(
    private readonly input: BinaryInput,
    private readonly skeleton: SkeletonBuilder,
    private readonly into: AnimationBuilder,
  ) {
    this.isVersion2 = skeleton.version < 30;
  }

  read(events: readonly { data: EventData; hasSound: boolean }[]): void {
    const { input, skeleton, into } = this;
    input.list(() => {
      const slot = input.index(skeleton.slots, 'slot');
      input.list(() => this.readSlotTimeline(slot));
    });
    input.list(() => {
      const bone = input.index(skeleton.bones, 'bone');
      input.list(() => this.readBoneTimeline(bone));
    });
    this.readConstraints();
    input.list(() => this.readDeforms());
    input.list(() => {
      // Spine 2 has the time after the moves.
      const time = this.isVersion2 ? undefined : input.float();
      const moves = input.list(() => [input.index(skeleton.slots, 'slot'), input.varint()] as const);
      into.addDrawOrder(time ?? input.float(), moves);
    });
    input.list(() => {
      const [time, { data, hasSound }] = [input.float(), input.oneOf(events, 'event')];
      const [intValue, floatValue] = [input.signedVarint(), input.float()];
      const stringValue = input.boolean() ? (input.string() ?? '') : data.stringValue;
      if (hasSound) input.floats(2);
      into.events.push({ name: data.name, time, intValue, floatValue, stringValue });
    });
  }

  private readSlotTimeline(slot: number): void {
    const { input, into } = this;
    const kind = input.oneOf<string>(this.isVersion2 ? VERSION_2_TIMELINES : SLOT_TIMELINES, 'kind of timeline');
    if (kind === 'attachment') {
      const keys = input.list(() => ({ time: input.float(), name: input.name() }));
      return into.addAttachments(slot, keys);
    }
    if (kind !== 'color' && kind !== 'twoColor') throw input.damaged(`a slot has a ${kind} timeline`);
    const keys = this.keys(() => (kind === 'color' ? input.color() : [...input.color(), ...input.color().slice(1)]));
    into.addColor(slot, keys);
  }

  private readBoneTimeline(bone: number): void {
    const { input, into } = this;
    const kind = input.oneOf(this.isVersion2 ? VERSION_2_TIMELINES : [...BONE_TIMELINES], 'kind of timeline');
    if (kind === 'attachment' || kind === 'color') throw input.damaged(`a bone has a ${kind} timeline`);
    const keys =
      kind === 'flipX' || kind === 'flipY'
        ? input.list((): Key => ({ time: input.float(), values: [Number(input.boolean())], curve: 'stepped' }))
        : this.keys(() => input.floats(kind === 'rotate' ? 1 : 2));
    into.addBone(bone, kind, keys);
  }

  private readConstraints(): void {
    const { input, into } = this;
    const { constraints, version } = this.skeleton;
    const ikKeys = (): Key[] => this.keys(() => readIkValues(input, version));
    const floatKeys = (width: number): Key[] => this.keys(() => input.floats(width));
    input.list(() => into.addIk(input.oneOf(constraints.ik, 'IK constraint'), ikKeys()));
    if (this.isVersion2) return;
    input.list(() => into.addTransform(input.oneOf(constraints.transform, 'transform constraint'), floatKeys(4)));
    input.list(() => {
      const constraint = input.oneOf(constraints.path, 'path constraint');
      input.list(() => {
        const kind = input.oneOf(PATH_TIMELINES, 'kind of timeline');
        into.addPath(constraint, kind, floatKeys(kind === 'mix' ? 2 : 1));
      });
    });
  }

  private readDeforms(): void {
    const { input, skeleton } = this;
    const skin = input.oneOf(skeleton.skins, 'skin');
    input.list(() => {
      const slot = input.index(skeleton.slots, 'slot');
      input.list(() => {
        const name = input.name();
        const attachment = skin.attachments.get(skeleton.placeholder(slot, name));
        if (!attachment) throw input.damaged(`it deforms "${name}", which its slot does not have`);
        const count = input.count();
        const keys = input.repeat(count, (key) => {
          const [time, length] = [input.float(), input.count()];
          const start = length > 0 ? input.varint() : 0;
          return { time, start, offsets: Float32Array.from(input.floats(length)), curve: this.curve(key, count) };
        });
        this.into.addDeform(attachment, keys);
      });
    });
  }

  private keys(readValues: () => readonly number[]): Key[] {
    const { input } = this;
    const count = input.count();
    return input.repeat(count, (key) => ({ time: input.float(), values: readValues(), curve: this.curve(key, count) }));
  }

  /** The last key has none. */
  private curve(key: number, count: number): Curve {
    const kind =
      key < count - 1 ? this.input.oneOf(['linear', 'stepped', 'bezier'] as const, 'kind of curve') : 'linear';
    return kind === 'bezier' ? this.input.floats(4) : kind;
  }
}
