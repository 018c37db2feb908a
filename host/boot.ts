import { baseBindings } from '../bindings/index.ts';
import { openJson } from '../bindings/net/json.ts';
import { Application } from '../bindings/scene/application.ts';
import { tracerFor } from '../bindings/scene/ownership.ts';
import { keepParentlessNodes } from '../bindings/scene/parentless-nodes.ts';
import { Binder } from '../bindings/tolua/binder.ts';
import { Files, toWritablePath } from '../core/assets/files.ts';
import { isSaveFolder, renameFolder } from '../core/assets/folders.ts';
import { bootScripts, checkBootScripts, PLATFORM_NAMES } from '../core/assets/project-settings.ts';
import { readSettings, SETTINGS_FILE } from '../core/assets/project-settings.ts';
import type { Project } from '../core/assets/project.ts';
import { SaveMonitor } from '../core/assets/save-monitor.ts';
import { Engine } from '../core/engine.ts';
import { FatalError } from '../core/errors.ts';
import { EventCustom } from '../core/events/events.ts';
import { Network } from '../core/net/network.ts';
import { HostPolicy } from '../core/net/policy.ts';
import { BrowserPlatform } from '../core/platform/browser.ts';
import { HeadlessPlatform } from '../core/platform/platform.ts';
import { toBytes } from '../vm/strings.ts';
import type { LuaFiles, LuaHost } from '../vm/vm.ts';
import { abortGame } from './abort.ts';
import { checkBindings } from './extensions/custom.ts';
import { EXTENSIONS } from './extensions/list.ts';
import { ExtensionManager, type LoadedExtensions, loadExtensions } from './extensions/manager.ts';
import { checkExtensionNames, chosenByOptions, selectExtensions } from './extensions/selection.ts';
import { clocksFor } from './lua/clocks.ts';
import { hostModule } from './lua/host-module.ts';
import { compile, installLoader, runPrelude } from './lua/modules.ts';
import { LineWriter } from './lua/output.ts';
import { Reporter } from './lua/reporter.ts';
import { openVm } from './lua/runtimes.ts';
import { DEFAULT_VM, type Environment, type RuntimeOptions, VM_NAMES } from './options.ts';
import { configuredFrame, DEFAULT_FRAME } from './project/config.ts';
import { ManifestProject } from './project/manifest-project.ts';
import { withDryRuns } from './reload/host.ts';
import { ModuleRegistry } from './reload/registry.ts';
import { bootOnRestart } from './restart.ts';
import { Runtime } from './runtime.ts';

function checkOptions({ project, vm = DEFAULT_VM, seed = 0, platform, bindings = [] }: RuntimeOptions): void {
  if (!project) throw new Error("createRuntime needs a project: a site's URL, a folder, or an object of files");
  if (!VM_NAMES.includes(vm)) throw new Error(`there is no Lua runtime named '${vm}'; use ${VM_NAMES.join(' or ')}`);
  if (platform !== undefined && !PLATFORM_NAMES.includes(platform)) {
    throw new Error(`there is no platform named '${platform}'; use one of ${PLATFORM_NAMES.join(', ')}`);
  }
  if (!Number.isSafeInteger(seed)) throw new Error(`the seed must be a whole number, not ${seed}`);
  checkBindings(bindings, '`bindings`');
}

/** What Lua's `io` and `os` can reach. */
function luaFiles(files: Files): LuaFiles {
  return {
    read(name) {
      const path = files.find(name);
      return path === undefined ? undefined : files.read(path);
    },
    write: (name, bytes) => files.write(name, bytes),
    append: (name, bytes) => files.saves.append(toWritablePath(name), bytes),
    size: (name) => files.saves.size(toWritablePath(name)),
    remove: (name) => files.remove(name),
    isFolder: (name) => isSaveFolder(files, name),
    renameFolder: (from, to) => renameFolder(files, from, to),
  };
}

