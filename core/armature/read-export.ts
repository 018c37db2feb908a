/** Reads an armature that Cocos Studio exported, as ExportJson or in binary. */

import { toChannel } from '../math/color.ts';
import { BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../render/blend.ts';
import type { Fields } from '../studio/export-file.ts';
import {
  AnimationData,
  ArmatureData,
  ArmatureDisplayData,
  type ArmatureFile,
  BaseData,
  BoneData,
  ContourData,
  type DisplayData,
  FrameData,
  MovementBoneData,
  MovementData,
  ParticleDisplayData,
  SpriteDisplayData,
  TextureData,
} from './data.ts';
import { layOutKeys, unwrapAngles } from './keys.ts';

/** The first versions of the format in which: keys have frames and are relative to a rest pose; angles pass a turn; keys have colours. */
const SINCE = { restPose: 0.3, freeAngles: 1, colors: 1.1 };
const FACTORS = new Set<number>(Object.values(BLEND_FACTORS));

class ExportReader {
  private readonly contentScale: number;
  /** That of the armature which was read last. */
  private version = 0;

  constructor(
    private readonly root: Fields,
    private readonly folder: string,
    private readonly isBinary: boolean,
  ) {
    this.contentScale = root.number('content_scale', 1);
  }

  read(): ArmatureFile {
    const { root } = this;
    return {
      armatures: root.objects('armature_data').map((each) => this.armature(each)),
      animations: root.objects('animation_data').map((each) => this.animation(each)),
      textures: root.objects('texture_data').map(texture),
      plists: root.texts('config_file_path'),
    };
  }

  private armature(fields: Fields): ArmatureData {
    this.version = fields.number('version');
    const armature = new ArmatureData();
    armature.name = fields.text('name');
    for (const each of fields.objects('bone_data')) armature.bones.set(each.text('name'), this.bone(each));
    return armature;
  }

  private bone(fields: Fields): BoneData {
    const bone = new BoneData();
    bone.name = fields.text('name');
    bone.parentName = fields.text('parent');
    bone.zOrder = fields.integer('z');
    const hasRestPose = this.version >= SINCE.restPose;
    if (hasRestPose) this.place(bone, fields).keyZOffset = bone.zOrder;
    // Before there were rest poses, a bone's placement was that of its images.
    bone.displays = fields.objects('display_data').map((each) => this.display(each, hasRestPose ? undefined : fields));
    return bone;
  }

  private display(fields: Fields, placement = fields.objects('skin_data').at(0)): DisplayData {
    const [type, name] = [fields.integer('displayType'), fields.text('name')];
    if (type === 1) return Object.assign(new ArmatureDisplayData(), { name });
    if (type === 2) return Object.assign(new ParticleDisplayData(), { name: this.folder + fields.text('plist') });
    const sprite = Object.assign(new SpriteDisplayData(), { name });
    return placement ? sprite.place(this.place(new BaseData(), placement)) : sprite;
  }

  private animation(fields: Fields): AnimationData {
    const animation = new AnimationData();
    animation.name = fields.text('name');
    for (const each of fields.objects('mov_data')) animation.add(this.movement(each));
    return animation;
  }

  private movement(fields: Fields): MovementData {
    const movement = new MovementData();
    movement.name = fields.text('name');
    movement.duration = fields.integer('dr');
    movement.playDuration = fields.integer('drTW');
    movement.leadIn = fields.integer('to');
    movement.speed = Math.fround(fields.number('sc', 1));
    movement.loops = fields.flag('lp', true);
    movement.easing = fields.integer('twE');
    for (const each of fields.objects('mov_bone_data')) movement.tracks.set(each.text('name'), this.track(each));
    return movement;
  }

  private track(fields: Fields): MovementBoneData {
    const track = new MovementBoneData();
    const keys = fields.objects('frame_data');
    track.name = fields.text('name');
    track.delay = fields.number('dl');
    track.keys = keys.map((each) => this.key(each));
    if (this.version < SINCE.freeAngles) unwrapAngles(track.keys);
    if (this.version >= SINCE.restPose) track.keys.sort((a, b) => a.frame - b.frame);
    else
      layOutKeys(
        track.keys,
        keys.map((each) => each.integer('dr', 1)),
      );
    return track;
  }

  private key(fields: Fields): FrameData {
    const key = this.place(new FrameData(), fields);
    if (this.version >= SINCE.restPose) key.frame = fields.integer('fi');
    key.zOrder = fields.integer('z');
    key.displayIndex = fields.integer('dI');
    key.tweens = fields.flag('tweenFrame', true);
    key.event = fields.text('evt');
    key.easing = fields.integer('twE');
    // Cocos plays a binary file without its custom curves.
    if (fields.has('twEP') && !this.isBinary) key.easingParams = fields.numbers('twEP');
    const source = fields.integer('bd_src', BLEND_FACTORS.ONE);
    const destination = fields.integer('bd_dst', BLEND_FACTORS.ONE_MINUS_SRC_ALPHA);
    key.blend = FACTORS.has(source) && FACTORS.has(destination) ? blendOf(source, destination) : BLEND_NORMAL;
    if (this.version >= SINCE.colors && fields.has('color')) {
      const color = fields.object('color');
      key.hasColor = true;
      for (const channel of ['r', 'g', 'b', 'a'] as const) key[channel] = toChannel(color.number(channel, 255));
    }
    return key;
  }

  private place<T extends BaseData>(data: T, fields: Fields): T {
    data.x = fields.number('x') * this.contentScale;
    data.y = fields.number('y') * this.contentScale;
    data.scaleX = fields.number('cX', 1);
    data.scaleY = fields.number('cY', 1);
    data.skewX = fields.number('kX');
    data.skewY = fields.number('kY');
    return data;
  }
}

function texture(fields: Fields): TextureData {
  const contours = fields.objects('contour_data').map((contour) => {
    const vertices = contour.objects('vertex').map((each) => ({ x: each.number('x'), y: each.number('y') }));
    return Object.assign(new ContourData(), { vertices: vertices.toReversed() });
  });
  const [name, pivotX, pivotY] = [fields.text('name'), fields.number('pX'), fields.number('pY')];
  return Object.assign(new TextureData(), { name, pivotX, pivotY, contours });
}

/** @param folder That of the file, from which its particle files are named. */
export function readExport(root: Fields, folder: string, isBinary: boolean): ArmatureFile {
  if (!root.has('armature_data')) throw new Error('it is not an armature: it has no "armature_data"');
  return new ExportReader(root, folder, isBinary).read();
}
