import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Blend } from '../render/blend.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import { MAX_BONE_DEPTH } from './armature-file.ts';
import type { Armature } from './armature.ts';
import { BonePose } from './bone-pose.ts';
import { BoneData, FrameData } from './data.ts';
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
  parentBone: Bone | undefined = undefined;
  readonly childBones: Bone[] = [];
  readonly pose: BonePose;
  readonly tween: Tween;
  readonly displays = new DisplayManager(this).retain();
  /** Whether it keeps its display in a movement that has no track for it. */
  ignoresMovement = false;

  constructor(engine: Engine, name = '') {
    super(engine);
    const { restPose, key } = engine.service(Defaults);
    this.name = name;
    this.pose = new BonePose(this, restPose, key);
    this.tween = new Tween(this, key).retain();
  }

  get armature(): Armature | undefined {
    return this.pose.armature;
  }

  get restPose(): BoneData {
    return this.pose.rest;
  }

  get blend(): Blend {
    return this.pose.blend;
  }
  set blend(blend: Blend) {
    this.pose.blend = blend;
  }

  /** A copy of its transform in the outermost armature's space. */
  get matrix(): Affine {
    return this.pose.toMatrix(new Affine());
  }

  get childArmature(): Armature | undefined {
    const { current } = this.displays;
    return current instanceof ArmatureDisplay ? current.existingNode : undefined;
  }

  /** @param keepsDisplays Whether the displays that scripts have added stay. */
  setData(data: BoneData, keepsDisplays = false): void {
    this.pose.rest = data;
    this.name = data.name;
    this.localZ = data.zOrder;
    this.displays.setList(data.displays, keepsDisplays);
    this.pose.invalidate();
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
    this.pose.parent = parent?.pose;
    this.pose.invalidate();
    this.armature?.skeletonChanged();
  }

  /** Takes a bone out of the skeleton, which leaves it with nothing to show. */
  removeChildBone(child: Bone, recursively: boolean): void {
    if (child.parentBone !== this) return;
    if (recursively) for (const each of child.childBones.slice()) child.removeChildBone(each, true);
    child.setParentBone(undefined);
    child.displays.change(-1, true);
  }

  /** Notes that its keys alone no longer say where it is. */
  markAdjusted(): void {
    if (!this.pose.isAdjusted) this.armature?.skeletonChanged();
    this.pose.isAdjusted = true;
    this.pose.invalidate();
  }

  override invalidate(flags: number): void {
    super.invalidate(flags);
    if ((flags & (Dirty.Position | Dirty.Transform)) !== 0) this.markAdjusted();
  }

  override toWorldTransform(): Affine {
    return (this.armature?.outermost.toWorldTransform() ?? new Affine()).after(this.matrix);
  }

  protected override updateTint(): void {
    super.updateTint();
    this.pose.invalidateTint(true);
    if (this.displays.current?.existingNode) this.pose.update();
  }

  protected override dispose(): void {
    for (const child of this.childBones.slice()) child.setParentBone(undefined);
    this.setParentBone(undefined);
    this.displays.release('its bone was destroyed');
    this.tween.release('its bone was destroyed');
    this.pose.armature = undefined;
    super.dispose();
  }

  private skeletonHeight(): number {
    return this.childBones.reduce((height, child) => Math.max(height, 1 + child.skeletonHeight()), 0);
  }
}
