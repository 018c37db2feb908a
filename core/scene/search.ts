import type { Director } from './director.ts';
import { Scene } from './layer.ts';
import type { Node } from './node.ts';

/** The scene at the root of a node's tree. A scene is not in itself. */
export function sceneOf({ parent }: Node): Scene | undefined {
  if (parent?.parent) return sceneOf(parent);
  return parent instanceof Scene ? parent : undefined;
}

function descendants(root: Node): Node[] {
  return root.children.flatMap((child) => [child, ...descendants(child)]);
}

/**
 * The nodes that a path finds, as in Cocos's `enumerateChildren`. Each step is a regular expression for a name. With
 * `//` in front, the path may start at any depth.
 */
export function findByPath(root: Node, path: string): Node[] {
  const fromParent = path.endsWith('/..');
  const steps = path
    .replace(/^\/\/|\/\.\.$/g, '')
    .replaceAll('[:alnum:]', 'A-Za-z0-9')
    .split('/');
  const patterns = (fromParent ? ['.+', ...steps] : steps).map((step) => new RegExp(`^(?:${step})$`));
  const starts = path.startsWith('//') ? [root, ...descendants(root)] : [root];
  return patterns.reduce(
    (found, pattern) => found.flatMap((each) => each.children.filter((child) => pattern.test(child.name))),
    starts,
  );
}

/** The first child with a name, or else the first such descendant of a child. */
export function findByName(root: Node, name: string): Node | undefined {
  let found = root.findChild((child) => child.name === name);
  for (const child of root.children) found ??= findByName(child, name);
  return found;
}

/** How many nodes are on stage, not counting the pieces of widgets. */
export function countRunning({ runningScene, overlay }: Director): number {
  return [runningScene, overlay].reduce((count, root) => (root ? count + 1 + descendants(root).length : count), 0);
}
