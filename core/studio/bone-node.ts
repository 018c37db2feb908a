import type { ColorAlpha } from '../math/color.ts';
import type { Rect } from '../math/geometry.ts';
import { Affine } from '../math/affine.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import { compareSiblings } from '../scene/draw-order.ts';
import { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { Sprite } from '../scene/sprite.ts';

/** A joint of a skeleton. Its children that are not bones are its skins. */
export class BoneNode extends Node {
  /** How long the editor draws it. */
  length = 50;
  // The rest of the editor's picture of it, which is only stored.
  debugEnabled = false;
  debugWidth = 20;
  debugColor: ColorAlpha = { r: 255, g: 255, b: 255, a: 255 };
  private skinBlend = BLEND_NORMAL;

  get blend(): Blend {
    return this.skinBlend;
  }
  set blend(blend: Blend) {
    this.skinBlend = blend;
    for (const skin of this.skins) if (skin instanceof Sprite) skin.blend = blend;
  }

  get skins(): Node[] {
    return this.children.filter((child) => !(child instanceof BoneNode));
  }

  get skinsBox(): Rect {
    const boxes = this.skins
      .filter((skin) => skin.visible)
      .map((skin) => skin.boundingBox)
      .filter((box) => box.width > 0 || box.height > 0);
    if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
    const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
    const [right, top] = [
      Math.max(...boxes.map((box) => box.x + box.width)),
      Math.max(...boxes.map((box) => box.y + box.height)),
    ];
    return { x, y, width: right - x, height: top - y };
  }

  get bones(): BoneNode[] {
    return this.children.filter((child) => child instanceof BoneNode);
  }

  /** At any depth. */
  get allBones(): BoneNode[] {
    return this.bones.flatMap((bone) => [bone, ...bone.allBones]);
  }

  get skeleton(): SkeletonNode | undefined {
    return this.parent instanceof BoneNode ? this.parent.skeleton : undefined;
  }

  override addChild(child: Node, localZ?: number): void {
    if (child instanceof Sprite) child.blend = this.skinBlend;
    super.addChild(child, localZ);
  }

  addSkin(skin: Node, visible: boolean, hideOthers: boolean): void {
    if (hideOthers) for (const other of this.skins) other.visible = false;
    skin.visible = visible;
    this.addChild(skin);
  }

  showSkins(matches: (skin: Node) => boolean, hideOthers: boolean): void {
    for (const skin of this.skins) skin.visible = matches(skin) || (skin.visible && !hideOthers);
  }
}

/** The root of some bones. Their local Z orders their skins across the whole skeleton, whatever their depth. */
export class SkeletonNode extends BoneNode {
  override isGroup = true;
  /** Each gives a skin's name for a bone's name. */
  readonly skinGroups = new Map<string, Readonly<Record<string, string>>>();

  override get skeleton(): SkeletonNode {
    return this;
  }

  boneNamed(name: string): BoneNode | undefined {
    return this.allBones.find((bone) => bone.name === name);
  }

  changeSkins(skins: Readonly<Record<string, string>>): void {
    for (const [bone, name] of Object.entries(skins))
      this.boneNamed(bone)?.showSkins((skin) => skin.name === name, true);
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    const placed: { bone: BoneNode; world: Affine }[] = [];
    const gather = (parent: BoneNode, parentWorld: Affine): void => {
      for (const bone of parent.drawList) {
        if (!(bone instanceof BoneNode) || !bone.visible) continue;
        const own = bone.computeWorld(parentWorld, new Affine());
        placed.push({ bone, world: own });
        gather(bone, own);
      }
    };
    gather(this, world);
    placed.sort((a, b) => compareSiblings(a.bone, b.bone));
    for (const each of [{ bone: this, world }, ...placed]) {
      for (const skin of each.bone.drawList) if (!(skin instanceof BoneNode)) renderer.drawNode(skin, each.world);
    }
  }
}
