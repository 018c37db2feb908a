import { Node } from '../node.ts';
import { Sprite } from '../sprite.ts';

/** A node with this many children caches their drawing. For fewer, a cache saves less than it costs. */
export const MIN_CACHED_CHILDREN = 32;

const isOneQuad = (sprite: Sprite): boolean => sprite.frame?.triangles === undefined && sprite.stretch === undefined;

/** Whether a cache can hold all that decides how the node itself is drawn. A subclass may draw in any way. */
export function isCacheable(node: Node): boolean {
  const type: unknown = node.constructor;
  return (
    (type === Sprite ? isOneQuad(node as Sprite) : type === Node) &&
    node.globalZ === 0 &&
    node.programState === undefined &&
    node.hasPlainTransform &&
    !node.isGroup
  );
}
