/** The most that one skeleton may have of each. */
const LIMITS = {
  bones: 10_000,
  slots: 10_000,
  constraints: 1_000,
  'vertices in one attachment': 65_536,
  /** A linked mesh counts those of its parent again. */
  'mesh vertices': 2_000_000,
} as const;

export function checkCount(what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what]) throw new Error(`it has more than the limit of ${LIMITS[what]} ${what}`);
}
