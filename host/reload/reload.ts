import type { Binder } from '../../bindings/tolua/binder.ts';
import { bootScripts, checkBootScripts, CONFIG_FILE } from '../../core/assets/project-settings.ts';
import { readSettings, SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import type { Project } from '../../core/assets/project.ts';
import { refreshAssets } from '../../core/assets/refresh.ts';
import { EventCustom } from '../../core/events/events.ts';
import { Fonts } from '../../core/text/fonts.ts';
import { decodeText } from '../../vm/strings.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { compile, findModule, type ModuleSource } from '../lua/modules.ts';
import { describeError } from '../lua/reporter.ts';
import { type LoadedModule, ModuleRegistry } from './registry.ts';
import { NeedsRestart, type ReloadResult } from './report.ts';
import { Swap } from './swap.ts';
import { UndoLog } from './undo-log.ts';

/** `require` leaves a bare userdata as the entry of a module that has raised an error. */
const hasFailed = ({ vm, handles }: Binder, entry: LuaValue): boolean =>
  vm.typeOf(entry) === 'userdata' && !handles.of(entry);

/** Those that `require` has finished with, and that no script has since unloaded. */
export function runningModules(lua: Binder): LoadedModule[] {
  const table = lua.tableAt('package.loaded');
  return [...lua.engine.service(ModuleRegistry).loaded.values()].filter(({ name }) => {
    const entry = lua.vm.rawGet(table, name);
    return entry !== undefined && entry !== false && !hasFailed(lua, entry);
  });
}

/** Lets `require` try again. A module that was not edited may have failed for one that was. */
function forgetFailures(lua: Binder): void {
  const table = lua.tableAt('package.loaded');
  for (const name of lua.engine.service(ModuleRegistry).loaded.keys()) {
    if (hasFailed(lua, lua.vm.rawGet(table, name))) lua.vm.rawSet(table, name, undefined);
  }
}

function attempt(lua: Binder, subjects: readonly string[], work: (log: UndoLog) => Swap): ReloadResult {
  const registry = lua.engine.service(ModuleRegistry);
  if (registry.reloading) return { ok: false, message: 'a reload is under way already', restart: false };
  const log = new UndoLog();
  let done: Swap;
  registry.reloading = true;
  try {
    done = work(log);
  } catch (error) {
    log.undo();
    return { ok: false, message: describeError(error), restart: error instanceof NeedsRestart };
  } finally {
    registry.reloading = false;
  }
  const report = done.report();
  if (report.modules.length > 0) lua.engine.dispatcher.deliver(new EventCustom('event_scripts_reloaded'));
  // What is built again leaves nothing of the old code behind.
  registry.observer?.swapped(lua, subjects, report);
  return { ok: true, report: done.checkedReport() };
}

/** @param subjects The modules or the files that are to change. */
function allOrNothing(lua: Binder, subjects: readonly string[], work: (log: UndoLog) => Swap): ReloadResult {
  const result = attempt(lua, subjects, work);
  lua.engine.service(ModuleRegistry).observer?.reloaded(subjects, result);
  return result;
}

function swap(lua: Binder, log: UndoLog, editOf: (module: LoadedModule) => ModuleSource | undefined, whole: boolean) {
  const modules = runningModules(lua);
  const edits = new Map<LoadedModule, ModuleSource>();
  for (const module of modules) {
    const edit = editOf(module);
    if (edit) edits.set(module, edit);
  }
  return new Swap(lua, log, edits).run(edits.size === 0 ? [] : modules, whole);
}

function override(lua: Binder, log: UndoLog, path: string, source: Uint8Array | undefined): void {
  const { overrides } = lua.engine.service(ModuleRegistry);
  const set = (bytes: Uint8Array | undefined) => () => (bytes ? overrides.set(path, bytes) : overrides.delete(path));
  log.do(set(source), set(overrides.get(path)));
}

/** Gives one module a new source. If it is not loaded yet, that is what `require` will run. */
export function reloadModule(lua: Binder, name: string, source: Uint8Array): ReloadResult {
  return allOrNothing(lua, [name], (log) => {
    const running = runningModules(lua).find((module) => decodeText(module.name) === name);
    const { framework } = lua.engine.service(ModuleRegistry);
    const path = (running ?? findModule(lua.engine.files, framework, name))?.path;
    if (path === undefined) throw new Error(`module '${name}' not found`);
    const edit = { path, source };
    if (!running) compile(lua, edit);
    if (bootScripts(readSettings(lua.engine.files.project)).includes(path)) {
      throw new NeedsRestart(`${path} has changed, which needs a restart`);
    }
    override(lua, log, path, source);
    forgetFailures(lua);
    return swap(lua, log, (module) => (module.path === path ? edit : undefined), false);
  });
}

/**
 * Moves a running game to another set of files.
 * @param changed The paths that were edited, added or deleted.
 * @param whole Whether to refuse, rather than leave an edited call of a top level for the next start.
 */
export function reloadProject(lua: Binder, project: Project, changed: readonly string[], whole: boolean): ReloadResult {
  const { engine } = lua;
  const { files } = engine;
  const { framework } = engine.service(ModuleRegistry);
  const paths = new Set(changed);
  const before = files.project;
  const editOf = ({ name, path }: LoadedModule): ModuleSource | undefined => {
    const source = paths.has(path) ? project.read(path) : undefined;
    if (source) return { path, source };
    // A project's copy of one of the framework's modules may have come or gone.
    const found = name.startsWith('moonstage') ? findModule(files, framework, decodeText(name)) : undefined;
    return found?.path === path ? undefined : found;
  };

  const result = allOrNothing(lua, changed, (log) => {
    const scripts = bootScripts(readSettings(project));
    // These are read once, as the game starts.
    const atBoot = [...scripts, CONFIG_FILE, SETTINGS_FILE].find((path) => paths.has(path));
    for (const path of atBoot ? [...scripts, ...runningModules(lua).map((module) => module.path)] : []) {
      // A restart would trade code that runs for code that cannot.
      const source = paths.has(path) ? project.read(path) : undefined;
      if (source) compile(lua, { path, source });
    }
    checkBootScripts(project);
    if (atBoot) throw new NeedsRestart(`${atBoot} has changed, which needs a restart`);
    log.do(
      () => (files.project = project),
      () => (files.project = before),
    );
    for (const path of changed) override(lua, log, path, undefined);
    forgetFailures(lua);
    return swap(lua, log, editOf, whole);
  });
  if (result.ok) {
    engine.background.track(refreshAssets(engine, changed).then(() => engine.service(Fonts).refresh(changed)));
  }
  return result;
}
