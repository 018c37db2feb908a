/** The displays that are whole nodes. As in Cocos they are not in the scene tree, so they run no actions. */

import { ParticleLoader } from '../effects/particles/particle-loader.ts';
import type { ParticleSystem } from '../effects/particles/particle-system.ts';
import { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import type { Armature } from './armature.ts';
import type { Bone } from './bone.ts';
import type { DisplayData } from './data.ts';
import { Display } from './display.ts';

export class ArmatureDisplay extends Display {
  readonly kind = 'armature';
  declare existingNode: Armature | undefined;

  constructor(bone: Bone, data: DisplayData, armature: Armature | undefined) {
    super(bone, data);
    this.existingNode = armature?.retain();
    if (armature) armature.parentBone = bone;
  }

  override shown(): void {
    if (this.existingNode) this.existingNode.parentBone = this.bone;
  }

  override update(seconds: number): void {
    if (!this.existingNode) return;
    // Its bones follow this one.
    this.existingNode.poseVersion++;
    this.existingNode.update(seconds);
  }

  draw(renderer: SceneRenderer, world: Affine): void {
    if (this.existingNode?.visible) this.existingNode.drawChildren(renderer, world);
  }

  override dispose(): void {
    if (this.existingNode?.parentBone === this.bone) this.existingNode.parentBone = undefined;
    super.dispose();
  }
}

/** An emitter that follows the bone's position and scale. The file's is made when it is first shown. */
export class ParticleDisplay extends Display {
  readonly kind = 'particles';
  declare existingNode: ParticleSystem | undefined;
  private isLoaded: boolean;
  private readonly matrix = new Affine();

  constructor(bone: Bone, data: DisplayData, system?: ParticleSystem) {
    super(bone, data);
    this.isLoaded = system !== undefined;
    this.existingNode = system?.retain();
    system?.removeFromParent();
    system?.cleanup();
  }

  override shown(): void {
    const { engine, armature } = this.bone;
    if (!this.isLoaded) this.existingNode = engine.service(ParticleLoader).load(this.data.name)?.retain();
    this.isLoaded = true;
    if (!this.existingNode) return;
    // It is no child, but free particles need to know where their emitter is in the world.
    this.existingNode.parent = armature?.outermost;
    this.existingNode.restart();
  }

  override hidden(): void {
    if (this.existingNode) this.existingNode.parent = undefined;
  }

  /** Particles have their own colours. */
  override tint(): void {}

  override update(seconds: number): void {
    const system = this.existingNode;
    if (!system) return;
    const { a, b, c, d, tx, ty } = this.bone.pose.toMatrix(this.matrix);
    system.parent = this.bone.armature?.outermost;
    system.setPosition(tx, ty);
    system.setScale(Math.sqrt(a * a + b * b), Math.sqrt(c * c + d * d));
    system.update(seconds);
  }

  draw(renderer: SceneRenderer, world: Affine): void {
    if (this.existingNode) renderer.drawNode(this.existingNode, world);
  }
}

/** Any other node. Cocos applies the bone's transform before the node's own, so the node's position is not turned. */
export class NodeDisplay extends Display {
  readonly kind = 'other';
  declare existingNode: Node;
  private readonly transform = new Affine();
  private readonly matrix = new Affine();

  constructor(bone: Bone, data: DisplayData, node: Node) {
    super(bone, data);
    this.existingNode = node.retain();
  }

  override get bounds(): Rect {
    const node = this.existingNode;
    return node
      .toParentTransform()
      .after(this.bone.matrix)
      .bounds({ x: 0, y: 0, ...node.size });
  }

  draw(renderer: SceneRenderer, world: Affine): void {
    const { existingNode: node, transform } = this;
    if (!node.visible) return;
    node.layoutIfNeeded();
    node.computeWorld(world, transform).multiply(transform, this.bone.pose.toMatrix(this.matrix));
    if (node.isGroup) node.drawGroup(renderer, transform);
    else renderer.drawContents(node, transform);
  }
}
