import { joinBytes } from './bytes.ts';

/** A file's new bytes, the path of a stored file that has them, or `undefined` to remove it. */
export type FileChange = Uint8Array | { readonly copyOf: string } | undefined;

/** Text by key. */
export interface ValueStore {
  get(key: string): string | undefined;
  /** `undefined` deletes the key. */
  set(key: string, value: string | undefined): void;
  /** Whether `UserDefault.json` was given bytes that hold no values, and so is a plain file. */
  isDamaged(): boolean;
}

/**
 * The files that a game writes, by normalised path. A write is atomic, and throws when it fails. The optional members
 * are those of a store whose writes reach the disk later.
 */
export interface SaveStore {
  paths(): Iterable<string>;
  has(path: string): boolean;
  size(path: string): number | undefined;
  read(path: string): Uint8Array | undefined;
  write(path: string, bytes: Uint8Array): void;
  /** Adds to the end of a file, which is made if there is none. The cost does not depend on the file's size. */
  append(path: string, bytes: Uint8Array): void;
  remove(path: string): void;

  /** As `read`, without blocking. */
  load?(path: string): Promise<Uint8Array | undefined>;
  /** Makes all the changes at once, and resolves when they are on disk. If it rejects, all have been undone. */
  commit?(changes: ReadonlyMap<string, FileChange>): Promise<void>;
  /** `UserDefault`'s values, each stored apart. `UserDefault.json` is then a view of them. */
  readonly values?: ValueStore;
  /** Told of a change that was accepted, could not be stored, and has been undone. */
  onFailure?: (failure: SaveFailure) => void;
  /** Stores what is left, and lets go of the storage. */
  close?(): void;
}

/** It has the `path` of a file in the saves, or the `key` of a value. */
export interface SaveFailure {
  readonly path?: string;
  readonly key?: string;
  readonly reason: string;
}

/** Saves that last as long as the runtime. */
export class MemorySaveStore implements SaveStore {
  /** Appended parts are joined when the file is read. */
  private readonly files = new Map<string, { parts: Uint8Array[]; size: number }>();

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  size(path: string): number | undefined {
    return this.files.get(path)?.size;
  }

  read(path: string): Uint8Array | undefined {
    const file = this.files.get(path);
    if (file && file.parts.length > 1) file.parts = [joinBytes(file.parts)];
    return file?.parts[0];
  }

  write(path: string, bytes: Uint8Array): void {
    this.files.set(path, { parts: [bytes.slice()], size: bytes.length });
  }

  append(path: string, bytes: Uint8Array): void {
    const file = this.files.get(path);
    if (!file) return this.write(path, bytes);
    file.parts.push(bytes.slice());
    file.size += bytes.length;
  }

  remove(path: string): void {
    this.files.delete(path);
  }
}
