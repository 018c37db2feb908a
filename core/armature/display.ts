import type { Affine } from '../math/affine.ts';
import type { Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import type { BonePose } from './bone-pose.ts';
import type { Bone } from './bone.ts';
import type { DisplayData } from './data.ts';

export const EMPTY_RECT: Rect = { x: 0, y: 0, width: 0, height: 0 };

/** The order is that of Cocos's `DisplayType`. */
export const DISPLAY_KINDS = ['sprite', 'armature', 'particles', 'other'] as const;

/** One of the things that a bone can show. */
export abstract class Display {
  abstract readonly kind: (typeof DISPLAY_KINDS)[number];
  /** Its node, without making one. The display owns it. */
  existingNode: Node | undefined = undefined;
  /** Whether a script added it, and not the file. */
  isCustom = false;
  protected isHidden = false;

  constructor(
    readonly bone: Bone,
    public data: DisplayData,
  ) {}

  get isVisible(): boolean {
    return this.existingNode?.visible ?? !this.isHidden;
  }
  set isVisible(isVisible: boolean) {
    this.isHidden = !isVisible;
    if (this.existingNode) this.existingNode.visible = isVisible;
  }

  /** It is `undefined` if what the display names is missing. */
  get node(): Node | undefined {
    return this.existingNode;
  }

  /** The upright box around it, in the armature's space. */
  get bounds(): Rect {
    return this.existingNode?.boundingBox ?? EMPTY_RECT;
  }

  /** It has become the bone's display. */
  shown(): void {}

  hidden(): void {
    this.existingNode?.removeFromParent();
  }

  /** Called in each of the armature's updates while it is shown, if it has a node. */
  update(_seconds: number): void {}

  tint(r: number, g: number, b: number, opacity: number): void {
    const node = this.existingNode;
    if (!node) return;
    if (node.color.r !== r || node.color.g !== g || node.color.b !== b) node.color = { r, g, b };
    if (node.opacity !== opacity) node.opacity = opacity;
  }

  /** Takes the entry of the same kind and name in a file that has been read again. */
  adopt(data: DisplayData): void {
    this.data = data;
  }

  /** @param world That of the outermost armature. */
  abstract draw(renderer: SceneRenderer, world: Affine, pose: BonePose): void;

  dispose(): void {
    this.existingNode?.release('the bone that showed it let it go');
    this.existingNode = undefined;
  }
}
