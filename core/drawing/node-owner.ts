import { swapRef } from '../ref.ts';
import { Node } from '../scene/node.ts';
import type { Affine } from '../math/affine.ts';
import type { Renderer } from '../render/renderer.ts';

/**
 * A group that owns and draws one node that is not its child, so that the node may have a parent elsewhere. While it
 * has none, it goes on and off stage with its guardian.
 */
export abstract class NodeOwner extends Node {
  override isGroup = true;
  private held: Node | undefined = undefined;
  private visiting = false;

  get ownedNode(): Node | undefined {
    return this.held;
  }
  set ownedNode(ward: Node | undefined) {
    if (ward === this.held) return;
    if (ward && (ward === this || this.isInside(ward)))
      throw new Error('a node cannot draw itself or one of its ancestors');
    const [previous, leaving] = [this.held, this.parentless];
    this.held = ward?.retain();
    leaving?.takeOffStage(false);
    previous?.release('its owner replaced it');
    this.enterOwnedNode();
    if (this.running) this.parentless?.finishEntering();
  }

  private get parentless(): Node | undefined {
    return this.held?.parent ? undefined : this.held;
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

  override exit(): void {
    super.exit();
    this.parentless?.takeOffStage(false);
  }

  override cleanup(): void {
    super.cleanup();
    if (!this.parentless?.running) this.once(() => this.parentless?.cleanup());
  }

  /** Draws it as a child would be drawn. */
  protected drawOwnedNode(renderer: Renderer, world: Affine): void {
    this.once(() => this.held && renderer.drawNode(this.held, world));
  }

  /** The ward may have become an ancestor since it was set. */
  private once(work: () => void): void {
    if (this.visiting) return;
    this.visiting = true;
    try {
      work();
    } finally {
      this.visiting = false;
    }
  }

  protected override dispose(): void {
    this.held = swapRef(this.held, undefined);
    super.dispose();
  }
}
