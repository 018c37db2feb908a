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

  protected abstract show(node: Node, x: number, y: number, z: number): void;

  override enter(node: Node): void {
    this.show(node, this.x, this.y, this.z);
  }

  /** A value that stays the same is left alone, so a script may change it meanwhile. */
  override interpolate(node: Node, next: Keyframe, fraction: number): void {
    if (!this.tweens || !(next instanceof NumericKeyframe)) return;
    if (next.x === this.x && next.y === this.y && next.z === this.z) return;
    const eased = this.ease(fraction);
    this.show(node, mix(this.x, next.x, eased), mix(this.y, next.y, eased), mix(this.z, next.z, eased));
  }
}

export class PositionKeyframe extends NumericKeyframe {
  protected show(node: Node, x: number, y: number): void {
    node.setPosition(x, y);
  }
}

export class ScaleKeyframe extends NumericKeyframe {
  override x = 1;
  override y = 1;

  protected show(node: Node, x: number, y: number): void {
    node.setScale(x, y);
  }
}

export class AnchorKeyframe extends NumericKeyframe {
  override x = 0.5;
  override y = 0.5;

  protected show(node: Node, x: number, y: number): void {
    node.setAnchor(x, y);
  }
}

export class RotationKeyframe extends NumericKeyframe {
  protected show(node: Node, degrees: number): void {
    node.rotation = degrees;
  }
}

export class SkewKeyframe extends NumericKeyframe {
  protected show(node: Node, x: number, y: number): void {
    node.skewX = x;
    node.skewY = y;
  }
}

export class RotationSkewKeyframe extends SkewKeyframe {
  protected override show(node: Node, x: number, y: number): void {
    node.rotationSkewX = x;
    node.rotationSkewY = y;
  }
}

/** A curve may overshoot. */
const channel = (value: number): number => clamp(value, 0, 255);

export class ColorKeyframe extends NumericKeyframe {
  override x = 255;
  override y = 255;
  override z = 255;

  protected show(node: Node, r: number, g: number, b: number): void {
    node.color = { r: channel(r), g: channel(g), b: channel(b) };
  }
}

export class OpacityKeyframe extends NumericKeyframe {
  override x = 255;

  protected show(node: Node, opacity: number): void {
    node.opacity = channel(opacity);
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
    const frame = frames.get(this.image) ?? frames.forFile(this.image);
    if (frame) node.frame = frame;
  }
}

/** Its timeline sends the event each time that playback reaches or passes it. */
export class EventKeyframe extends Keyframe {
  event = '';
}
