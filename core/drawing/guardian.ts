import { swapRef } from '../ref.ts';
import { Node } from '../scene/node.ts';
import type { Affine } from '../math/affine.ts';
import type { Renderer } from '../render/renderer.ts';

/**
 * A group that owns and draws one node that is not its child, so that the node may have a parent elsewhere. While it
 * has none, it goes on and off stage with its guardian.
 */
export abstract class Guardian extends Node {
  override isGroup = true;
  private held: Node | undefined = undefined;
  private insideWard = false;

  get ward(): Node | undefined {
    return this.held;
  }
  set ward(ward: Node | undefined) {
    if (ward === this.held) return;
    if (ward && (ward === this || this.isInside(ward)))
      throw new Error('a node cannot draw itself or one of its ancestors');
    const [previous, leaving] = [this.held, this.dependant];
    this.held = ward?.retain();
    leaving?.takeOffStage(false);
    previous?.release('its owner replaced it');
    this.admit();
    if (this.running) this.dependant?.finishEntering();
  }

  private get dependant(): Node | undefined {
    return this.held?.parent ? undefined : this.held;
  }

  private admit(): void {
    if (this.running && !this.dependant?.running) this.dependant?.enter();
  }

  override enter(): void {
    super.enter();
    this.admit();
  }

  override finishEntering(): void {
    super.finishEntering();
    this.dependant?.finishEntering();
  }

  override exit(): void {
    super.exit();
    this.dependant?.takeOffStage(false);
  }

  override cleanup(): void {
    super.cleanup();
    if (!this.dependant?.running) this.once(() => this.dependant?.cleanup());
  }

  /** Draws it as a child would be drawn. */
  protected drawWard(renderer: Renderer, world: Affine): void {
    this.once(() => this.held && renderer.drawNode(this.held, world));
  }

  /** The ward may have become an ancestor since it was set. */
  private once(work: () => void): void {
    if (this.insideWard) return;
    this.insideWard = true;
    try {
      work();
    } finally {
      this.insideWard = false;
    }
  }

  protected override dispose(): void {
    this.held = swapRef(this.held, undefined);
    super.dispose();
  }
}
