import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import type { Armature } from './armature.ts';
import type { BonePose } from './bone-pose.ts';
import type { Bone } from './bone.ts';
import { ArmatureDataManager } from './data-manager.ts';
import { type DisplayData, type SpriteDisplayData, type TextureData, withoutEnding } from './data.ts';
import { Display, EMPTY_RECT } from './display.ts';
import { Skin } from './skin.ts';

const CENTER: Pick<TextureData, 'pivotX' | 'pivotY'> = { pivotX: 0.5, pivotY: 0.5 };

/** An image. It is drawn straight from its frame, and gets a `Skin` only when a script asks for one. */
export class SpriteDisplay extends Display {
  readonly kind = 'sprite';
  declare data: SpriteDisplayData;
  declare existingNode: Skin | undefined;
  private frame: SpriteFrame | undefined = undefined;
  private pivot = CENTER;

  /** @param skin By default, it shows the cached frame that `data` names. */
  constructor(bone: Bone, data: SpriteDisplayData, skin?: Skin) {
    super(bone, data);
    if (skin) this.attach(skin.retain());
    else this.findFrame();
  }

  override get node(): Skin | undefined {
    const { bone, frame } = this;
    if (this.existingNode || (!frame && this.data.name !== '')) return this.existingNode;
    const skin = (frame ? new Skin(bone.engine, frame) : Skin.empty(bone.engine)).retain();
    if (frame) skin.displayName = `${withoutEnding(this.data.name)}.png`;
    this.attach(skin);
    bone.displays.nodeMade(this);
    return skin;
  }

  override get bounds(): Rect {
    if (this.existingNode || (!this.frame && this.data.name !== '')) return super.bounds;
    return this.bone.matrix.after(this.data.matrix).bounds(this.rect);
  }

  /** The untrimmed image, about its pivot. */
  get rect(): Rect {
    const { width, height } = this.frame ?? EMPTY_RECT;
    return { x: -this.pivot.pivotX * width, y: -this.pivot.pivotY * height, width, height };
  }

  override adopt(data: DisplayData): void {
    super.adopt(data);
    this.findFrame();
    if (this.existingNode) this.attach(this.existingNode);
  }

  draw(renderer: SceneRenderer, world: Affine, pose: BonePose): void {
    const { frame, existingNode: skin } = this;
    const armature = pose.armature as Armature;
    const blend = pose.blend === BLEND_NORMAL ? armature.blend : pose.blend;
    const { scratch } = armature;
    if (skin) {
      if (skin.blend !== blend) skin.blend = blend;
      if (skin.visible) renderer.drawAlone(skin, skin.computeWorld(world, scratch));
      return;
    }
    if (!frame || this.isHidden) return;
    pose.toMatrix(scratch).multiply(world, scratch).multiply(scratch, this.data.matrix);
    const { edges } = renderer;
    const x = this.pivot.pivotX * frame.width;
    const y = this.pivot.pivotY * frame.height;
    edges.left = frame.left - x;
    edges.right = frame.right - x;
    edges.bottom = frame.bottom - y;
    edges.top = frame.top - y;
    renderer.spriteRect(frame.texture, blend, scratch, edges, frame.uv, pose.tint);
  }

  override dispose(): void {
    this.frame?.release();
    this.frame = undefined;
    if (this.existingNode?.bone === this.bone) this.existingNode.bone = undefined;
    super.dispose();
  }

  private findPivot(name: string): void {
    this.pivot = this.bone.engine.service(ArmatureDataManager).textures.get(withoutEnding(name)) ?? this.pivot;
  }

  /** Whatever ending the file gives an image, its frame has `.png`. */
  private findFrame(): void {
    const { engine, armature } = this.bone;
    const stem = withoutEnding(this.data.name);
    this.findPivot(this.data.name);
    if (stem === '') return;
    this.frame ??= engine.service(SpriteFrameCache).get(`${stem}.png`)?.retain();
    const anchor = this.frame?.anchor;
    if (anchor && this.pivot === CENTER) this.pivot = { pivotX: anchor.x, pivotY: anchor.y };
    if (this.frame) return;
    const owner = armature?.description ?? `the bone "${this.bone.name}"`;
    engine.renderer.warnOnce(`${owner} shows the sprite frame "${stem}.png", which is in no atlas that is loaded`);
  }

  private attach(skin: Skin): void {
    this.findPivot(skin.displayName);
    this.existingNode = skin;
    skin.bone = this.bone;
    if (this.pivot !== CENTER) skin.setAnchor(this.pivot.pivotX, this.pivot.pivotY);
    skin.place(this.data.placement);
  }
}
