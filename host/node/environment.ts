import { fileURLToPath } from 'node:url';
import { MemoryProject, type Project } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import type { Environment } from '../options.ts';
import { openSite } from '../project/site.ts';
import type { UpdateStore } from '../update/store.ts';
import { openFetchSync } from './fetch-sync.ts';
import { describeFolder } from './folder-hashes.ts';
import { FolderProject } from './folder-project.ts';
import { FolderSaveStore } from './folder-saves.ts';
import { FolderUpdateStore } from './folder-updates.ts';
import { NodeHeap } from './heap.ts';
import { nodeTransport } from './transport.ts';

function openNodeSite(address: string, openStore: () => Promise<UpdateStore | undefined>): Promise<Project> {
  const fetchSync = openFetchSync();
  return openSite(address, {
    fetchSync,
    openStored: async (base, manifest) =>
      (await import('../update/downloads/site.ts')).openStoredSite(base, manifest, { fetchSync, openStore }),
  });
}

export const nodeEnvironment: Environment = {
  async openProject(options) {
    const { project: source } = options;
    if (typeof source !== 'string' && !(source instanceof URL)) return new MemoryProject(source);
    const address = String(source);
    if (/^https?:\/\//i.test(address)) return openNodeSite(address, () => this.openUpdates(options));
    return new FolderProject(address.startsWith('file:') ? fileURLToPath(address) : address);
  },
  describeProject: (project, { data }) =>
    project instanceof FolderProject ? describeFolder(project, data) : undefined,
  openFetchSync,
  openSaves: ({ data }) => (data ? new FolderSaveStore(data) : new MemorySaveStore()),
  openUpdates: async ({ data }) => (data ? new FolderUpdateStore(data) : undefined),
  openTransport: nodeTransport,
  openHeap: () => new NodeHeap(),
  stdout: (bytes) => process.stdout.write(bytes),
};
