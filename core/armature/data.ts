/** What an armature file describes. All the armatures of one name share it. */

import { Affine } from '../math/affine.ts';
import { Resource } from '../ref.ts';
import { BLEND_NORMAL } from '../render/blend.ts';

const NO_NUMBERS: readonly number[] = [];

/** A placement and a colour. Angles are in radians: `skewX` turns the y axis clockwise, and `skewY` the x axis back. */
export class BaseData extends Resource {
  x = 0;
  y = 0;
  scaleX = 1;
  scaleY = 1;
  skewX = 0;
  skewY = 0;
  zOrder = 0;
  /** Whether the file gives a colour. */
  hasColor = false;
  r = 255;
  g = 255;
  b = 255;
  a = 255;

  toMatrix(): Affine {
    const { x, y, scaleX, scaleY, skewX, skewY } = this;
    const { cos, sin } = Math;
    return new Affine().set(scaleX * cos(skewY), scaleX * sin(skewY), scaleY * sin(skewX), scaleY * cos(skewX), x, y);
  }

  copy(other: BaseData): this {
    const { x, y, scaleX, scaleY, skewX, skewY, zOrder, hasColor, r, g, b, a } = other;
    return Object.assign(this, { x, y, scaleX, scaleY, skewX, skewY, zOrder, hasColor, r, g, b, a });
  }
}

/** One thing that a bone can show. */
export class DisplayData extends Resource {
  /** That of an image, an armature or a particle file. */
  name = '';

  copy(other: DisplayData): this {
    this.name = other.name;
    return this;
  }
}

export class SpriteDisplayData extends DisplayData {
  /** Of the image's pivot, in the bone's space. */
  placement = new BaseData();
  /** The same, as a matrix. */
  matrix = new Affine();

  place(placement: BaseData): this {
    return Object.assign(this, { placement, matrix: placement.toMatrix() });
  }

  override copy(other: DisplayData): this {
    if (other instanceof SpriteDisplayData) this.place(other.placement);
    return super.copy(other);
  }
}

export class ArmatureDisplayData extends DisplayData {}

export class ParticleDisplayData extends DisplayData {}

/** Its placement is the bone's rest pose, to which a key's is added. */
export class BoneData extends BaseData {
  name = '';
  parentName = '';
  /** What is added to a key's Z. */
  keyZOffset = 0;
  displays: DisplayData[] = [];
}

export class ArmatureData extends Resource {
  name = '';
  /** The name by which its file was loaded, if any. */
  file = '';
  readonly bones = new Map<string, BoneData>();
}

/** A key: the state of one bone at one frame of a movement. */
export class FrameData extends BaseData {
  frame = 0;
  /** Negative for none. */
  displayIndex = 0;
  blend = BLEND_NORMAL;
  /** Whether the bone moves from here towards the next key. */
  tweens = true;
  /** One of Cocos's tween types. */
  easing = 0;
  easingParams = NO_NUMBERS;
  /** Whole turns that are added on the way to this key. */
  turns = 0;
  event = '';
  /** What a nested armature starts to play here. */
  movement = '';

  /** The frame, the event and the movement are not copied. */
  override copy(other: BaseData): this {
    if (other instanceof FrameData) {
      const { displayIndex, blend, tweens, easing, easingParams, turns } = other;
      Object.assign(this, { displayIndex, blend, tweens, easing, easingParams, turns });
    }
    return super.copy(other);
  }
}

/** A track: the keys of one bone in one movement, in the order of their frames. */
export class MovementBoneData extends Resource {
  name = '';
  /** The fraction of a loop by which it lags. */
  delay = 0;
  /** Multiplies the time that it takes. */
  timeScale = 1;
  keys: FrameData[] = [];
}

/** One animation. Lengths are in frames, of which 60 pass in a second at a speed of 1. */
export class MovementData extends Resource {
  name = '';
  /** Of the timeline on which the keys lie. */
  duration = 0;
  /** The time over which that timeline is played, or 0 for the same. */
  playDuration = 0;
  /** The time in which the bones go from where they are to the first keys. */
  leadIn = 0;
  speed = 1;
  loops = true;
  /** For the keys that have none. */
  easing = 0;
  /** By the bone's name. */
  readonly tracks = new Map<string, MovementBoneData>();
}

/** The movements of one armature. */
export class AnimationData extends Resource {
  name = '';
  readonly movements = new Map<string, MovementData>();
  /** In the file's order, in which a name may come twice. */
  readonly names: string[] = [];

  add(movement: MovementData): void {
    this.movements.set(movement.name, movement);
    this.names.push(movement.name);
  }
}

/** An outline that the editor drew for collisions. */
export class ContourData extends Resource {
  vertices: { readonly x: number; readonly y: number }[] = [];
}

/** What is known of one image besides its pixels. */
export class TextureData extends Resource {
  /** Without the file's ending. */
  name = '';
  // As fractions of the untrimmed size, with y up.
  pivotX = 0.5;
  pivotY = 0.5;
  contours: ContourData[] = [];
}

export interface ArmatureFile {
  readonly armatures: readonly ArmatureData[];
  readonly animations: readonly AnimationData[];
  readonly textures: readonly TextureData[];
  /** The plists that it lists, from its own folder. */
  readonly plists: readonly string[];
}

export function withoutEnding(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? name : name.slice(0, dot);
}
