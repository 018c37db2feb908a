/** Gives a run in a page access to a folder's releases, so that `--data` works there too. */

import { fromBytes, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import { isHash } from '../../host/project/manifest.ts';
import { joinParts } from '../../host/update/download.ts';
import type { UpdateStore } from '../../host/update/store.ts';

/** An `UpdateStore` whose arguments and results are plain data, which can cross into a page. */
export interface RemoteUpdateStore extends Pick<
  UpdateStore,
  'readState' | 'commit' | 'removeBlobs' | 'keepsGroup' | 'keepGroup'
> {
  hashes(): Promise<string[]>;
  readBlob(hash: string): Promise<ByteString | undefined>;
  writeBlob(hash: string, bytes: ByteString): Promise<void>;
}

/** The game's scripts run in the page, so a hash from there must not be a path out of the store. */
function checked(hash: string): string {
  if (!isHash(hash)) throw new Error(`'${hash}' is not a hash`);
  return hash;
}

export function exposeStore(store: UpdateStore): RemoteUpdateStore {
  return {
    hashes: async () => [...(await store.hashes())],
    readBlob: (hash) => store.readBlob(checked(hash)).then((bytes) => bytes && fromBytes(bytes)),
    writeBlob: (hash, bytes) => store.writeBlob(checked(hash), toBytes(bytes)),
    removeBlobs: (hashes) => store.removeBlobs(hashes.map(checked)),
    keepsGroup: (name) => store.keepsGroup(name),
    keepGroup: (name, isKept) => store.keepGroup(name, isKept),
    readState: () => store.readState(),
    commit: (expected, state, garbage) => store.commit(expected, state, garbage.map(checked)),
  };
}

export function connectStore(remote: RemoteUpdateStore): UpdateStore {
  return {
    durable: true,
    hashes: async () => new Set(await remote.hashes()),
    readBlob: (hash) => remote.readBlob(hash).then((bytes) => (bytes === undefined ? undefined : toBytes(bytes))),
    writeBlob: (hash, bytes) => remote.writeBlob(hash, fromBytes(bytes)),
    canReadSync: () => false,
    readBlobSync: () => undefined,
    async writeBlobs(blobs) {
      for (const [hash, bytes] of blobs) await remote.writeBlob(hash, fromBytes(bytes));
    },
    writeStream: async (hash, parts) => remote.writeBlob(hash, fromBytes(await joinParts(parts))),
    removeBlobs: (hashes) => remote.removeBlobs(hashes),
    keepsGroup: (name) => remote.keepsGroup(name),
    keepGroup: (name, isKept) => remote.keepGroup(name, isKept),
    readState: () => remote.readState(),
    commit: (expected, state, garbage) => remote.commit(expected, state, garbage),
    close: () => undefined,
  };
}
