import { tweenInPlace } from '../actions/tween-types.ts';
import type { Affine } from '../math/affine.ts';
import { multiplyChannels, OPAQUE_WHITE, packColor, toChannel } from '../math/color.ts';
import { fastCosSin } from '../math/fast-sine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { Armature } from './armature.ts';
import type { Bone } from './bone.ts';
import type { BaseData, BoneData, FrameData } from './data.ts';
import type { Display } from './display.ts';
import type { TrackPlayhead } from './playhead.ts';

const { fround } = Math;
const TURN = 2 * Math.PI;

// Where each number is. As fields, each fraction would be a heap object.
const X = 0;
const Y = 1;
const SCALE_X = 2;
const SCALE_Y = 3;
const SKEW_X = 4;
const SKEW_Y = 5;
const A = 6;
const B = 7;
const C = 8;
const D = 9;
/** The fraction of the span, where no playhead gives it. */
const FRACTION = 10;
/** That fraction, eased. */
const WEIGHT = 11;

function mixChannel(from: number, to: number, numbers: readonly number[]): number {
  return toChannel(fround(from + fround(numbers[WEIGHT] * (to - from))) | 0);
}

/**
 * Where a bone is in its armature, worked out from two keys when something needs it. It holds all that drawing the bone
 * reads, because the cost of a frame is mostly trips to memory, and a node is large.
 */
export class BonePose {
  armature: Armature | undefined = undefined;
  /** The armature's `poseVersion` for which the numbers are right. */
  private version = -1;
  parent: BonePose | undefined = undefined;
  private readonly numbers = [0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, NaN];
  display: Display | undefined = undefined;
  blend = BLEND_NORMAL;
  /** The vertex colour of the display, after `update`. */
  tint = OPAQUE_WHITE;

  from: FrameData;
  to: FrameData;
  /** Gives the colour while the pose does not tint. */
  baseKey: FrameData;
  /** Whole turns that are added between the keys. */
  turns = 0;
  private easing = 0;
  private playhead: TrackPlayhead | undefined = undefined;
  private spanStart = 0;
  private spanLength = 0;

  /** Whether any key so far had a colour. From then on, the display follows the colours of all keys. */
  tints = false;
  /** Whether a script has moved the bone, so that its keys alone do not say where it is. */
  isAdjusted = false;
  /** A display that has just come up has the bone's colour alone, until that of the keys is next applied. */
  private showsKeyColor = false;
  private isTintDirty = false;

  constructor(
    readonly bone: Bone,
    public rest: BoneData,
    key: FrameData,
  ) {
    this.from = this.to = this.baseKey = key;
  }

  /** The poses of the bones under it change too, so those of the whole armature are worked out again. */
  invalidate(): void {
    if (this.armature) this.armature.poseVersion++;
  }

  /** Gives the display its colour again, with that of the keys or without. */
  invalidateTint(showsKeyColor = this.showsKeyColor): void {
    this.showsKeyColor = showsKeyColor;
    this.isTintDirty = true;
    this.invalidate();
  }

  /** Stays at a fraction of the way between the keys. */
  holdAt(fraction: number): void {
    this.numbers[FRACTION] = fraction;
    this.playhead = undefined;
    this.easing = 0;
    this.showsKeyColor ||= this.tints;
    this.invalidate();
  }

  /** Goes from one key to the other as a playhead goes through some frames. */
  follow(playhead: TrackPlayhead, start: number, length: number, easing: number): void {
    this.holdAt(0);
    this.playhead = playhead;
    this.spanStart = start;
    this.spanLength = length;
    this.easing = easing;
  }

  /** Stays as it is, wherever its playhead goes. */
  freeze(): void {
    this.interpolate();
    this.holdAt(this.numbers[WEIGHT]);
  }

  update(): this {
    const { armature, numbers, rest } = this;
    if (armature && this.version === armature.poseVersion) return this;
    this.version = armature?.poseVersion ?? -1;
    const host = armature?.parentBone;
    const parent = (this.parent ?? host?.pose)?.update();
    this.interpolate();
    numbers[X] += rest.x;
    numbers[Y] += rest.y;
    numbers[SCALE_X] += rest.scaleX - 1;
    numbers[SCALE_Y] += rest.scaleY - 1;
    numbers[SKEW_X] += rest.skewX;
    numbers[SKEW_Y] += rest.skewY;
    if (this.isAdjusted) this.adjust();
    if (parent) this.inherit(parent.numbers);
    fastCosSin(numbers, SKEW_Y, A, B);
    if (numbers[SKEW_X] === -numbers[SKEW_Y]) {
      numbers[C] = -numbers[B];
      numbers[D] = numbers[A];
    } else fastCosSin(numbers, SKEW_X, D, C);
    numbers[A] *= numbers[SCALE_X];
    numbers[B] *= numbers[SCALE_X];
    numbers[C] *= numbers[SCALE_Y];
    numbers[D] *= numbers[SCALE_Y];
    if (armature && host) this.nest(armature);
    if (this.isTintDirty || (this.tints && this.showsKeyColor)) this.updateTint();
    return this;
  }

