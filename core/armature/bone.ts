import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { multiplyChannels, OPAQUE_WHITE, packColor } from '../math/color.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import { MAX_BONE_DEPTH } from './armature-file.ts';
import type { Armature } from './armature.ts';
import { BaseData, BoneData, FrameData } from './data.ts';
import { DisplayManager } from './display-manager.ts';
import { ArmatureDisplay } from './node-displays.ts';
import { Tween } from './tween.ts';

/** What bones share until they are given their own. */
class Defaults {
  readonly restPose = new BoneData();
  readonly key = new FrameData();
}

/**
 * A joint of an armature, which shows one of its displays. Every bone is a child of the armature itself, in the order
 * of drawing; `parentBone` is its place in the skeleton. Its position, scale and rotation as a node add to its pose.
 */
export class Bone extends Node {
  armature: Armature | undefined = undefined;
  parentBone: Bone | undefined = undefined;
  readonly childBones: Bone[] = [];
  restPose: BoneData;
  readonly tween: Tween;
  readonly displays = new DisplayManager(this).retain();
  blend = BLEND_NORMAL;
  /** Whether it keeps its display in a movement that has no track for it. */
  ignoresMovement = false;
  /** Whether a script has moved it, so that its keys alone do not say where it is. */
  isAdjusted = false;

  /** In the armature's space, after `pose`. Scales multiply and angles add down the skeleton, so there is no shear. */
  readonly world = new BaseData();
  readonly matrix = new Affine();
  /** The vertex colour of its display, after `pose`. */
  displayTint = OPAQUE_WHITE;
  /** Whether that has the pose's colour in it. */
  showsPoseColor = false;
  isPoseDirty = true;
  private isColorDirty = false;
  /** Counts the changes of `matrix`. */
  version = 0;
  private parentVersion = 0;
  /** The armature's `poseVersion` when the pose was last known to be right. */
  private checkedAt = -1;

  constructor(engine: Engine, name = '') {
    super(engine);
    const { restPose, key } = engine.service(Defaults);
    this.name = name;
    this.restPose = restPose;
    this.tween = new Tween(this, key).retain();
  }

  get childArmature(): Armature | undefined {
    const { current } = this.displays;
    return current instanceof ArmatureDisplay ? current.existingNode : undefined;
  }

  /** @param keepsDisplays Whether the displays that scripts have added stay. */
  setData(data: BoneData, keepsDisplays = false): void {
    this.restPose = data;
    this.name = data.name;
    this.localZ = data.zOrder;
    this.displays.setList(data.displays, keepsDisplays);
    this.invalidatePose();
  }

  setParentBone(parent: Bone | undefined): void {
    let depth = this.skeletonHeight();
    for (let above = parent; above; above = above.parentBone, depth++) {
      if (above === this) throw new Error(`cannot make the bone "${this.name}" its own ancestor`);
    }
    if (depth > MAX_BONE_DEPTH) throw new Error(`cannot nest bones more than ${MAX_BONE_DEPTH} deep`);
    this.parentBone?.childBones.splice(this.parentBone.childBones.indexOf(this), 1);
    this.parentBone = parent;
    parent?.childBones.push(this);
    this.invalidatePose();
    this.armature?.skeletonChanged();
  }

  /** Takes a bone out of the skeleton, which leaves it with nothing to show. */
  removeChildBone(child: Bone, recursively: boolean): void {
    if (child.parentBone !== this) return;
    if (recursively) for (const each of child.childBones.slice()) child.removeChildBone(each, true);
    child.setParentBone(undefined);
    child.displays.change(-1, true);
  }

  markAdjusted(): void {
    if (!this.isAdjusted) this.armature?.skeletonChanged();
    this.isAdjusted = true;
    this.invalidatePose();
  }

  /** @param withColor Whether the display is to take the pose's colour. */
  invalidatePose(withColor = false): void {
    this.isPoseDirty = true;
    if (withColor) this.isColorDirty = true;
    if (this.armature) this.armature.poseVersion++;
  }

  override invalidate(flags: number): void {
    super.invalidate(flags);
    if ((flags & (Dirty.Position | Dirty.Transform)) !== 0) this.markAdjusted();
  }

