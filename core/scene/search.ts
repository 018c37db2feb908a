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
