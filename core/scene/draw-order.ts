import type { Node } from './node.ts';

/** Protected children are drawn nearest to their parent, on both sides of it. */
function band(z: number, isProtected: boolean): number {
  return z < 0 ? (isProtected ? 1 : 0) : isProtected ? 2 : 3;
}

/** As `compareSiblings`, but 0 for those that only their order of arrival tells apart. */
export function compareLevels(
  { localZ: az, isProtected: aIsProtected }: Node,
  { localZ: bz, isProtected: bIsProtected }: Node,
): number {
  return (aIsProtected === bIsProtected ? 0 : band(az, aIsProtected) - band(bz, bIsProtected)) || az - bz;
}

/** Negative when `a` is drawn before its sibling `b`. */
export function compareSiblings(a: Node, b: Node): number {
  return compareLevels(a, b) || a.orderOfArrival - b.orderOfArrival;
}

export function depthOf(node: Node): number {
  let depth = 0;
  for (let above = node.parent; above; above = above.parent) depth++;
  return depth;
}

/** Negative when `a` is drawn before `b`: by global Z, then by the tree. */
export function compareDrawOrder(a: Node, b: Node): number {
  if (a.globalZ !== b.globalZ) return a.globalZ - b.globalZ;
  const deeperBy = depthOf(a) - depthOf(b);
  if (deeperBy < 0) return -compareDrawOrder(b, a);
  let [left, right] = [a, b];
  for (let steps = deeperBy; steps > 0 && left.parent; steps--) {
    if (left.parent === right) return left.localZ < 0 ? -1 : 1;
    left = left.parent;
  }
  while (left.parent && right.parent && left.parent !== right.parent) [left, right] = [left.parent, right.parent];
  return compareSiblings(left, right);
}
