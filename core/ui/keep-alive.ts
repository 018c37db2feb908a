import type { Node } from '../scene/node.ts';

/** Lets an owned node live to the end of the frame, for work that goes on after a callback that might remove it. */
export function keepAlive<T extends Node>(node: T): T {
  return node.referenceCount > 0 ? node.engine.pool.hold(node) : node;
}
