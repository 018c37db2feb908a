import { runThread } from '../../common/trial/thread.ts';
import type { BootJob, BootResult } from './worker.ts';

const MAX_SECONDS = 120;

const failed = (message: string): BootResult => ({
  errors: [message],
  hasScene: false,
  progress: 0,
  usedBefore: [],
  used: [],
  givenCallbacks: [],
  warnings: [],
  replacedAtStart: [],
  replacedAtEnd: [],
  misses: new Map(),
  orphanCalls: new Map(),
  bridgeCalls: new Map(),
});

/** Boots a game headless and offline. */
export async function boot(job: BootJob): Promise<BootResult> {
  let result: BootResult | undefined;
  const stopped = await runThread('port-worker', job, MAX_SECONDS, (sent: BootResult) => (result = sent));
  return result ?? failed(stopped as string);
}

export const stands = ({ errors, hasScene }: BootResult): boolean => errors.length === 0 && hasScene;

export const firstLine = (message = ''): string => message.split('\n')[0].replace(/:$/, '');

export const failsAlike = (a: BootResult, b: BootResult): boolean =>
  a.errors.length > 0 && firstLine(a.errors[0]) === firstLine(b.errors[0]);

/** Whether one boot came further than another. */
export function isBetter(result: BootResult, than: BootResult): boolean {
  if (stands(result) !== stands(than)) return stands(result);
  return !failsAlike(result, than) && result.progress > than.progress;
}
