/** Boots a game once, with no network and no saves, in a thread that can be ended if the game never returns. */

import { workerData } from 'node:worker_threads';
import { BridgeHandlers } from '../../../bindings/bridge/handlers.ts';
import { StandInRegistry } from '../../../bindings/stand-ins/registry.ts';
import type { Binder } from '../../../bindings/tolua/binder.ts';
import { defineModule } from '../../../bindings/tolua/embedder.ts';
import * as t from '../../../bindings/tolua/strict-types.ts';
import type { WrittenSettings } from '../../../core/assets/project-settings.ts';
import probe from '../../../scripts/port/probe.lua?raw';
import { loadBindings } from '../../bindings/load.ts';
import { disconnectThread, play, post, startOffline } from '../../common/trial/offline-game.ts';
import { openDraft } from './draft.ts';

export interface BootJob {
  readonly folder: string;
  readonly settings: WrittenSettings;
  /** Scripts that take the place of those on disk. */
  readonly scripts: Readonly<Record<string, Uint8Array>>;
  /** Methods that nothing defines. Every object of the engine's gets them, to show which classes need them. */
  readonly orphans: readonly string[];
}

export interface BootResult {
  /** Each with its traceback. */
  readonly errors: readonly string[];
  readonly hasScene: boolean;
  /** Whether its last frame drew nothing. */
  readonly isBlank: boolean;
  /** How far it came before its first error: a count of its frames, nodes, modules and stand-ins. */
  readonly progress: number;
  /** The stand-ins that were used before the first error, the latest last. */
  readonly usedBefore: readonly string[];
  readonly used: readonly string[];
  readonly givenCallbacks: readonly string[];
  /** The last ones before the first error, which often tell of a missing file. */
  readonly warnings: readonly string[];
  /** The stand-ins that something else had replaced when the entry began, and when the boot ended. */
  readonly replacedAtStart: readonly string[];
  readonly replacedAtEnd: readonly string[];
  /** As in `StandInRegistry`. */
  readonly misses: ReadonlyMap<string, string>;
  /** Each as `Class:method`, with the place of its first call. */
  readonly orphanCalls: ReadonlyMap<string, string>;
  readonly bridgeCalls: ReadonlyMap<string, string>;
}

/** Fifteen seconds, for a splash screen and a request that fails. */
const FRAMES = 900;
/** Later errors may show more that is missing. */
const FRAMES_AFTER_ERROR = 20;
const MAX_ERRORS = 50;
const MAX_WARNINGS = 3;
const [FIRST, LAST] = ['moonstage/port/first.lua', 'moonstage/port/last.lua'];

class Observations {
  readonly errors = new Map<string, string>();
  readonly orphanCalls = new Map<string, string>();
  readonly warnings: string[] = [];
  lastCaught: string | undefined;
  replacedAtStart: string[] = [];
  atFirstError: Pick<BootResult, 'progress' | 'usedBefore'> | undefined;
  lua: Binder | undefined;

  get state(): Pick<BootResult, 'progress' | 'usedBefore'> {
    const { lua } = this;
    if (!lua) return { progress: 0, usedBefore: [] };
    const usedBefore = [...lua.engine.service(StandInRegistry).used];
    let progress = lua.engine.frames + lua.engine.sceneStats.lastOrderOfArrival + usedBefore.length;
    lua.vm.forEach(lua.tableAt('package.loaded'), () => progress++);
    return { progress, usedBefore };
  }

  /** The same error may come from the game's handler and from the engine. */
  readonly addError = (message: string): void => {
    this.atFirstError ??= this.state;
    const [first] = message.split('\n');
    const isKnown = [...this.errors.keys()].some((each) => first.endsWith(each));
    if (!isKnown && this.errors.size < MAX_ERRORS) this.errors.set(first, message);
  };

  readonly addWarning = (message: string): void => {
    if (this.errors.size === 0 && this.warnings.push(message) > MAX_WARNINGS) this.warnings.shift();
  };

  addOrphans(lua: Binder, orphans: readonly string[]): void {
    const { vm } = lua;
    const roots = lua.declared.globals.flatMap(({ name }) => lua.classes.named(name) ?? []).filter(({ base }) => !base);
    for (const method of orphans) {
      const note = vm.newFunction(method, (receiver) => {
        const owner = lua.handles.of(receiver)?.bound ?? lua.classes.forTable(receiver);
        if (owner) this.orphanCalls.set(`${owner.name}:${method}`, vm.where() ?? '');
        return [];
      });
      for (const { table } of roots) vm.rawSet(table, method, note);
    }
  }
}

const { folder, settings, scripts, orphans } = workerData as BootJob;
const seen = new Observations();
const probeModule = defineModule('moonstage.port', 'Internal.')
  .func('handled', 'An error that `xpcall` caught.', [t.string], t.none, (_, message) => seen.addError(message))
  .func('caught', 'An error that `pcall` caught.', [t.string], t.none, (_, message) => void (seen.lastCaught = message))
  .func('ready', 'The entry comes next.', [], t.none, (lua) => {
    [seen.lua, seen.replacedAtStart] = [lua, lua.engine.service(StandInRegistry).replaced];
    seen.addOrphans(lua, orphans);
  });

const project = openDraft(
  folder,
  { ...settings, preload: [FIRST, ...(settings.preload ?? []), LAST] },
  { ...scripts, [FIRST]: probe, [LAST]: 'require("moonstage.port").ready()' },
);
disconnectThread();
const bindings = [...((await loadBindings(folder)) ?? []), probeModule];
const runtime = await startOffline(project, { bindings, onWarning: seen.addWarning, onError: seen.addError });
let last = FRAMES;
await play(runtime, (frames) => {
  if (seen.errors.size > 0) last = Math.min(last, frames + FRAMES_AFTER_ERROR);
  return frames < last;
});

const { engine } = runtime;
const hasScene = engine.director.runningScene !== undefined;
// A game that starts under `pcall` hides the error that stopped it.
if (!hasScene && seen.lastCaught !== undefined && seen.errors.size === 0) seen.addError(seen.lastCaught);
const { used, misses, replaced, givenCallbacks } = engine.service(StandInRegistry);
const result: BootResult = {
  ...(seen.atFirstError ?? seen.state),
  errors: [...seen.errors.values()],
  warnings: seen.warnings,
  hasScene,
  isBlank: runtime.stats().drawCalls === 0,
  used: [...used],
  replacedAtStart: seen.replacedAtStart,
  replacedAtEnd: replaced,
  givenCallbacks: [...givenCallbacks],
  misses,
  orphanCalls: seen.orphanCalls,
  bridgeCalls: engine.service(BridgeHandlers).unanswered,
};
post({ event: result });
post('done');
