import type { ServerResponse } from 'node:http';
import { relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { messageOf } from '../../core/errors.ts';

/** An editor's save is several writes, and a "save all" or a checkout is several files: they are reported as one edit. */
const DEBOUNCE_MS = 60;
const WATCHED = ['src', 'res', 'config.json'];

/** Notifies the open pages, by server-sent events, when a project's files may have changed. */
export class EditFeed {
  private readonly pages = new Set<ServerResponse>();
  private watcher: FSWatcher | undefined = undefined;
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(private readonly folder: string) {}

  /** A new page is notified at once, since it may have missed an edit while it was starting. */
  add(response: ServerResponse): void {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    response.write('retry: 500\n\n');
    response.on('close', () => this.pages.delete(response));
    this.pages.add(response);
    this.watcher ??= this.watch();
    this.notifySoon();
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.watcher?.close();
  }

  private watch(): FSWatcher {
    const ignored = (path: string): boolean => {
      const steps = relative(this.folder, path).split(sep).filter(Boolean);
      return steps.length > 0 && (!WATCHED.includes(steps[0]) || steps.some((step) => step.startsWith('.')));
    };
    return watch(this.folder, {
      ignored,
      ignoreInitial: true,
      awaitWriteFinish: { stabilityThreshold: 40, pollInterval: 20 },
    })
      .on('all', () => this.notifySoon())
      .on('ready', () => this.notifySoon())
      .on('error', (error) => console.warn(`warning: some edits may be missed: ${messageOf(error)}`));
  }

  private notifySoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.pages.forEach((page) => page.write('data: edit\n\n')), DEBOUNCE_MS);
  }
}
