import { createDialogServer, MemoryStorage } from '../../server/index.ts';
import { DIALOG_CONFIGS, findDialogConfig, importDialogConfig } from '../common/dialog-config.ts';

export interface TestDialogServer {
  /** What a game's relative addresses, such as `/dialogs`, are relative to. */
  readonly base: string;
  close(): Promise<void>;
}

/** Runs the project's dialog server for one test: on a free port of loopback, and with players only in memory. Its faults fail the test. */
export async function startTestDialogServer(folder: string, fail: (error: unknown) => void): Promise<TestDialogServer> {
  const file = findDialogConfig(folder);
  if (!file) throw new Error(`--dialogs needs ${DIALOG_CONFIGS.join(' or ')} in ${folder}`);
  const server = await createDialogServer({
    ...(await importDialogConfig(file)),
    server: undefined,
    host: '127.0.0.1',
    port: 0,
    storage: new MemoryStorage(),
    onError: fail,
    onDialogFailed: ({ message }) => fail(new Error(`a dialog failed: ${message}`)),
  });
  return { base: new URL('/', server.url.replace(/^ws/, 'http')).href, close: () => server.close() };
}