  /** Sets `out` to the bone's transform in the outermost armature's space. */
  toMatrix(out: Affine): Affine {
    const { numbers } = this.update();
    out.a = numbers[A];
    out.b = numbers[B];
    out.c = numbers[C];
    out.d = numbers[D];
    out.tx = numbers[X];
    out.ty = numbers[Y];
    return out;
  }

  /** Sets `out` to the pose in that space, or else to the one between the keys, which is relative to the rest pose. */
  describe<T extends BaseData>(out: T, space: 'armature' | 'keys'): T {
    this.update();
    if (space === 'keys') {
      this.interpolate();
      this.version = -1;
    }
    const [x, y, scaleX, scaleY, skewX, skewY] = this.numbers;
    const [r, g, b, a] = (['r', 'g', 'b', 'a'] as const).map((channel) => this.keyChannel(channel));
    return Object.assign(out, { x, y, scaleX, scaleY, skewX, skewY, r, g, b, a });
  }

  private interpolate(): void {
    const { from, to, numbers, playhead, easing } = this;
    if (!from.tweens) numbers[WEIGHT] = 0;
    else if (playhead) numbers[WEIGHT] = fround((playhead.time - this.spanStart) / this.spanLength);
    else numbers[WEIGHT] = numbers[FRACTION];
    if (easing !== 0 && from.tweens) tweenInPlace(easing, numbers, WEIGHT, from.easingParams);
    const t = numbers[WEIGHT];
    const spin = this.turns * TURN;
    numbers[X] = from.x + t * (to.x - from.x);
    numbers[Y] = from.y + t * (to.y - from.y);
    numbers[SCALE_X] = from.scaleX + t * (to.scaleX - from.scaleX);
    numbers[SCALE_Y] = from.scaleY + t * (to.scaleY - from.scaleY);
    numbers[SKEW_X] = from.skewX + t * (to.skewX - from.skewX + spin);
    numbers[SKEW_Y] = from.skewY + t * (to.skewY - from.skewY - spin);
  }

  private adjust(): void {
    const { numbers, bone } = this;
    numbers[X] += bone.x;
    numbers[Y] += bone.y;
    numbers[SCALE_X] *= bone.scaleX;
    numbers[SCALE_Y] *= bone.scaleY;
    // Cocos adds a node's skew, which is in degrees, as if it were in radians.
    numbers[SKEW_X] += bone.skewX + bone.rotationSkewX * RADIANS_PER_DEGREE;
    numbers[SKEW_Y] += bone.skewY - bone.rotationSkewY * RADIANS_PER_DEGREE;
  }

  /** Scales multiply and angles add down the skeleton, so a parent never shears its children. */
  private inherit(above: readonly number[]): void {
    const { numbers } = this;
    const x = numbers[X];
    const y = numbers[Y];
    numbers[X] = above[A] * x + above[C] * y + above[X];
    numbers[Y] = above[B] * x + above[D] * y + above[Y];
    numbers[SCALE_X] *= above[SCALE_X];
    numbers[SCALE_Y] *= above[SCALE_Y];
    numbers[SKEW_X] += above[SKEW_X];
    numbers[SKEW_Y] += above[SKEW_Y];
  }

  /** As in Cocos, a nested armature's own transform goes inside each of its bones. */
  private nest(armature: Armature): void {
    const { numbers } = this;
    const matrix = this.toMatrix(armature.scratch);
    armature.computeWorld(matrix, matrix);
    numbers[A] = matrix.a;
    numbers[B] = matrix.b;
    numbers[C] = matrix.c;
    numbers[D] = matrix.d;
    numbers[X] = matrix.tx;
    numbers[Y] = matrix.ty;
  }

  private keyChannel(channel: 'r' | 'g' | 'b' | 'a'): number {
    return this.tints ? mixChannel(this.from[channel], this.to[channel], this.numbers) : this.baseKey[channel];
  }

  private updateTint(): void {
    let { r, g, b } = this.bone.displayedColor;
    let opacity = this.bone.displayedOpacity;
    if (this.showsKeyColor) {
      const from = this.tints ? this.from : this.baseKey;
      const to = this.tints ? this.to : from;
      const { numbers } = this;
      r = multiplyChannels(r, mixChannel(from.r, to.r, numbers));
      g = multiplyChannels(g, mixChannel(from.g, to.g, numbers));
      b = multiplyChannels(b, mixChannel(from.b, to.b, numbers));
      opacity = multiplyChannels(opacity, mixChannel(from.a, to.a, numbers));
    }
    this.isTintDirty = false;
    this.tint = packColor(r, g, b, opacity);
    this.display?.tint(r, g, b, opacity);
  }
}
