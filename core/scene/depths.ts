import type { Node } from './node.ts';

/** The z of nodes' positions. There is no depth buffer: a tile map sorts what it draws by these. */
export class Depths {
  /** Whether the game has turned Cocos's depth test on. */
  isTested = false;
  private readonly byNode = new WeakMap<Node, number>();

  /** From its parent, towards the eye. */
  get(node: Node): number {
    return this.byNode.get(node) ?? 0;
  }

  set(node: Node, z: number): void {
    this.byNode.set(node, z);
  }
}
