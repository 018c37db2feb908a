import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { SaveStore } from '../../core/assets/save-store.ts';
import { listFiles, readBytes, writeAtomically } from './disk.ts';

/** The 1 is the format: each save is a plain file at its own path. */
const SAVES = 'saves-1';

/** Saves in a data folder. */
export class FolderSaveStore implements SaveStore {
  private readonly root: string;

  constructor(private readonly dataFolder: string) {
    this.root = join(dataFolder, SAVES);
  }

  paths(): Iterable<string> {
    return listFiles(this.root);
  }

  has(path: string): boolean {
    try {
      return statSync(join(this.root, path)).isFile();
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
      throw error;
    }
  }

  read(path: string): Uint8Array | undefined {
    return this.has(path) ? readBytes(join(this.root, path)) : undefined;
  }

  write(path: string, bytes: Uint8Array): void {
    writeAtomically(join(this.root, path), bytes, this.dataFolder);
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { force: true });
  }
}
