import type { ServerResponse } from 'node:http';
import { relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { messageOf } from '../../core/errors.ts';
import { includedPaths, readFolderSettings } from '../../host/node/folder-project.ts';

/** An editor's save is several writes, and a "save all" or a checkout is several files: they are reported as one edit. */
const DEBOUNCE_MS = 60;

/** Notifies the open pages, by server-sent events, when a project's files may have changed. */
export class EditFeed {
  private readonly pages = new Set<ServerResponse>();
  private watcher: FSWatcher | undefined = undefined;
  /** The project's folders and files, each with a slash at its end. */
  private included: readonly string[] = [];
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(private readonly folder: string) {}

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
    await this.watcher?.close();
  }

  /** Watches what the settings include. While they are wrong, it watches what they last included. */
  private followSettings(): void {
    let included = this.included.length > 0 ? this.included : [`${SETTINGS_FILE}/`];
    try {
      included = includedPaths(readFolderSettings(this.folder)).map((path) => `${path}/`);
    } catch (error) {
      console.warn(`warning: ${messageOf(error)}`);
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
    return watch(this.folder, {
      ignored,
      ignoreInitial: true,
      awaitWriteFinish: { stabilityThreshold: 40, pollInterval: 20 },
    })
      .on('all', () => {
        this.followSettings();
        this.notifySoon();
      })
      .on('ready', () => this.notifySoon())
      .on('error', (error) => console.warn(`warning: some edits may be missed: ${messageOf(error)}`));
  }

  private notifySoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.pages.forEach((page) => page.write('data: edit\n\n')), DEBOUNCE_MS);
  }
}