  /** Brings `world`, `matrix` and the display's colour up to date. */
  pose(): this {
    const { armature } = this;
    const host = armature?.parentBone;
    if (armature && !host && this.checkedAt === armature.poseVersion) return this;
    this.checkedAt = armature?.poseVersion ?? -1;
    const parent = (this.parentBone ?? host)?.pose();
    if (!this.isPoseDirty && (!parent || parent.version === this.parentVersion)) return this;
    this.isPoseDirty = false;
    this.version += 1;
    this.parentVersion = parent?.version ?? 0;

    const { restPose, matrix } = this;
    const world = this.tween.sample(this.world);
    world.x += restPose.x;
    world.y += restPose.y;
    world.scaleX += restPose.scaleX - 1;
    world.scaleY += restPose.scaleY - 1;
    world.skewX += restPose.skewX;
    world.skewY += restPose.skewY;
    if (this.isAdjusted) this.adjust(world);
    if (parent) this.inherit(parent, world);
    const { scaleX, scaleY, skewX, skewY } = world;
    const cos = skewY === 0 ? 1 : Math.cos(skewY);
    const sin = skewY === 0 ? 0 : Math.sin(skewY);
    matrix.a = scaleX * cos;
    matrix.b = scaleX * sin;
    matrix.c = scaleY * (skewX === -skewY ? -sin : Math.sin(skewX));
    matrix.d = scaleY * (skewX === -skewY ? cos : Math.cos(skewX));
    matrix.tx = world.x;
    matrix.ty = world.y;
    // A nested armature's own transform goes inside each of its bones.
    if (armature && host) armature.computeWorld(matrix, matrix);
    if (this.isColorDirty) this.tintDisplay(world);
    return this;
  }

  /** A display that has just come up has the bone's colour alone, until the pose's is next applied. */
  tintDisplay(color?: BaseData): void {
    const { displayedColor: own, displayedOpacity } = this;
    const r = color ? multiplyChannels(own.r, color.r) : own.r;
    const g = color ? multiplyChannels(own.g, color.g) : own.g;
    const b = color ? multiplyChannels(own.b, color.b) : own.b;
    const opacity = color ? multiplyChannels(displayedOpacity, color.a) : displayedOpacity;
    this.isColorDirty = false;
    this.showsPoseColor = color !== undefined;
    this.displayTint = packColor(r, g, b, opacity);
    this.displays.current?.tint(r, g, b, opacity);
  }

  override toWorldTransform(): Affine {
    return (this.armature?.outermost.toWorldTransform() ?? new Affine()).after(this.pose().matrix);
  }

  protected override updateTint(): void {
    super.updateTint();
    this.invalidatePose(true);
    if (this.displays.current?.existingNode) this.pose();
  }

  protected override dispose(): void {
    for (const child of this.childBones.slice()) child.setParentBone(undefined);
    this.setParentBone(undefined);
    this.displays.release('its bone was destroyed');
    this.tween.release('its bone was destroyed');
    this.armature = undefined;
    super.dispose();
  }

  private skeletonHeight(): number {
    return this.childBones.reduce((height, child) => Math.max(height, 1 + child.skeletonHeight()), 0);
  }

  private adjust(pose: BaseData): void {
    pose.x += this.x;
    pose.y += this.y;
    pose.scaleX *= this.scaleX;
    pose.scaleY *= this.scaleY;
    // Cocos adds a node's skew, which is in degrees, as if it were in radians.
    pose.skewX += this.skewX + this.rotationSkewX * RADIANS_PER_DEGREE;
    pose.skewY += this.skewY - this.rotationSkewY * RADIANS_PER_DEGREE;
  }

  private inherit({ world: above, matrix }: Bone, pose: BaseData): void {
    const { x, y } = pose;
    pose.x = matrix.a * x + matrix.c * y + above.x;
    pose.y = matrix.b * x + matrix.d * y + above.y;
    pose.scaleX *= above.scaleX;
    pose.scaleY *= above.scaleY;
    pose.skewX += above.skewX;
    pose.skewY += above.skewY;
  }
}
