/** Reads the XML that DragonBones 1 and 2 export from Flash for Cocos. Its y runs down, and its angles are in degrees. */

import { childElements, type XmlElement } from '../assets/xml.ts';
import { toChannel } from '../math/color.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../render/blend.ts';
import {
  AnimationData,
  ArmatureData,
  ArmatureDisplayData,
  type ArmatureFile,
  BaseData,
  BoneData,
  ContourData,
  FrameData,
  MovementBoneData,
  MovementData,
  SpriteDisplayData,
  TextureData,
} from './data.ts';
import { layOutKeys, unwrapAngles } from './keys.ts';

const { ONE, SRC_ALPHA, DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR } = BLEND_FACTORS;
/** Flash's multiply, screen and add, by their numbers. */
const BLENDS = new Map([
  [3, blendOf(DST_COLOR, ONE_MINUS_SRC_ALPHA)],
  [5, blendOf(ONE, ONE_MINUS_SRC_COLOR)],
  [8, blendOf(SRC_ALPHA, ONE)],
]);
const FLASH_EASE_IN_OUT = 2;
const SINE_IN_OUT = 3;

const named = (parent: XmlElement, name: string): XmlElement[] =>
  childElements(parent).filter((child) => child.name === name);
const text = (element: XmlElement, key: string): string => element.attributes[key] ?? '';

/** Flash writes `NaN` for a setting that is off. */
function number(element: XmlElement, key: string, absent = 0): number {
  const written = text(element, key);
  if (written === '' || written === 'NaN') return absent;
  const value = Number(written);
  if (Math.abs(value) <= 2 ** 31) return value;
  throw new Error(`it is damaged: "${key}" of a <${element.name}> should be a number, not "${written.slice(0, 40)}"`);
}

const integer = (element: XmlElement, key: string, absent = 0): number => Math.trunc(number(element, key, absent));

function easingOf(element: XmlElement): number {
  const easing = integer(element, 'twE');
  return easing === FLASH_EASE_IN_OUT ? SINE_IN_OUT : easing;
}

function armature(element: XmlElement): ArmatureData {
  const data = Object.assign(new ArmatureData(), { name: text(element, 'name') });
  for (const bone of named(element, 'b')) {
    const displays = named(bone, 'd').map((display) =>
      Object.assign(integer(display, 'isArmature') ? new ArmatureDisplayData() : new SpriteDisplayData(), {
        name: text(display, 'name'),
      }),
    );
    const [name, parentName, zOrder] = [text(bone, 'name'), text(bone, 'parent'), integer(bone, 'z')];
    data.bones.set(name, Object.assign(new BoneData(), { name, parentName, zOrder, displays }));
  }
  return data;
}

/** Moves a key from the armature's space, in which Flash gives it, to its parent's. */
function makeRelative(key: FrameData, parent: BaseData): void {
  const { a, b, c, d, tx, ty } = parent.toMatrix().inverse().after(key.toMatrix());
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];
  Object.assign(key, { x: tx, y: ty, scaleX, scaleY, skewX: Math.PI / 2 - Math.atan2(d, c), skewY: Math.atan2(b, a) });
}

class XmlReader {
  /** From version 2, the attributes that are meant for Cocos have this in front. */
  private readonly prefix: string;

  constructor(private readonly root: XmlElement) {
    this.prefix = Number.parseFloat(text(root, 'version')) >= 2 ? 'cocos2d_' : '';
  }

  read(): ArmatureFile {
    const section = (outer: string, inner: string): XmlElement[] =>
      named(this.root, outer).flatMap((each) => named(each, inner));
    const armatures = section('armatures', 'armature').map(armature);
    const byName = new Map(armatures.map((each) => [each.name, each]));
    return {
      armatures,
      animations: section('animations', 'animation').map((each) => this.animation(each, byName)),
      textures: section('TextureAtlas', 'SubTexture').map((each) => this.texture(each)),
      plists: [],
    };
  }

  private animation(element: XmlElement, armatures: ReadonlyMap<string, ArmatureData>): AnimationData {
    const animation = Object.assign(new AnimationData(), { name: text(element, 'name') });
    for (const each of named(element, 'mov')) animation.add(this.movement(each, armatures.get(animation.name)));
    return animation;
  }

