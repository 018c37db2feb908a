import { ActionManager } from '../../core/actions/manager.ts';
import type { Engine } from '../../core/engine.ts';
import type { Node } from '../../core/scene/node.ts';

/**
 * In Cocos a running action owns its node, and scripts count on that for a node that they will add later. Here only a
 * node with no parent is owned so, because the children of a destroyed node would otherwise leak.
 */
class Unparented {
  private readonly nodes = new Set<Node>();

  constructor(engine: Engine) {
    const manager = engine.service(ActionManager);
    engine.events.on('frame', () => {
      for (const node of this.nodes) if (node.parent || manager.actionsOf(node).length === 0) this.drop(node);
    });
  }

  keep(node: Node): void {
    if (!this.nodes.has(node)) this.nodes.add(node.retain());
  }

  dispose(): void {
    for (const node of this.nodes) this.drop(node);
  }

  private drop(node: Node): void {
    this.nodes.delete(node);
    node.release('it had no parent, and no actions left');
  }
}

/** Keeps a node alive until a frame ends with it under a parent, or with no actions. */
export function keepWhileActing(node: Node): void {
  const { engine } = node;
  if (engine.service(ActionManager).actionsOf(node).length > 0) engine.service(Unparented).keep(node);
}
