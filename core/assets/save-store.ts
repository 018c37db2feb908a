/** The files that a game writes, by normalised path. A write is atomic, and throws when it fails. */
export interface SaveStore {
  paths(): Iterable<string>;
  has(path: string): boolean;
  read(path: string): Uint8Array | undefined;
  write(path: string, bytes: Uint8Array): void;
  remove(path: string): void;
}

/** Saves that last as long as the runtime. */
export class MemorySaveStore implements SaveStore {
  private readonly files = new Map<string, Uint8Array>();

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(path);
  }

  write(path: string, bytes: Uint8Array): void {
    this.files.set(path, bytes.slice());
  }

  remove(path: string): void {
    this.files.delete(path);
  }
}
