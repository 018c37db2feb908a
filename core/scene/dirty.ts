/** What has changed in a node, for `invalidate`. The values combine as bits. */
export const Dirty = {
  /** Its position. A cache that stores the position is not told: it finds the position's `VERSION` set to 0. */
  Position: 1,
  /** Its size, anchor, scale, rotation or skew. */
  Transform: 2,
  /** What it draws: its image, colour, text or blend, or whether it is visible. */
  Appearance: 4,
  /** Its `childIndex`. */
  Index: 8,
  /** Its children, their order, or how it is drawn: its shader, its global Z, or whether it is a group. */
  Structure: 16,
  /** Its `updateLayout` must run before it is next drawn or measured. */
  Layout: 32,
} as const;