/** A Lua state with the engine's API, the prelude and the game's extensions in it. */
async function openLua(
  engine: Engine,
  reporter: Reporter,
  options: RuntimeOptions,
  environment: Environment,
  loaded: LoadedExtensions,
): Promise<Runtime> {
  const printed = new LineWriter(options.onPrint ?? ((line) => console.log(line)));
  const complained = new LineWriter(reporter.warn);
  const stream = options.onPrint ? undefined : environment.stdout;
  const host: LuaHost = {
    ...clocksFor(engine, options.seed),
    stdout: (bytes) => (stream ? stream(toBytes(bytes)) : printed.write(bytes)),
    stderr: (bytes) => complained.write(bytes),
    exit(code) {
      reporter.exitCode = code;
      engine.end();
    },
    files: luaFiles(engine.files),
    heap: environment.openHeap?.(),
    isRepeatable: options.seed !== undefined,
  };
  const modules = engine.service(ModuleRegistry);
  const { vm, reflection } = await openVm(withDryRuns(host, modules), options, reporter.warn);
  modules.reflection = reflection;
  const extensions = engine.service(ExtensionManager);
  modules.framework = extensions.framework;
  modules.observer = environment.observer;

  const lua = new Binder(vm, engine);
  environment.onOpen?.(lua);
  lua.bind(baseBindings);
  lua.bindModule(hostModule(reporter, environment.observer));
  installLoader(lua, modules);
  openJson(lua);
  // It is taken now, because a project's own json.lua overwrites the global.
  const json = lua.tableAt('json');
  extensions.modules.set('json', () => json);
  runPrelude(lua);
  extensions.start(lua, host, options, loaded);
  if (options.seed !== undefined) vm.call(vm.get(lua.tableAt('math'), 'randomseed'), options.seed);
  reporter.watch(vm);
  lua.handles.errorHandler = reporter.raised;
  vm.collector.tracer = tracerFor(lua);
  keepParentlessNodes(lua);
  engine.events.on('frame', () => vm.collector.endFrame(engine.report));
  return new Runtime(lua, reporter, () => [printed, complained].forEach((writer) => writer.flush()));
}

async function launch(
  project: Project,
  options: RuntimeOptions,
  environment: Environment,
  reporter: Reporter,
  prepare?: (runtime: Runtime) => void | Promise<void>,
): Promise<Runtime> {
  const policy = options.allowHosts && new HostPolicy(options.allowHosts);
  checkBootScripts(project);
  const settings = readSettings(project);
  if (settings.bindings && !options.bindings) {
    reporter.warn(`the game was started without the bindings of ${settings.bindings}; pass them to createRuntime`);
  }

  // A game starts without it, where a blocker or the network keeps it out.
  const sentry = settings.sentry ? import('./sentry/monitor.ts').catch(() => undefined) : undefined;
  const loaded = await loadExtensions(selectExtensions(project, options));
  environment.onLaunch?.(project);
  const frame = configuredFrame(project, reporter.warn) ?? DEFAULT_FRAME;
  const files = new Files(project, await environment.openSaves(options, reporter.warn), reporter.warn);
  files.changeSearch({ searchPaths: settings.searchPaths });
  const platform = options.canvas ? new BrowserPlatform(options.canvas) : new HeadlessPlatform(frame);
  const engine = new Engine(platform, files, options.seed ?? Math.random() * 2 ** 32);
  engine.events.on('warning', reporter.warn);
  engine.events.on('error', (error) =>
    error instanceof FatalError ? abortGame(engine, reporter, error) : reporter.uncaught(error),
  );
  engine.service(SaveMonitor).onFailure = (failure) =>
    engine.dispatcher.dispatch(new EventCustom('event_save_failed', failure));
  const platformName = options.platform ?? settings.platform;
  if (platformName) engine.service(Application).platformName = platformName;
  Object.assign(engine.service(Network), { policy, transport: environment.openTransport(options) });

  const runtime = await openLua(engine, reporter, options, environment, loaded).catch((error: unknown) => {
    engine.dispose();
    throw error;
  });
  if (project instanceof ManifestProject) project.source.attach?.(engine);
  const monitor = await sentry;
  await prepare?.(runtime);
  monitor?.reportToSentry(runtime, reporter, settings.sentry as string, environment.observer !== undefined);
  const boot = (): void => {
    try {
      for (const path of bootScripts(settings)) {
        const script = compile(runtime.lua, { path, source: files.read(`/${path}`) });
        runtime.lua.vm.callWithHandler(script, [], reporter.raised);
      }
    } catch (error) {
      engine.report(error);
    }
  };
  bootOnRestart(runtime.lua, boot);
  boot();
  return runtime;
}

/**
 * An error in the game's scripts is reported and counted, and does not reject: the game may still be playable.
 * @param prepare Runs just before the entry script of a game that has no updates.
 */
export async function startRuntime(
  options: RuntimeOptions,
  environment: Environment,
  prepare?: (runtime: Runtime) => void,
): Promise<Runtime> {
  checkOptions(options);
  checkExtensionNames(options);
  const { update } = options;
  const reporter = new Reporter(options);
  // The extensions that do not depend on the project are downloaded alongside it.
  const certain = EXTENSIONS.filter((extension) => chosenByOptions(extension, options));
  const [bundled] = await Promise.all([environment.openProject(options), loadExtensions(certain)]);
  // A site's settings were checked when it was built, so a player does not download the schema.
  if (bundled.has(SETTINGS_FILE) && !(bundled instanceof ManifestProject)) {
    (await import('./project/settings-schema.ts')).checkSettings(bundled);
  }
  if (!update) return launch(bundled, options, environment, reporter, prepare);
  const { bootUpdated } = await import('./update/boot.ts');
  return bootUpdated(bundled, { ...options, update }, environment, reporter, (project, withUpdates) =>
    launch(project, options, environment, reporter, withUpdates),
  );
}
