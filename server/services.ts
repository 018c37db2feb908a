import { basename, dirname, join } from 'node:path';
import { DialogFiles } from './dialog-files.ts';
import { FileStorage } from './file-storage.ts';
import { Hooks } from './hooks.ts';
import { Metrics } from './metrics.ts';
import { type DialogServerOptions, resolveLimits, type ServerLimits } from './options.ts';
import { RecordStore } from './record-store.ts';
import type { PlayerStorage } from './storage.ts';
import { TurnRunner } from './turn-runner.ts';

/** What the connections and the players of one server share. */
export interface Services<State> {
  readonly options: DialogServerOptions<State>;
  readonly limits: ServerLimits;
  readonly metrics: Metrics;
  readonly hooks: Hooks;
  readonly files: DialogFiles;
  readonly storage: PlayerStorage<State>;
  readonly records: RecordStore<State>;
  readonly runner: TurnRunner<State>;
}

/** Beside the dialogs, so that it does not depend on the working folder, and two games do not share their players. */
const playersFolderOf = (dialogs: string): string => join(dirname(dialogs), `.${basename(dialogs)}-players`);

export function createServices<State>(options: DialogServerOptions<State>): Services<State> {
  if (!options.dialogs || !options.npcs) throw new Error('a dialog server needs a `dialogs` folder and `npcs`');
  const { onError = console.error, newState = () => ({}) as State } = options;
  const [limits, metrics] = [resolveLimits(options.limits), new Metrics()];
  const hooks = new Hooks(limits.hookSeconds, onError, metrics);
  const files = new DialogFiles(options.dialogs, limits.dialogBytes);
  const storage = options.storage ?? new FileStorage(playersFolderOf(files.folder));
  const records = new RecordStore(storage, newState, limits.retrySeconds, hooks, metrics);
  const runner = new TurnRunner<State>(files, limits.dialogBytes, hooks);
  return { options, limits, metrics, hooks, files, storage, records, runner };
}
