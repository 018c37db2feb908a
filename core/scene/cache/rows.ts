/** The layout of a node's row in each of the `RenderCache`'s arrays. */

/** Rows that no node has. They stand, in a list of children, for a gap and for a child that is yet to be linked. */
export const GAP = 0;
export const UNLINKED = 1;

// In `states`.
export const FLAGS = 0;
export const PARENT = 1;
/** The batcher's cursor before and after the subtree was last drawn. */
export const START = 2;
export const END = 3;
export const STATE_WORDS = 4;

/** As `START`: the subtree drew nothing, or it drew something that must be drawn anew. */
export const NOTHING = -1;
export const VOLATILE = -2;

// In `shapes` and `colors`: from the position to the quad's lower left corner, and from there across and up, each as an
// x and a y in the parent's space; then these.
export const TINT = 6;
export const BLEND = 7;
export const QUAD_WORDS = 8;

/** In `matrices`: the a, b, c, d, tx and ty of the transform that it would have at the origin. */
export const MATRIX_WORDS = 6;

// In `geometry`.
/** Left, bottom, right and top of its quad. For a group, those within which its contents were last culled. */
export const EDGES = 0;
/** Left, bottom, right and top of the subtree, in the node's own space. */
export const BOUNDS = 5;
/** The index of its first child that is in front of it. */
export const FRONT = 4;
export const GEOMETRY_WORDS = 9;

// The flags begin with those of `Dirty`. As plain numbers, they are inlined into the loops that test them.
/** Its position, its matrix or its tint has changed, and the row has taken that in. */
export const DISPLACED = 1;
export const TURNED = 2;
export const TINTED = 4;
/** `Appearance`, `Structure` or `Layout`, for which the row must read its node. */
export const OUTDATED = 8 | 16 | 32;
/** Something in the subtree has changed since it was last drawn. */
export const SUBTREE_CHANGED = 1 << 6;
/** Its bounds, its shape or the order of its children is out of date. */
export const UNMEASURED = 1 << 7;
export const UNSHAPED = 1 << 8;
export const UNSORTED = 1 << 9;
/** Its subtree may draw anywhere. */
export const UNBOUNDED = 1 << 10;
/** The ranges of its children are those of the last picture. */
export const DRAWN = 1 << 11;
/** Its subtree drew nothing when it was last visited, so it may be out of view. */
export const EMPTY = 1 << 12;

// These describe the node.
export const HIDDEN = 1 << 13;
export const HAS_CHILDREN = 1 << 14;
export const GROUP = 1 << 15;
/** What it draws itself is one quad, which the row holds; or else takes a call of its `draw`. */
export const QUAD = 1 << 16;
export const PAINTS = 1 << 17;
/** It must be asked for its transform and for the order of its children. */
export const CUSTOM = 1 << 18;
/** It may change without saying so, and is visited in every frame. */
export const LIVE = 1 << 19;
export const DESCRIPTION = HIDDEN | HAS_CHILDREN | GROUP | QUAD | PAINTS | CUSTOM | LIVE;

export const MOVED = DISPLACED | TURNED;
export const CHANGED = MOVED | TINTED | SUBTREE_CHANGED;
