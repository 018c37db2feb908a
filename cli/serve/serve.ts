import { collectDefaultMetrics } from 'prom-client';
import { messageOf } from '../../core/errors.ts';
import { createDialogServer, type DialogServer, FileStorage, MemoryStorage } from '../../server/index.ts';
import { type PlayerStorage, PostgresStorage } from '../../server/index.ts';
import { DIALOG_CONFIGS, findDialogConfig, importDialogConfig } from '../common/dialog-config.ts';

const DEFAULT_PORT = 9000;
const LOG_INTERVAL_MS = 1000;
/** Time for the last words to be written. */
const EXIT_DELAY_MS = 100;
const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

export interface ServeFlags {
  readonly port?: number;
  readonly host?: string;
  readonly database?: string;
  readonly drain: number;
}

/** When the database is down, every turn fails with the same words. They are logged once a second, with a count. */
function newErrorLog(): (error: unknown) => void {
  const repeats = new Map<string, number>();
  return (error) => {
    const message = messageOf(error);
    const count = repeats.get(message);
    repeats.set(message, (count ?? -1) + 1);
    if (count !== undefined) return;
    console.error(error);
    setTimeout(() => {
      if (repeats.get(message)) console.error(`${repeats.get(message)} more times: ${message}`);
      repeats.delete(message);
    }, LOG_INTERVAL_MS).unref();
  };
}

function placeOf(storage: PlayerStorage<unknown>): string {
  if (storage instanceof FileStorage) return storage.folder;
  if (storage instanceof MemoryStorage) return 'memory, until this process ends';
  return storage instanceof PostgresStorage ? 'PostgreSQL' : "the config's storage";
}

async function start(folder: string, { port, host, database }: ServeFlags): Promise<DialogServer<unknown>> {
  const file = findDialogConfig(folder);
  if (!file) throw new Error(`${folder} has no ${DIALOG_CONFIGS.join(' or ')}`);
  const config = await importDialogConfig(file).catch((cause: unknown) => {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  });
  const server = await createDialogServer({
    ...config,
    onError: config.onError ?? newErrorLog(),
    port: port ?? config.port ?? DEFAULT_PORT,
    host: host ?? config.host,
    storage: database === undefined ? config.storage : new PostgresStorage(database),
  });
  if (await server.isHealthy()) return server;
  await server.close();
  throw new Error(`cannot keep players in ${placeOf(server.storage)}`);
}

/** Serves until a signal, and then drains. A second signal ends the process at once. */
export async function serve(folder: string, flags: ServeFlags): Promise<void> {
  // The config may hold timers and sockets of its own, which must not keep the process alive when it is done.
  const exitSoon = (): void => void setTimeout(() => process.exit(), EXIT_DELAY_MS).unref();
  const server = await start(folder, flags).catch((error: unknown) => {
    exitSoon();
    throw error;
  });
  collectDefaultMetrics({ register: server.metrics });
  let isStopping = false;
  const stopped = new Promise<void>((resolve) => {
    const stop = (): void => {
      if (isStopping) process.exit(1);
      isStopping = true;
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
  console.log(`Players are kept in ${placeOf(server.storage)}`);
  console.log(`Serving dialogs at ${server.url}`);
  await stopped;
  console.log('Draining');
  await server.drain(flags.drain);
  exitSoon();
}
