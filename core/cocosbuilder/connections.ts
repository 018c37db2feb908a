import type { Node } from '../scene/node.ts';

/** The variables and callbacks that a document names for its controller, or for its owner. Lists match by index. */
export class Connections {
  readonly outletNames: string[] = [];
  readonly outletNodes: Node[] = [];
  readonly callbackNames: string[] = [];
  readonly callbackNodes: Node[] = [];
  readonly callbackEvents: number[] = [];
  private readonly owned: Node[] = [];

  /** @param isHolder Whether a node owns this, and so must not be owned by it. */
  constructor(private readonly isHolder: (node: Node) => boolean = () => false) {}

  /** Keeps a node alive, so that a script may take it out of the tree and put it back later. */
  own(node: Node): Node {
    if (!this.isHolder(node)) this.owned.push(node.retain());
    return node;
  }

  addOutlet(name: string, node: Node): void {
    this.outletNames.push(name);
    this.outletNodes.push(this.own(node));
  }

  addCallback(name: string, node: Node, events: number): void {
    this.callbackNames.push(name);
    this.callbackNodes.push(this.own(node));
    this.callbackEvents.push(events);
  }

  dispose(): void {
    for (const node of this.owned.splice(0)) node.release('its document was destroyed');
  }
}
