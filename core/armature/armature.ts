import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { Point, Rect } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import type { Task } from '../time/scheduler.ts';
import { ArmatureAnimation } from './animation.ts';
import { BonePose } from './bone-pose.ts';
import { Bone } from './bone.ts';
import { ArmatureDataManager, type DataUser } from './data-manager.ts';
import { AnimationData, ArmatureData, type ArmatureFile, type BoneData } from './data.ts';
import { EMPTY_RECT } from './display.ts';
import { reachOf } from './reach.ts';

/** What Cocos calls an armature that is made without a name. */
const UNNAMED = 'new_armature';
/** Armatures that nest one another multiply. */
const MAX_BONES = 20_000;
const MAX_NESTING = 16;
const ORIGIN: Point = { x: 0, y: 0 };

const isEmpty = ({ x, y, width, height }: Rect): boolean => x === 0 && y === 0 && width === 0 && height === 0;

/** A skeleton of bones that show images, as Cocos Studio's animation editor makes it. */
export class Armature extends Node implements DataUser {
  armatureData = new ArmatureData();
  readonly bones = new Map<string, Bone>();
  /** For the bones whose keys have none. */
  blend = BLEND_NORMAL;
  /** The bone of another armature that shows this one. */
  parentBone: Bone | undefined = undefined;
  /** From the lower left corner of its size to its origin. */
  offset = ORIGIN;
  /** @internal Goes up whenever a bone's pose may have changed. */
  poseVersion = 0;
  /** @internal For a display's transform while it is drawn. */
  readonly scratch = new Affine();

  private _animation = new ArmatureAnimation(this).retain();
  private task: Task | undefined = undefined;
  /** Whether the anchor is measured from the corner of the size. As in Cocos, a new size makes that the origin again. */
  private isAnchorOffset = false;
  /** The bones that have a display which is a node. */
  private bonesWithNodes: readonly Bone[] | undefined = undefined;
  /** Its children from back to front, with each bone as its pose. */
  private drawOrder: readonly (BonePose | Node)[] | undefined = undefined;
  /** A square about the origin that holds every pose. */
  private reach: Rect | undefined = undefined;
  /** Of it and all that it nests, while they are made. */
  private bonesMade = 0;

  constructor(engine: Engine) {
    super(engine);
    this.isGroup = this.cascadesColor = this.cascadesOpacity = true;
  }

  /** It belongs to the frame's pool, so that it ends there should it fail. */
  static create(engine: Engine, name: string, parentBone?: Bone): Armature {
    const armature = engine.pool.hold(new Armature(engine));
    armature.parentBone = parentBone;
    return armature.load(name);
  }

  get animation(): ArmatureAnimation {
    return this._animation;
  }
  set animation(animation: ArmatureAnimation) {
    this._animation = swapRef(this._animation, animation);
    animation.armature = this;
    for (const bone of this.bones.values()) bone.tween.animation = animation;
    this.skeletonChanged();
  }

  /** For a message. */
  get description(): string {
    const { name, file } = this.armatureData;
    return `the armature "${name}"${file && ` of "${file}"`}`;
  }

  /** The armature in whose space the bones of this one are posed. */
  get outermost(): Armature {
    return this.parentBone?.armature?.outermost ?? this;
  }

  /** Becomes the loaded armature of a name, in the first pose of its first movement; or for `''` one without bones. */
  load(name: string): this {
    const manager = this.engine.service(ArmatureDataManager);
    const data = name === '' ? Object.assign(new ArmatureData(), { name: UNNAMED }) : manager.armatures.get(name);
    if (!data) throw new Error(`there is no armature named "${name}"; load its file with addArmatureFileInfo first`);
    this.removeAllChildren();
    this.animation = new ArmatureAnimation(this);
    this.name = data.name;
    this.blend = BLEND_NORMAL;
    this.animation.data = manager.animations.get(name) ?? new AnimationData();
    manager.users.add(this);
    this.setData(data);
    this.update(0);
    if (name !== '') this.fitToPose();
    return this;
  }

  /** Makes the armature that one of its bones shows. One that is not loaded gives a warning and `undefined`. */
  createNested(name: string, bone: Bone): Armature | undefined {
    const { engine, description } = this;
    let depth = 0;
    for (let outer = bone.armature; outer; outer = outer.parentBone?.armature) {
      if (outer.armatureData.name === name) throw new Error(`${outer.description} contains itself`);
      if (++depth > MAX_NESTING) throw new Error(`${outer.description} nests armatures more than ${MAX_NESTING} deep`);
    }
    if (engine.service(ArmatureDataManager).armatures.has(name)) return Armature.create(engine, name, bone);
    engine.renderer.warnOnce(`${description} shows the armature "${name}", which is not loaded`);
    return undefined;
  }

