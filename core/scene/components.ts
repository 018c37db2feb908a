import { Ref } from '../ref.ts';
import type { Attachment, Node } from './node.ts';

/** Data or behaviour that a node owns under a name. */
export class Component extends Ref implements Attachment {
  name = '';
  owner: Node | undefined = undefined;
  private _enabled = true;

  get enabled(): boolean {
    return this._enabled;
  }
  set enabled(enabled: boolean) {
    this._enabled = enabled;
    this.enabledChanged?.();
  }

  /** Called once a node owns it, and once that node no longer does. */
  joined?(owner: Node): void;
  protected left?(): void;
  protected enabledChanged?(): void;

  nodeDied(): void {
    this.leave('its node was destroyed');
  }

  /** Only `Components` and the node's death end the ownership. */
  leave(cause: string): void {
    this.owner?.detach(this);
    this.owner = undefined;
    this.left?.();
    this.release(cause);
  }
}

/** The components of one engine's nodes. */
export class Components {
  of(node: Node): readonly Component[] {
    const components = node.componentList;
    if (typeof components !== 'function') return components ?? [];
    node.componentList = undefined;
    if (!node.dead) components();
    return this.of(node);
  }

  /** Has `add` called when the node's components are first needed, for those that only hold data. */
  defer(node: Node, add: () => void): void {
    if (this.of(node).length > 0) add();
    else node.componentList = add;
  }

  named(node: Node, name: string): Component | undefined {
    return this.of(node).find((component) => component.name === name);
  }

  /** Tells whether it was added: a node has one component of a name, and a component has one node. */
  add(node: Node, component: Component): boolean {
    if (component.owner || this.named(node, component.name)) return false;
    node.componentList = [...this.of(node), component.retain()];
    component.owner = node;
    node.attach(component);
    component.joined?.(node);
    return true;
  }

  /** Tells whether the node had it. */
  remove(node: Node, which: Component | string): boolean {
    const component = typeof which === 'string' ? this.named(node, which) : which;
    if (!component || !this.of(node).includes(component)) return false;
    node.componentList = this.of(node).filter((other) => other !== component);
    component.leave('it was removed from its node');
    return true;
  }
}
