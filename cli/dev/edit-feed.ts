import type { ServerResponse } from 'node:http';
import { dirname, relative, sep } from 'node:path';
import { type ChokidarOptions, type FSWatcher, watch } from 'chokidar';
import { SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { messageOf } from '../../core/errors.ts';
import { includedPaths, readFolderSettings } from '../../host/node/folder-project.ts';
import type { ServedPage } from './served-page.ts';

/** An editor's save is several writes, and a "save all" or a checkout is several files: they are reported as one edit. */
const DEBOUNCE_MS = 60;

/** Notifies the open pages, by server-sent events, when a project's files may have changed. */
export class EditFeed {
  private readonly pages = new Set<ServerResponse>();
  private watcher: FSWatcher | undefined = undefined;
  /** The project's folders and files, each with a slash at its end. */
  private included: readonly string[] = [];
  /** The folders of the bindings' and the page's files, which may lie anywhere. */
  private readonly inputFolders = new Map<string, FSWatcher>();
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(
    private readonly folder: string,
    private readonly page: ServedPage,
  ) {}

  /** A new page is notified at once, since it may have missed an edit while it was starting. */
  add(response: ServerResponse): void {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    response.write('retry: 500\n\n');
    response.on('close', () => this.pages.delete(response));
    this.pages.add(response);
    this.followSettings();
    this.notifySoon();
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.isClosed = true;
    await Promise.all([this.watcher, ...this.inputFolders.values()].map(async (watcher) => watcher?.close()));
  }

  /** Watches what the settings include. While they are wrong, it watches what they last included. */
  private followSettings(): void {
    let included = this.included.length > 0 ? this.included : [`${SETTINGS_FILE}/`];
    try {
      included = includedPaths(readFolderSettings(this.folder)).map((path) => `${path}/`);
    } catch {
      // The pages are told what is wrong.
    }
    if (String(included) === String(this.included)) return;
    this.included = included;
    void this.watcher?.close();
    this.watcher = this.watch();
  }

  private watch(): FSWatcher {
    const ignored = (file: string): boolean => {
      const steps = relative(this.folder, file).split(sep).filter(Boolean);
      const path = steps.map((step) => `${step.normalize('NFC')}/`).join('');
      const isRelated = this.included.some((each) => each.startsWith(path) || path.startsWith(each));
      return !isRelated || steps.some((step) => step.startsWith('.'));
    };
    return this.watchFolder(this.folder, { ignored });
  }

  private watchFolder(folder: string, options: ChokidarOptions): FSWatcher {
    const awaitWriteFinish = { stabilityThreshold: 40, pollInterval: 20 };
    return watch(folder, { ...options, ignoreInitial: true, awaitWriteFinish })
      .on('all', () => {
        this.followSettings();
        this.notifySoon();
      })
      .on('ready', () => this.notifySoon())
      .on('error', (error) => console.warn(`warning: some edits may be missed: ${messageOf(error)}`));
  }

  private notifySoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.notify(), DEBOUNCE_MS);
  }

  private async notify(): Promise<void> {
    const state = await this.page.refresh();
    if (this.isClosed) return;
    for (const folder of this.page.inputs.map(dirname)) {
      if (!this.inputFolders.has(folder)) this.inputFolders.set(folder, this.watchFolder(folder, { depth: 0 }));
    }
    for (const page of this.pages) page.write(`data: ${JSON.stringify(state)}\n\n`);
  }
}
