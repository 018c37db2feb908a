import type { Affine } from '../math/affine.ts';
import type { Renderer } from '../render/renderer.ts';
import { Node } from '../scene/node.ts';
import { Painter } from './painter.ts';

/** A node that calls back when it is its turn to be drawn. The callback draws with the `Painter`. */
export class CustomDrawNode extends Node {
  onDraw: ((world: Affine) => void) | undefined = undefined;
  private drawing = false;

  override draw(_renderer: Renderer, world: Affine): void {
    // The callback may draw a tree that this node is in.
    if (!this.onDraw || this.drawing) return;
    // It may also remove a branch that the renderer is walking, which must then live until the walk is over.
    this.engine.pool.hold(this);
    for (let above = this.parent; above; above = above.parent) this.engine.pool.hold(above);
    this.drawing = true;
    try {
      this.engine.service(Painter).handle(() => this.onDraw?.(world));
    } finally {
      this.drawing = false;
    }
  }
}
