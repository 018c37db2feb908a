import type { SaveStore } from '../../core/assets/save-store.ts';
import { fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

/** A store's paths and files as plain data, to carry a run's saves into a page and back. */
export type SerializedSaves = readonly (readonly [string, ByteString])[];

export function serializeSaves(store: SaveStore): SerializedSaves {
  return [...store.paths()].map((path) => [path, fromBytes(store.read(path) ?? new Uint8Array())]);
}

/** Makes the store hold these files and no others. */
export function restoreSaves(saves: SerializedSaves, store: SaveStore): SaveStore {
  const wanted = new Map(saves);
  for (const [path, content] of wanted) store.write(path, toBytes(content));
  for (const [path] of serializeSaves(store)) if (!wanted.has(path)) store.remove(path);
  return store;
}
