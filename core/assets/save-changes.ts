import type { FileChange, SaveStore } from './save-store.ts';

/** Makes all the changes in order, or if one fails, undoes the others and throws its cause. */
export function writeAll(saves: SaveStore, changes: ReadonlyMap<string, FileChange>): void {
  const put = (path: string, bytes: Uint8Array | undefined): void => {
    if (bytes) saves.write(path, bytes);
    else if (saves.has(path)) saves.remove(path);
  };
  const done: [string, Uint8Array | undefined][] = [];
  try {
    for (const [path, change] of changes) {
      const old = saves.read(path);
      put(path, change && 'copyOf' in change ? saves.read(change.copyOf) : change);
      done.push([path, old]);
    }
  } catch (error) {
    for (const [path, old] of done.reverse()) put(path, old);
    throw error;
  }
}
