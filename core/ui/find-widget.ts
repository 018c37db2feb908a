import type { Node } from '../scene/node.ts';
import { Widget } from './widget.ts';

/** Searches depth first, starting with the root. Unlike Cocos, it also searches nodes that are not widgets. */
export function findNode(root: Node | undefined, matches: (node: Node) => boolean): Node | undefined {
  if (!root || matches(root)) return root;
  for (const child of root.children) {
    const found = findNode(child, matches);
    if (found) return found;
  }
  return undefined;
}

/** As `findNode`, but a widget that matches is preferred to any other node that does. */
export function findWidget(root: Node | undefined, matches: (node: Node) => boolean): Node | undefined {
  return findNode(root, (node) => node instanceof Widget && matches(node)) ?? findNode(root, matches);
}
