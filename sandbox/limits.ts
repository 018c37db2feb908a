/** An entry is one call from the host into a chunk, with all that it causes. */
export interface Limits {
  /** Bytes of source. */
  readonly source: number;
  /** Steps in one entry. A step is one simple instruction, or as much work as one. */
  readonly steps: number;
  /** Bytes that the chunk holds between entries, and bytes that one entry allocates. */
  readonly memory: number;
  /** Calls in progress, across coroutines. */
  readonly depth: number;
  /** Calls of the host's functions in one entry. */
  readonly hostCalls: number;
  /** Bytes of data that cross the membrane in one call. A value counts 16, or 1 in a global, and a string its length as well. */
  readonly data: number;
}

export type LimitName = keyof Limits;

export const DEFAULT_LIMITS: Limits = Object.freeze({
  source: 256 * 1024,
  steps: 200_000,
  memory: 8 * 1024 * 1024,
  depth: 150,
  hostCalls: 1000,
  data: 256 * 1024,
});

/** What a refusal calls each limit, and its unit. */
const WORDING: Readonly<Record<LimitName, readonly [string, string]>> = {
  source: ['source size', 'bytes'],
  steps: ['step', 'steps'],
  memory: ['memory', 'bytes'],
  depth: ['call depth', 'calls'],
  hostCalls: ['host call', 'calls'],
  data: ['data size', 'bytes'],
};

export function describeExcess(limit: LimitName, limits: Limits): string {
  const [name, unit] = WORDING[limit];
  return `${name} limit exceeded (${limits[limit]} ${unit})`;
}

/** The defaults with some replaced. A misspelt or meaningless limit throws, since it would leave a guard unset. */
export function resolveLimits(overrides: Partial<Limits> = {}): Limits {
  const limits: Record<string, number> = { ...DEFAULT_LIMITS };
  for (const [name, value] of Object.entries<unknown>(overrides)) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
      throw new TypeError(`there is no limit "${name}"; choose from ${Object.keys(DEFAULT_LIMITS).join(', ')}`);
    }
    if (value === undefined) continue;
    if (typeof value !== 'number' || !(value >= 0)) throw new TypeError(`limit "${name}" must be a number, 0 or more`);
    limits[name] = value;
  }
  return limits as unknown as Limits;
}
