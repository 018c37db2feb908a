import { Components } from '../scene/components.ts';
import type { Node } from '../scene/node.ts';
import { PhysicsBody } from './body.ts';

export function getPhysicsBody(node: Node): PhysicsBody | undefined {
  const components = node.engine.service(Components).of(node);
  return components.find((each) => each instanceof PhysicsBody);
}

/** Replaces the node's body. `undefined` only removes it. */
export function setPhysicsBody(node: Node, body: PhysicsBody | undefined): void {
  const old = getPhysicsBody(node);
  if (old === body) return;
  if (body?.owner) throw new Error('this body already belongs to another node');
  const components = node.engine.service(Components);
  if (old) components.remove(node, old);
  if (body && !node.dead) components.add(node, body);
}
