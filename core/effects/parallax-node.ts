import type { Point } from '../math/geometry.ts';
import { Node } from '../scene/node.ts';

/** A node whose children move across the screen at their own fractions of its movement. */
export class ParallaxNode extends Node {
  /**
   * The child is placed whenever it is drawn after this node or an ancestor has moved.
   * @param ratio At 1 it moves with this node, and at 0 it stays still.
   */
  addLayer(child: Node, localZ: number, ratio: Point, offset: Point): void {
    // A child that will be refused is left untouched. Any other must be in place before it enters.
    if (child.parent || child === this || this.isInside(child)) return this.addChild(child, localZ);
    let [lastX, lastY] = [NaN, NaN];
    const place = (): void => {
      let [x, y] = [this.x, this.y];
      for (let above = this.parent; above; above = above.parent) {
        x += above.x;
        y += above.y;
      }
      if (x === lastX && y === lastY) return;
      [lastX, lastY] = [x, y];
      child.setPosition(x * (ratio.x - 1) + offset.x, y * (ratio.y - 1) + offset.y);
    };
    place();
    child.positionResolver = () => {
      if (child.parent !== this) child.positionResolver = undefined;
      else if (this.engine.renderer.isDrawing) place();
    };
    this.addChild(child, localZ);
  }
}
