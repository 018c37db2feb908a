import { swapRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { type FiniteTimeAction, WrappingAction } from './action.ts';

/** Runs an action on another node, which it owns. */
export class TargetedAction extends WrappingAction {
  private node: Node;

  constructor(node: Node, inner: FiniteTimeAction) {
    super(inner);
    this.node = node.retain();
  }

  get forcedTarget(): Node {
    return this.node;
  }
  set forcedTarget(node: Node) {
    this.node = swapRef(this.node, node);
  }

  clone(): TargetedAction {
    return new TargetedAction(this.node, this.inner.clone());
  }

  override reverse(): TargetedAction {
    return new TargetedAction(this.node, this.inner.reverse());
  }

  protected override begin(): void {
    super.begin(this.node);
  }

  protected apply(_: Node, fraction: number): void {
    this.inner.update(fraction);
  }

  protected override dispose(): void {
    super.dispose();
    this.node.release('it had no parent when the action that held it ended');
  }
}
