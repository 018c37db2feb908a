import { mix } from '../actions/easing.ts';
import { tweenTo } from '../actions/tween-types.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import { clamp } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { BoneNode } from './bone-node.ts';
import type { Timeline } from './timeline.ts';

/** One value of a node at one frame of a timeline. */
export abstract class Keyframe extends Ref {
  index = 0;
  /** Whether the value is interpolated towards the next keyframe's. */
  tweens = true;
  easing = 0;
  /** The four points of a custom curve as x, y pairs, or an elastic curve's period. */
  easingParams: readonly number[] = [];
  timeline: Timeline | undefined = undefined;
  private target: Node | undefined = undefined;

  /** It does not own the node. */
  get node(): Node | undefined {
    return this.target?.dead ? undefined : this.target;
  }
  set node(node: Node | undefined) {
    this.target = node;
  }

  /** Called when this becomes the timeline's current keyframe. */
  enter(_node: Node): void {}

  /** Shows a fraction of the time to the next keyframe. */
  interpolate(_node: Node, _next: Keyframe, _fraction: number): void {}

  clone(): this {
    const copy = new (this.constructor as new () => this)();
    // The reference count, the timeline and the node are not copied. The other fields are immutable values.
    return Object.assign(copy, this, new Ref(), { timeline: undefined, target: undefined });
  }

  protected ease(fraction: number): number {
    return tweenTo(this.easing, fraction, this.easingParams);
  }
}

/** A keyframe of up to three numbers, which can be interpolated. */
export abstract class NumericKeyframe extends Keyframe {
  x = 0;
  y = 0;
  z = 0;

  /** @param values Starts with x, y and z. */
  abstract show(node: Node, values: readonly number[]): void;

  override enter(node: Node): void {
    this.show(node, [this.x, this.y, this.z]);
  }

  /** A value that stays the same is left alone, so a script may change it meanwhile. */
  changesTowards(next: Keyframe | undefined): next is NumericKeyframe {
    return (
      this.tweens && next instanceof NumericKeyframe && (next.x !== this.x || next.y !== this.y || next.z !== this.z)
    );
  }

  override interpolate(node: Node, next: Keyframe, fraction: number): void {
    if (!this.changesTowards(next)) return;
    const eased = this.ease(fraction);
    this.show(node, [mix(this.x, next.x, eased), mix(this.y, next.y, eased), mix(this.z, next.z, eased)]);
  }
}

export class PositionKeyframe extends NumericKeyframe {
  show(node: Node, values: readonly number[]): void {
    node.setPosition(values[0], values[1]);
  }
}

export class ScaleKeyframe extends NumericKeyframe {
  override x = 1;
  override y = 1;

  show(node: Node, values: readonly number[]): void {
    node.setScale(values[0], values[1]);
  }
}

export class AnchorKeyframe extends NumericKeyframe {
  override x = 0.5;
  override y = 0.5;

  show(node: Node, values: readonly number[]): void {
    node.setAnchor(values[0], values[1]);
  }
}

export class RotationKeyframe extends NumericKeyframe {
  show(node: Node, values: readonly number[]): void {
    node.rotation = values[0];
  }
}

export class SkewKeyframe extends NumericKeyframe {
  show(node: Node, values: readonly number[]): void {
    node.skewX = values[0];
    node.skewY = values[1];
  }
}

export class RotationSkewKeyframe extends SkewKeyframe {
  override show(node: Node, values: readonly number[]): void {
    node.setRotationSkew(values[0], values[1]);
  }
}

/** A curve may overshoot. */
const channel = (value: number): number => clamp(value, 0, 255);

export class ColorKeyframe extends NumericKeyframe {
  override x = 255;
  override y = 255;
  override z = 255;

  show(node: Node, values: readonly number[]): void {
    node.color = { r: channel(values[0]), g: channel(values[1]), b: channel(values[2]) };
  }
}

export class OpacityKeyframe extends NumericKeyframe {
  override x = 255;

  show(node: Node, values: readonly number[]): void {
    node.opacity = channel(values[0]) | 0;
  }
}

export class VisibleKeyframe extends Keyframe {
  visible = true;

  override enter(node: Node): void {
    node.visible = this.visible;
  }
}

export class ZOrderKeyframe extends Keyframe {
  localZ = 0;

  override enter(node: Node): void {
    node.localZ = this.localZ;
  }
}

export class BlendKeyframe extends Keyframe {
  blend = BLEND_NORMAL;

  override enter(node: Node): void {
    if (node instanceof Sprite || node instanceof BoneNode) node.blend = this.blend;
  }
}

export class TextureKeyframe extends Keyframe {
  /** A cached sprite frame, or else an image file. An empty name changes nothing. */
  image = '';

  override enter(node: Node): void {
    if (!(node instanceof Sprite) || this.image === '') return;
    const frames = node.engine.service(SpriteFrameCache);
    const frame = frames.get(this.image) ?? frames.sharedForFile(this.image);
    if (frame) node.frame = frame;
  }
}

/** Its timeline sends the event each time that playback reaches or passes it. */
export class EventKeyframe extends Keyframe {
  event = '';
}
