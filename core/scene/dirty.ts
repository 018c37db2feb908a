/** What has changed in a node, for `invalidate`. The values combine as bits. */
export const Dirty = {
  /** Its position. */
  Position: 1,
  /** Its size, anchor, scale, rotation or skew. */
  Transform: 2,
  /** Its displayed colour or opacity. */
  Color: 4,
  /** Anything else that it draws: its image, text, blend, shader, clip or global Z, or whether it is visible or a group. */
  Appearance: 8,
  /** Its children, or their order. */
  Structure: 16,
  /** Its `updateLayout` must run before it is next drawn or measured. */
  Layout: 32,
} as const;
