/** In seconds. */
export const DEFAULT_START_TIMEOUT = 2;

export interface UpdateOptions {
  /** Where the folder that `moonstage release` writes is served. */
  readonly url: string | URL;
  /** The text of `public.pem`. */
  readonly publicKey: string;
  /** Whether a newer release is installed before `main.lua` runs, which is the default. */
  readonly atStart?: boolean;
  /** How many seconds may pass without any data from the server. The default is 10. */
  readonly timeout?: number;
  /** The same for a returning player's start, after which the update goes on behind the game. The default is 2. */
  readonly startTimeout?: number;
  /** The channel to follow in this start, in place of the one that the player has chosen. */
  readonly channel?: string;
  /** Reports the progress of the download before `main.lua`, in bytes. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Restarts the game. By default a browser loads the page again, and Node cannot restart. */
  readonly restart?: () => void;
}