  /** An unknown parent makes it a root. */
  addBone(bone: Bone, parentName: string): void {
    if (this.bones.has(bone.name)) throw new Error(`${this.description} already has a bone named "${bone.name}"`);
    if (bone.parent) throw new Error(`the bone "${bone.name}" already belongs to an armature`);
    bone.setParentBone(parentName === '' ? undefined : this.bones.get(parentName));
    bone.pose.armature = this;
    bone.tween.animation = this.animation;
    this.bones.set(bone.name, bone);
    bone.pose.invalidate();
    this.addChild(bone);
  }

  /** The frontmost bone whose image has a point of the world. */
  boneAt(point: Point): Bone | undefined {
    return this.drawList.findLast((child): child is Bone => child instanceof Bone && child.displays.contains(point));
  }

  /** Takes the size of the present pose, and an anchor at the origin. */
  fitToPose(): void {
    const { x, y, width, height } = this.boundingBox;
    this.setSize(width, height);
    this.offset = { x: -x, y: -y };
    if (width !== 0 && height !== 0) this.setAnchor(-x / width, -y / height);
  }

  /** @internal The bones, their parents or their displays have changed. */
  skeletonChanged(): void {
    this.reach = this.bonesWithNodes = undefined;
  }

  filesChanged(file: ArmatureFile | undefined): void {
    const { name } = this.armatureData;
    const data = file?.armatures.find((each) => each.name === name);
    const animation = file?.animations.find((each) => each.name === name);
    this.skeletonChanged();
    if (!data || !animation || data === this.armatureData) return;
    this.animation.data = animation;
    this.setData(data);
    this.animation.replaceData(animation);
  }

  update(seconds: number): void {
    this._animation.update(seconds);
    this.bonesWithNodes ??= this.findBonesWithNodes();
    for (const bone of this.bonesWithNodes) {
      const display = bone.displays.current;
      if (!display?.existingNode) continue;
      bone.pose.update();
      display.update(seconds);
    }
  }

  /** Stops the updates that it gets while it is on stage, until it next enters. */
  unscheduleUpdate(): void {
    this.task?.cancel();
  }

  scheduleUpdate(): void {
    if (this.task && !this.task.cancelled) return;
    this.task = this.engine.scheduler.schedule((seconds) => this.update(seconds), { target: this });
  }

  override enter(): void {
    super.enter();
    if (this.running) this.scheduleUpdate();
  }

  override exit(): void {
    super.exit();
    if (!this.running) this.unscheduleUpdate();
  }

  override addChild(child: Node, localZ?: number): void {
    super.addChild(child, localZ);
    this.skeletonChanged();
  }

  override removeChild(child: Node, cleanup = true): void {
    // A particle display names the armature as its parent without being a child.
    if (this.childList?.slots[child.childIndex] !== child) return;
    if (child instanceof Bone) this.forget(child);
    super.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup = true): void {
    for (const bone of this.bones.values()) this.forget(bone);
    super.removeAllChildren(cleanup);
  }

  override invalidate(flags: number): void {
    super.invalidate(flags);
    if ((flags & Dirty.Structure) !== 0) this.drawOrder = undefined;
    // The transform of one that is nested is part of its bones' poses.
    if (this.parentBone && (flags & (Dirty.Position | Dirty.Transform)) !== 0) this.poseVersion++;
  }

  override setSize(width: number, height: number): void {
    if (Math.fround(width) === Math.fround(this.width) && Math.fround(height) === Math.fround(this.height)) return;
    this.isAnchorOffset = false;
    super.setSize(width, height);
  }

  override setAnchor(x: number, y: number): void {
    const { anchor } = this;
    if (x !== anchor.x || y !== anchor.y) this.isAnchorOffset = true;
    super.setAnchor(x, y);
  }

  override computeWorld(parent: Affine, out: Affine): Affine {
    if (!this.isAnchorOffset) return super.computeWorld(parent, out);
    const { x, y } = this.offset;
    const backX = this.ignoresAnchor ? parent.a * x + parent.c * y : 0;
    const backY = this.ignoresAnchor ? parent.b * x + parent.d * y : 0;
    super.computeWorld(parent, out);
    out.tx += out.a * x + out.c * y - backX;
    out.ty += out.b * x + out.d * y - backY;
    return out;
  }

