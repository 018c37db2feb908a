import { ExtensionManager } from '../../host/extensions/manager.ts';
import { compile } from '../../host/lua/modules.ts';
import { describeError } from '../../host/lua/reporter.ts';
import type { Observer } from '../../host/observer.ts';
import type { ManifestProject } from '../../host/project/manifest-project.ts';
import { changedPaths } from '../../host/project/manifest.ts';
import { openBrowserSite } from '../../host/browser/open-site.ts';
import { reloadProject, runningModules } from '../../host/reload/reload.ts';
import { type ReloadReport, STILL_STALE } from '../../host/reload/report.ts';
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

function log(paths: readonly string[], { changed, added, removed, kept, needsRestart }: ReloadReport): void {
  const lists = Object.entries({ changed, added, removed, kept }).filter(([, items]) => items.length > 0);
  console.info(
    [`Reloaded ${paths.join(', ')}`, ...lists.map(([kind, items]) => `${kind}: ${items.join('; ')}`)].join('\n  '),
  );
  if (needsRestart.length > 0) console.warn(['Part of the edit needs a restart', ...needsRestart].join('\n  '));
}

/**
 * Throws the first syntax error.
 * @param all Whether to check running modules too, which a reload compiles anyway.
 */
function checkSyntax({ lua }: Runtime, project: ManifestProject, paths: readonly string[], all: boolean): void {
  const running = new Set(all ? [] : runningModules(lua).map(({ path }) => path));
  for (const path of paths.filter((each) => each.endsWith('.lua') && !running.has(each))) {
    const source = project.read(path);
    if (source) compile(lua, { path, source });
  }
}

/**
 * Reloads the game after each edit that the `dev` server reports.
 * @param version That of this page.
 * @param bootErrors The errors that the game raised as it started.
 */
export function reloadOnEdits(
  runtime: Runtime,
  first: ManifestProject,
  overlay: ErrorOverlay,
  observer: Observer,
  version: string | undefined,
  bootErrors: string,
): void {
  let [running, seen] = [first, first];
  let pageError: string | undefined;
  let queue = Promise.resolve();
  /** Each stays on the page until a restart, unless it was about a closure that a later edit has reached. */
  let reasons: string[] = [];

  /** Nothing would run the fixed code of a start that failed. A game that has a scene all the same may go on. */
  function mustStartAgain(changed: readonly string[]): boolean {
    const { director } = runtime.engine;
    if (runtime.ended) return true;
    return bootErrors !== '' && (director.scenes.length === 0 || changed.some((path) => bootErrors.includes(path)));
  }

  function showReasons({ modules, needsRestart }: ReloadReport): void {
    const isLookedAtAgain = (reason: string): boolean =>
      reason.includes(STILL_STALE) && modules.some((module) => reason.startsWith(`${module}: `));
    const earlier = reasons;
    reasons = [...new Set([...earlier.filter((reason) => !isLookedAtAgain(reason)), ...needsRestart])];
    if (reasons.length === 0) overlay.hide('restart');
    else if (reasons.join() !== earlier.join()) overlay.show('restart', reasons.join('\n'));
  }

  async function reloadChanges(state: PageState): Promise<void> {
    if (pageError !== undefined && state.error === undefined) overlay.hide('refusal');
    pageError = state.error;
    if (pageError !== undefined) return overlay.show('refusal', pageError);
    if (state.version !== version) return location.reload();
    const next = await openBrowserSite('./', { earlier: running });
    if (changedPaths(seen.manifest, next.manifest).length === 0) return;
    seen = next;
    const changed = changedPaths(running.manifest, next.manifest);
    const restarts = mustStartAgain(changed);
    try {
      checkSyntax(runtime, next, changed, restarts);
    } catch (error) {
      observer.reloaded(changed, { ok: false, message: describeError(error), restart: false });
      throw error;
    }
    if (restarts || (await runtime.engine.service(ExtensionManager).addFor(next, changed))) return location.reload();
    // Before the reload, since what that builds again may raise an error of its own.
    overlay.hide('error');
    const result = reloadProject(runtime.lua, next, changed, false);
    if (!result.ok) return result.restart ? location.reload() : overlay.show('refusal', result.message);
    running = next;
    overlay.hide('refusal');
    showReasons(result.report);
    log(changed, result.report);
  }

  onEdit((state) => {
    queue = queue
      .then(() => reloadChanges(state))
      .catch((error: unknown) => overlay.show('refusal', describeError(error)));
  });
}
