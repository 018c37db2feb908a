import { ExtensionManager } from '../../host/extensions/manager.ts';
import { compile } from '../../host/lua/modules.ts';
import { describeError } from '../../host/lua/reporter.ts';
import type { Observer } from '../../host/observer.ts';
import type { ManifestProject } from '../../host/project/manifest-project.ts';
import { changedPaths } from '../../host/project/manifest.ts';
import { openBrowserSite } from '../../host/browser/open-site.ts';
import { reloadProject } from '../../host/reload/reload.ts';
import type { ReloadReport } from '../../host/reload/report.ts';
import type { Runtime } from '../../host/runtime.ts';
import type { ErrorOverlay } from './error-overlay.ts';

/** What the `dev` server sends with each edit. */
export interface PageState {
  /** Changes with the page, the files that it names, and the bindings. */
  readonly version: string;
  /** Why the newest of those cannot be used. */
  readonly error?: string;
}

function onEdit(listener: (state: PageState) => void): void {
  new EventSource('edits').onmessage = ({ data }) => listener(JSON.parse(data as string) as PageState);
}

/** For a page whose game could not start, as when its bindings throw. */
export function reloadWhenMended(version: string | undefined): void {
  onEdit((state) => state.version !== version && location.reload());
}

const REFUSED = 'not reloaded; the old code is still running';

function log(paths: readonly string[], { changed, added, removed, kept, pending }: ReloadReport): void {
  const lists = Object.entries({ changed, added, removed, kept }).filter(([, items]) => items.length > 0);
  console.info(
    [`Reloaded ${paths.join(', ')}`, ...lists.map(([kind, items]) => `${kind}: ${items.join('; ')}`)].join('\n  '),
  );
  if (pending.length > 0) console.warn(`These calls change only when the page is loaded again: ${pending.join('; ')}`);
}

/**
 * Reloads the game after each edit that the `dev` server reports.
 * @param version That of this page.
 */
export function reloadOnEdits(
  runtime: Runtime,
  first: ManifestProject,
  overlay: ErrorOverlay,
  observer: Observer,
  version: string | undefined,
): void {
  // A game that failed to start has no state worth keeping, and nothing that would run the fixed code.
  const failedToStart = runtime.errorCount > 0;
  let [running, seen] = [first, first];
  let pageError: string | undefined;
  let queue = Promise.resolve();

  async function reloadChanges(state: PageState): Promise<void> {
    if (pageError !== undefined && state.error === undefined) overlay.hide();
    pageError = state.error;
    if (pageError !== undefined) return overlay.show(REFUSED, pageError);
    if (state.version !== version) return location.reload();
    const next = await openBrowserSite('./', { earlier: running });
    if (changedPaths(seen.manifest, next.manifest).length === 0) return;
    seen = next;
    if (failedToStart || runtime.ended) return location.reload();
    const changed = changedPaths(running.manifest, next.manifest);
    for (const path of changed.filter((each) => each.endsWith('.lua'))) {
      const source = next.read(path);
      try {
        if (source) compile(runtime.lua, { path, source });
      } catch (error) {
        observer.reloaded(changed, { ok: false, message: describeError(error), restart: false });
        throw error;
      }
    }
    if (await runtime.engine.service(ExtensionManager).addFor(next, changed)) return location.reload();
    const result = reloadProject(runtime.lua, next, changed, false);
    if (!result.ok) return result.restart ? location.reload() : overlay.show(REFUSED, result.message);
    running = next;
    overlay.hide();
    log(changed, result.report);
  }

  onEdit((state) => {
    queue = queue
      .then(() => reloadChanges(state))
      .catch((error: unknown) => overlay.show(REFUSED, describeError(error)));
  });
}
