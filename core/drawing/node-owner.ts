import { swapRef } from '../ref.ts';
import { Node } from '../scene/node.ts';
import type { Affine } from '../math/affine.ts';
import { Dirty } from '../scene/dirty.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';

/**
 * A group that owns and draws one node that need not be its child, such as a stencil. While that node has no parent,
 * it goes on and off stage with its owner. As in Cocos, the owner's cleanup does not reach it.
 */
export abstract class NodeOwner extends Node {
  override isGroup = true;
  private _ownedNode: Node | undefined = undefined;
  private visiting = false;

  get ownedNode(): Node | undefined {
    return this._ownedNode;
  }
  set ownedNode(node: Node | undefined) {
    if (node === this._ownedNode) return;
    if (node && (node === this || this.isInside(node)))
      throw new Error('a node cannot draw itself or one of its ancestors');
    const [previous, leaving] = [this._ownedNode, this.parentless];
    this._ownedNode = node?.retain();
    this.invalidate(Dirty.Appearance);
    leaving?.takeOffStage(false);
    previous?.release('its owner replaced it');
    this.enterOwnedNode();
    if (this.running) this.parentless?.finishEntering();
  }

  private get parentless(): Node | undefined {
    const node = this._ownedNode;
    return node && !node.parent && !this.isInside(node) ? node : undefined;
  }

  private enterOwnedNode(): void {
    if (this.running && !this.parentless?.running) this.parentless?.enter();
  }

  override enter(): void {
    super.enter();
    this.enterOwnedNode();
  }

  override finishEntering(): void {
    super.finishEntering();
    this.parentless?.finishEntering();
  }

  override startExiting(): void {
    if (this.parentless?.running) this.parentless.startExiting();
    super.startExiting();
  }

  override exit(): void {
    if (this.parentless?.running) this.parentless.exit();
    super.exit();
  }

  /** Draws it as a child would be drawn. It may have become an ancestor since it was set. */
  protected drawOwnedNode(renderer: SceneRenderer, world: Affine): void {
    if (this.visiting || !this._ownedNode) return;
    this.visiting = true;
    try {
      renderer.drawNode(this._ownedNode, world);
    } finally {
      this.visiting = false;
    }
  }

  protected override dispose(): void {
    this._ownedNode = swapRef(this._ownedNode, undefined);
    super.dispose();
  }
}
