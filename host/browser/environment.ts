import { MemoryProject } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import type { Environment, RuntimeOptions } from '../options.ts';
import { openSite, siteUrl } from '../project/site.ts';
import { browserTransport } from './transport.ts';

const isAddress = (project: RuntimeOptions['project']): project is string | URL =>
  typeof project === 'string' || project instanceof URL;

/** The name under which a game's data is stored, or `null` when it is kept in memory. */
function dataName({ data, project }: RuntimeOptions): string | null {
  if (data !== undefined) return data;
  return isAddress(project) ? siteUrl(project).pathname : location.pathname.replace(/index\.html$/, '');
}

export const browserEnvironment: Environment = {
  openProject: async (source) => (isAddress(source) ? openSite(source) : new MemoryProject(source)),
  openTransport: browserTransport,
  async openUpdates(options) {
    const name = dataName(options);
    return name === null ? undefined : (await import('./updates.ts')).BrowserUpdateStore.open(name);
  },
  restart: () => location.reload(),
  async openSaves(options, warn) {
    const name = dataName(options);
    return name === null ? new MemorySaveStore() : (await import('./saves/index.ts')).openBrowserSaves(name, warn);
  },
};