  private movement(element: XmlElement, skeleton: ArmatureData | undefined): MovementData {
    const movement = new MovementData();
    movement.name = text(element, 'name');
    movement.duration = integer(element, 'dr');
    movement.playDuration = integer(element, 'drTW');
    movement.leadIn = integer(element, 'to');
    movement.loops = integer(element, 'lp', 1) !== 0;
    movement.easing = easingOf(element);
    // The first track of a name counts.
    const tracks = new Map(
      named(element, 'b')
        .toReversed()
        .map((each) => [text(each, 'name'), { track: each, keys: named(each, 'f') }]),
    );
    for (const [name, { track, keys }] of tracks) {
      const parentName = skeleton?.bones.get(name)?.parentName;
      movement.tracks.set(name, this.track(track, keys, (parentName && tracks.get(parentName)?.keys) || []));
    }
    return movement;
  }

  private track(element: XmlElement, keys: XmlElement[], parentKeys: readonly XmlElement[]): MovementBoneData {
    const track = new MovementBoneData();
    const delay = number(element, 'dl');
    track.name = text(element, 'name');
    track.delay = delay > 0 ? delay - 1 : delay;
    track.timeScale = number(element, 'sc', 1);
    track.keys = keys.map((each) => this.key(each));
    const durations = keys.map((each) => integer(each, 'dr', 1));
    // Each key is relative to the parent's key in whose time it starts.
    let [start, parentEnd, parentCount] = [0, 0, 0];
    for (const [i, key] of track.keys.entries()) {
      while (parentCount < parentKeys.length && (parentCount === 0 || start >= parentEnd)) {
        parentEnd += integer(parentKeys[parentCount++], 'dr', 1);
      }
      if (parentCount > 0) makeRelative(key, this.place(new BaseData(), parentKeys[parentCount - 1]));
      start += durations[i];
    }
    unwrapAngles(track.keys);
    layOutKeys(track.keys, durations);
    return track;
  }

  private key(element: XmlElement): FrameData {
    const key = this.place(new FrameData(), element);
    key.scaleX = number(element, 'cX', 1);
    key.scaleY = number(element, 'cY', 1);
    key.zOrder = integer(element, 'z');
    key.displayIndex = integer(element, 'dI');
    key.blend = BLENDS.get(integer(element, 'bd')) ?? BLEND_NORMAL;
    key.tweens = !['false', '0'].includes(text(element, 'tweenFrame'));
    key.easing = easingOf(element);
    key.turns = number(element, 'twR');
    key.event = text(element, 'evt');
    key.movement = text(element, 'mov');
    const [color] = named(element, 'colorTransform');
    if (color) {
      key.hasColor = true;
      for (const channel of ['r', 'g', 'b', 'a'] as const) {
        key[channel] = toChannel(2.55 * integer(color, `${channel}M`, 100) + integer(color, channel));
      }
    }
    return key;
  }

  /** All but the scale, which a child does not take from its parent's key. */
  private place<T extends BaseData>(data: T, element: XmlElement): T {
    data.x = number(element, `${this.prefix}x`);
    data.y = -number(element, `${this.prefix}y`);
    data.skewX = number(element, 'kX') * RADIANS_PER_DEGREE;
    data.skewY = -number(element, 'kY') * RADIANS_PER_DEGREE;
    return data;
  }

  private texture(element: XmlElement): TextureData {
    const texture = Object.assign(new TextureData(), { name: text(element, 'name') });
    texture.pivotX = number(element, `${this.prefix}pX`) / (number(element, 'width') || 1);
    texture.pivotY = 1 - number(element, `${this.prefix}pY`) / (number(element, 'height') || 1);
    texture.contours = named(element, 'con').map((contour) =>
      Object.assign(new ContourData(), {
        vertices: named(contour, 'con_vt').map((each) => ({ x: number(each, 'x'), y: -number(each, 'y') })),
      }),
    );
    return texture;
  }
}

export function readXml(root: XmlElement): ArmatureFile {
  if (named(root, 'armatures').length === 0) throw new Error('it is not an armature: it has no <armatures>');
  return new XmlReader(root).read();
}
