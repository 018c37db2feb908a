import { runThread } from '../../common/trial/thread.ts';
import type { BootJob, BootResult } from './worker.ts';

const MAX_SECONDS = 120;

const failed = (message: string): BootResult => ({
  errors: [message],
  hasScene: false,
  isBlank: true,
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

/** The files and lines of an error's traceback, from the outermost. */
const callsOf = (error = ''): RegExpExecArray[] => [...error.matchAll(/^\t(.+?):(\d+):/gm)].reverse();

/** Whether one error came at a later line than another, in the first function where their tracebacks part. */
function isLater(error: string | undefined, than: string | undefined): boolean {
  const [calls, others] = [callsOf(error), callsOf(than)];
  const at = calls.findIndex(([call], i) => call !== others.at(i)?.[0]);
  return at >= 0 && calls[at][1] === others.at(at)?.[1] && Number(calls[at][2]) > Number(others[at][2]);
}

/** Whether one boot came further than another. */
export function isBetter(result: BootResult, than: BootResult): boolean {
  if (stands(result) !== stands(than)) return stands(result);
  if (failsAlike(result, than)) return false;
  return result.progress === than.progress
    ? isLater(result.errors[0], than.errors[0])
    : result.progress > than.progress;
}
