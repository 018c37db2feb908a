import type { BootMarker } from './boot-marker.ts';

/** The platform's storage under a `ReleaseStore`: blobs by their SHA-256, and the install's state as text. */
export interface UpdateStore {
  /** Whether what is written outlasts the runtime. */
  readonly durable: boolean;
  /** Without one, a release that hangs is not noticed. */
  readonly bootMarker?: BootMarker;
  hashes(): Promise<Set<string>>;
  readBlob(hash: string): Promise<Uint8Array | undefined>;
  /** The write is atomic. */
  writeBlob(hash: string, bytes: Uint8Array): Promise<void>;
  readState(): Promise<string | undefined>;
  /**
   * Replaces the state in one atomic write and removes the `garbage` blobs, unless the state is no longer `expected`
   * because another tab has written. Returns whether it did.
   */
  commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean>;
  close(): void;
}

export class MemoryUpdateStore implements UpdateStore {
  readonly durable = false;
  private readonly blobs = new Map<string, Uint8Array>();
  private state: string | undefined = undefined;

  async hashes(): Promise<Set<string>> {
    return new Set(this.blobs.keys());
  }

  async readBlob(hash: string): Promise<Uint8Array | undefined> {
    return this.blobs.get(hash);
  }

  async writeBlob(hash: string, bytes: Uint8Array): Promise<void> {
    this.blobs.set(hash, bytes);
  }

  async readState(): Promise<string | undefined> {
    return this.state;
  }

  async commit(expected: string | undefined, state: string, garbage: readonly string[]): Promise<boolean> {
    if (this.state !== expected) return false;
    this.state = state;
    for (const hash of garbage) this.blobs.delete(hash);
    return true;
  }

  close(): void {}
}
