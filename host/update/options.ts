export interface UpdateOptions {
  /** Where the folder that `moonstage release` writes is served. */
  readonly url: string | URL;
  /** The text of `public.pem`. */
  readonly publicKey: string;
  /** Whether a newer release is installed before `main.lua` runs, which is the default. */
  readonly atStart?: boolean;
  /** The seconds that the server may stay silent. The default is 10. */
  readonly timeout?: number;
  /** Follows the download at the start, in bytes. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Starts the game afresh. By default a browser loads the page again, and Node cannot restart. */
  readonly restart?: () => void;
}
