import type { Node } from './node.ts';

/** Children behind the parent, parts behind it, then parts in front, and children in front. */
function band(z: number, isPart: boolean): number {
  return z < 0 ? (isPart ? 1 : 0) : isPart ? 2 : 3;
}

/** As `compareSiblings`, but 0 for those that only their arrival tells apart. */
export function compareLevels(
  { localZ: az, isProtected: aIsPart }: Node,
  { localZ: bz, isProtected: bIsPart }: Node,
): number {
  return (aIsPart === bIsPart ? 0 : band(az, aIsPart) - band(bz, bIsPart)) || az - bz;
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
