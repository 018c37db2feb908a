import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { SaveFailure, SaveStore } from '../../core/assets/save-store.ts';
import { messageOf } from '../../core/errors.ts';
import { listFiles, readBytes, removePartialFiles, writeAtomically } from './disk.ts';

/** The 1 is the format: each save is a plain file at its own path. */
const SAVES = 'saves-1';

/** Saves in a data folder. */
export class FolderSaveStore implements SaveStore {
  onFailure: ((failure: SaveFailure) => void) | undefined = undefined;
  private readonly root: string;
  /** Empty files that are not on the disk yet. */
  private readonly opened = new Set<string>();

  constructor(private readonly dataFolder: string) {
    this.root = join(dataFolder, SAVES);
    removePartialFiles(dataFolder);
  }

  paths(): Iterable<string> {
    return new Set([...listFiles(this.root), ...this.opened]);
  }

  has(path: string): boolean {
    return this.size(path) !== undefined;
  }

  size(path: string): number | undefined {
    const stats = this.stat(path);
    return stats?.isFile() ? stats.size : this.opened.has(path) ? 0 : undefined;
  }

  read(path: string): Uint8Array | undefined {
    const size = this.size(path);
    return size === undefined ? undefined : size === 0 ? new Uint8Array() : readBytes(join(this.root, path));
  }

  write(path: string, bytes: Uint8Array): void {
    writeAtomically(join(this.root, path), bytes, this.dataFolder);
    this.opened.delete(path);
  }

  /** The system puts each write at the end, so two processes keep each other's. */
  append(path: string, bytes: Uint8Array): void {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (bytes.length === 0 && !this.stat(path)) return this.createSoon(path);
    const descriptor = openSync(file, 'a');
    const { size } = fstatSync(descriptor);
    try {
      writeFileSync(descriptor, bytes);
      if (bytes.length > 0) fsyncSync(descriptor);
    } catch (error) {
      ftruncateSync(descriptor, size);
      throw error;
    } finally {
      closeSync(descriptor);
    }
    this.opened.delete(path);
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { force: true });
    this.opened.delete(path);
  }

  /** An empty file is made once the script has returned, so that a kill during its first write leaves none. */
  private createSoon(path: string): void {
    const file = join(this.root, path);
    accessSync(dirname(file), constants.W_OK);
    this.opened.add(path);
    queueMicrotask(() => {
      try {
        if (this.opened.delete(path)) appendFileSync(file, '');
      } catch (error) {
        this.onFailure?.({ path, reason: messageOf(error) });
      }
    });
  }

  private stat(path: string): Stats | undefined {
    try {
      return statSync(join(this.root, path), { throwIfNoEntry: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
      throw error;
    }
  }
}
