import { Affine } from '../math/affine.ts';
import type { Node } from '../scene/node.ts';

export interface DrawCommand {
  readonly node: Node;
  readonly world: Affine;
  /** Whether it draws the node's whole group, or the node alone. */
  readonly asGroup: boolean;
}

/** Draws put off until they can be ordered by global Z. Equals keep the order of the tree. */
export class CommandQueue {
  private readonly commands: DrawCommand[] = [];

  push(node: Node, world: Affine, asGroup: boolean): void {
    this.commands.push({ node, world: new Affine().copy(world), asGroup });
  }

  sorted(): readonly DrawCommand[] {
    return this.commands.sort((a, b) => a.node.globalZ - b.node.globalZ);
  }
}
