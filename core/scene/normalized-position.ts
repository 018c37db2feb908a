import type { Point } from '../math/geometry.ts';
import type { Node } from './node.ts';

/** The positions that are given as a fraction of the parent's size, for one engine's nodes. */
export class NormalizedPositions {
  private readonly byNode = new WeakMap<Node, Point>();

  /** The fraction that was last set, even if the node has been moved since. */
  get(node: Node): Point {
    return this.byNode.get(node) ?? { x: 0, y: 0 };
  }

  /** Whenever it is drawn, the node follows its parent's size, until something else moves it. */
  set(node: Node, fraction: Point): void {
    this.byNode.set(node, fraction);
    node.positionResolver = undefined;
    let { x, y } = node;
    const resolve = (): void => {
      if (!node.engine.renderer.isDrawing) return;
      // Reading the position would call this again.
      node.positionResolver = undefined;
      if (node.x !== x || node.y !== y) return;
      if (node.parent) node.setPosition((x = fraction.x * node.parent.width), (y = fraction.y * node.parent.height));
      node.positionResolver = resolve;
    };
    node.positionResolver = resolve;
  }
}
