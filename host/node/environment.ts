import { fileURLToPath } from 'node:url';
import { MemoryProject } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import type { Environment } from '../options.ts';
import { openSite } from '../project/site.ts';
import { FolderProject } from './folder-project.ts';
import { FolderSaveStore } from './folder-saves.ts';
import { FolderUpdateStore } from './folder-updates.ts';
import { NodeHeap } from './heap.ts';
import { nodeTransport } from './transport.ts';

export const nodeEnvironment: Environment = {
  async openProject(source) {
    if (typeof source !== 'string' && !(source instanceof URL)) return new MemoryProject(source);
    const address = String(source);
    if (/^https?:\/\//i.test(address)) return openSite(address);
    return new FolderProject(address.startsWith('file:') ? fileURLToPath(address) : address);
  },
  openSaves: ({ data }) => (data ? new FolderSaveStore(data) : new MemorySaveStore()),
  openUpdates: async ({ data }) => (data ? new FolderUpdateStore(data) : undefined),
  openTransport: nodeTransport,
  openHeap: () => new NodeHeap(),
  stdout: (bytes) => process.stdout.write(bytes),
};