  /** Around the displays as they are now. */
  override get boundingBox(): Rect {
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const bone of this.bones.values()) {
      const rect = bone.displays.current?.bounds ?? EMPTY_RECT;
      if (isEmpty(rect)) continue;
      [left, right] = [Math.min(left, rect.x), Math.max(right, rect.x + rect.width)];
      [bottom, top] = [Math.min(bottom, rect.y), Math.max(top, rect.y + rect.height)];
    }
    const box = left <= right ? { x: left, y: bottom, width: right - left, height: top - bottom } : EMPTY_RECT;
    return this.toParentTransform().bounds(box);
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    if (this.mayBeInView(renderer, world)) this.drawChildren(renderer, world);
  }

  /** @internal Bones and other children, by their local Z alone. */
  drawChildren(renderer: SceneRenderer, world: Affine): void {
    this.drawOrder ??= this.findDrawOrder();
    for (const child of this.drawOrder) {
      if (child instanceof BonePose) {
        if (child.armature) child.display?.draw(renderer, world, child);
      } else if (child.parent === this) renderer.drawNode(child, world);
    }
  }

  protected override dispose(): void {
    this.engine.service(ArmatureDataManager).users.delete(this);
    this._animation.stop();
    for (const bone of this.bones.values()) this.forget(bone);
    this._animation.release('its armature was destroyed');
    super.dispose();
  }

  private mayBeInView(renderer: SceneRenderer, world: Affine): boolean {
    const { cull } = renderer;
    if (world.tx >= cull.left && world.tx <= cull.right && world.ty >= cull.bottom && world.ty <= cull.top) return true;
    if (!this.reach) {
      const reach = reachOf(this);
      this.reach = { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach };
    }
    const isBounded = renderer.cacheEnabled && this.reach.width < Infinity && !this._animation.isInLeadIn;
    return !isBounded || renderer.isInView(world, this.reach);
  }

  private findDrawOrder(): (BonePose | Node)[] {
    return this.drawList.map((child) => (child instanceof Bone && child.armature === this ? child.pose : child));
  }

  private findBonesWithNodes(): Bone[] {
    const hasNode = ({ displays }: Bone): boolean =>
      displays.list.some((display) => display.kind !== 'sprite' || display.existingNode);
    return [...this.bones.values()].filter(hasNode);
  }

  /** Makes the bones those of `data`. A bone that both have stays the same node, and so do those that scripts added. */
  private setData(data: ArmatureData): void {
    const old = this.armatureData;
    const { animation, outermost } = this;
    this.armatureData = data;
    if (outermost === this) this.bonesMade = 0;
    outermost.bonesMade += data.bones.size;
    if (outermost.bonesMade > MAX_BONES) throw new Error(`${outermost.description} has more than ${MAX_BONES} bones`);
    for (const [name, bone] of this.bones) {
      if (!old.bones.has(name)) continue;
      bone.setParentBone(undefined);
      if (!data.bones.has(name)) this.removeChild(bone);
    }
    const first = animation.data.movements.get(animation.data.names[0]);
    const done = new Set<BoneData>();
    const build = (boneData: BoneData): Bone => {
      const { name, parentName } = boneData;
      if (done.has(boneData)) return this.bones.get(name) as Bone;
      done.add(boneData);
      const parentData = parentName === '' ? undefined : data.bones.get(parentName);
      const parent = parentData && build(parentData);
      const bone = this.bones.get(name) ?? new Bone(this.engine, name);
      if (!bone.armature) this.addBone(bone, '');
      bone.setParentBone(parent);
      bone.setData(boneData, true);
      const key = first?.tracks.get(name)?.keys.at(0);
      if (key) bone.tween.hold(key);
      if (key && !bone.displays.isForced) bone.displays.show(key.displayIndex);
      bone.pose.invalidateTint(true);
      return bone;
    };
    for (const boneData of data.bones.values()) build(boneData);
  }

  private forget(bone: Bone): void {
    if (this.bones.get(bone.name) === bone) this.bones.delete(bone.name);
    else for (const [name, each] of this.bones) if (each === bone) this.bones.delete(name);
    this._animation.forget(bone);
    for (const child of bone.childBones.slice()) child.setParentBone(undefined);
    bone.setParentBone(undefined);
    bone.pose.armature = bone.tween.animation = undefined;
  }
}
