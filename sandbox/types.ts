import type { LimitName, Limits } from './limits.ts';

/**
 * What a chunk hands to the host: a copy. A table with the keys 1 to n becomes an array, one with only string keys (or
 * none) an object, and any other a Map. nil is `undefined`, and a function is a `Callback`.
 */
export type Data =
  | undefined
  | boolean
  | number
  | string
  | Callback
  | HostObject
  | Data[]
  | { [key: string]: Data }
  | Map<boolean | number | string, Data>;

/**
 * A function that a chunk may call. Its arguments are `Data` of the chunk's choosing, so check them. What it throws
 * reaches the chunk as an error with the same message.
 */
export type HostFunction = (...args: Data[]) => unknown;

/** Several results from a host function, which otherwise returns one. */
export class Results {
  constructor(readonly values: readonly unknown[]) {}
}

/** An object of which a chunk sees only some methods. It stands for `target` in both directions. */
export class HostObject {
  constructor(
    readonly target: unknown,
    readonly methods: ReadonlyMap<string, HostFunction>,
  ) {}
}

/** One of a chunk's functions. Each call is a metered entry, until the chunk closes. */
export class Callback {
  constructor(
    readonly call: (...args: unknown[]) => Outcome,
    /**
     * Gives up one of the times that the chunk handed this function over. After the last, the handle is dead, and the
     * function no longer counts toward the chunk's memory.
     */
    readonly release: () => void,
  ) {}
}

interface FailureDetails {
  /** Begins with the chunk's name and the line, unless the chunk raised an error without them. */
  readonly message: string;
  readonly chunk: string;
  readonly line: number | undefined;
}

/** `closed` answers a call that came after `close`; it is no fault of the chunk's. */
export type Failure = FailureDetails &
  ({ readonly kind: 'syntax' | 'runtime' | 'closed' } | { readonly kind: 'limit'; readonly limit: LimitName });

export type Outcome<T = Data> =
  { readonly ok: true; readonly values: T[] } | { readonly ok: false; readonly failure: Failure };

export interface ChunkOptions {
  /** What messages call the chunk. Default: `chunk`. */
  readonly name?: string;
  /**
   * Globals that the chunk may read, beside the safe libraries. Here and in every argument and result, the host may give
   * `Data`, `null` for nil, a `Uint8Array` for a string of bytes, or a `HostFunction`.
   */
  readonly globals?: Readonly<Record<string, unknown>>;
  readonly limits?: Partial<Limits>;
  /** Receives each line that the chunk prints, as a host call. Default: they are dropped. */
  readonly print?: (line: string) => void;
  /** Seeds the chunk's `math.random`. Default: a random seed. */
  readonly seed?: number;
  /** Called once, when the chunk has failed and none of it is running. It may be called before `openChunk` returns. */
  readonly onFailure?: (failure: Failure) => void;
}

/** A chunk whose top level has run. Any failure closes it. */
export interface Chunk<In = unknown, Out = Data> {
  readonly name: string;
  readonly closed: boolean;
  /** Why it closed, if it failed. */
  readonly failure: Failure | undefined;
  /** Calls a global function that the chunk defined. After a failure, gives that failure again. */
  call(name: string, ...args: In[]): Outcome<Out>;
  /** Kills its callbacks and frees its state. An entry that is running may finish, but cannot call the host again. */
  close(): void;
}
