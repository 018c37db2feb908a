import { MemoryProject } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import { requestSync } from '../../core/platform/sync-request.ts';
import type { Environment, RuntimeOptions } from '../options.ts';
import { siteUrl } from '../project/site.ts';
import { openBrowserSite, openBrowserStore } from './open-site.ts';
import { browserTransport } from './transport.ts';

const isAddress = (project: RuntimeOptions['project']): project is string | URL =>
  typeof project === 'string' || project instanceof URL;

/** The name under which a game's data is stored, or `null` when it is kept in memory. */
function dataName({ data, project }: RuntimeOptions): string | null {
  if (data !== undefined) return data;
  return isAddress(project) ? siteUrl(project).pathname : location.pathname.replace(/index\.html$/, '');
}

export const browserEnvironment: Environment = {
  async openProject(options) {
    const { project } = options;
    return isAddress(project) ? openBrowserSite(project, { name: dataName(options) }) : new MemoryProject(project);
  },
  openFetchSync: () => requestSync,
  openTransport: browserTransport,
  openUpdates: (options) => openBrowserStore(dataName(options)),
  restart: () => location.reload(),
  async openSaves(options, warn) {
    const name = dataName(options);
    return name === null ? new MemorySaveStore() : (await import('./saves/index.ts')).openBrowserSaves(name, warn);
  },
};
