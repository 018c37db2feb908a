import { Affine } from '../math/affine.ts';
import type { Node } from './node.ts';
import type { Plane } from './perspective.ts';

export interface DrawCommand {
  readonly node: Node;
  readonly world: Affine;
  readonly plane: Plane;
  /** Whether it draws the node's whole group, or the node alone. */
  readonly asGroup: boolean;
}

/** The draws on one side of global Z zero, deferred until they can be ordered. Equals keep the order of the tree. */
export class CommandQueue {
  private readonly byGlobalZ = new Map<number, DrawCommand[]>();

  /** The walk that gathers those below zero draws nothing. The one that gathers those above draws the nodes at zero. */
  constructor(readonly side: 'below' | 'above') {}

  /** Keeps a draw that is on its side, and returns whether the node is to be skipped for now. */
  defers(node: Node, world: Affine, plane: Plane, asGroup: boolean): boolean {
    const { globalZ } = node;
    const below = this.side === 'below';
    if (below ? globalZ < 0 : globalZ > 0) {
      const commands = this.byGlobalZ.get(globalZ) ?? [];
      commands.push({ node, world: new Affine().copy(world), plane, asGroup });
      this.byGlobalZ.set(globalZ, commands);
    }
    return below || globalZ !== 0;
  }

  /** Each global Z with its draws, from the lowest. */
  levels(): [number, readonly DrawCommand[]][] {
    return [...this.byGlobalZ].sort(([a], [b]) => a - b);
  }
}
