import { type Point, rectContains } from '../math/geometry.ts';
import { Node } from '../scene/node.ts';

/** Draws its children from the top of the screen down, so that the lower stands in front. It sets their local Z. */
export class DepthLayer extends Node {
  override sortChildren(): void {
    for (const child of this.allChildren) child.localZ = Math.round(-child.y) || 0;
    super.sortChildren();
  }

  /** The visible children whose boxes hold a point, front first, and then those that miss it by at most `slop`. */
  hitTest(point: Point, slop = 0): Node[] {
    const candidates = this.drawList.filter((child) => child.visible && child.width > 0 && child.height > 0).reverse();
    const within = (margin: number): Node[] =>
      candidates.filter(({ boundingBox: { x, y, width, height } }) =>
        rectContains({ x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }, point),
      );
    return [...new Set([...within(0), ...within(slop)])];
  }
}
