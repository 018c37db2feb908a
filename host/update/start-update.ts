import type { UpdateClient } from './client.ts';
import type { UpdateOptions } from './options.ts';
import { asRefusal, type UpdateRefusal } from './refusal.ts';

export interface StartUpdate extends Pick<UpdateOptions, 'onProgress'> {
  /** The number of the release that would run without it. */
  readonly running: number;
  /** The seconds of silence after which the game starts anyway. Without it, the update's own time-out ends the wait. */
  readonly patience: number | undefined;
  readonly signal: AbortSignal;
  readonly onRefusal: (refusal: UpdateRefusal) => void;
}

/** Installs a newer release before the game starts. If the site goes silent, that goes on behind the game, for the next start. */
export function updateAtStart(client: UpdateClient, update: StartUpdate): Promise<'installed' | 'unchanged' | 'late'> {
  const { running, patience, signal, onProgress, onRefusal } = update;
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isLate = false;
    const giveUp = (): void => {
      isLate = true;
      resolve('late');
    };
    const wait = (): void => {
      clearTimeout(timer);
      if (patience !== undefined && !isLate) timer = setTimeout(giveUp, 1000 * patience);
    };
    const install = async (): Promise<'installed' | 'unchanged'> => {
      wait();
      const signed = await client.check(running, signal, wait);
      if (!signed) return 'unchanged';
      await client.download(signed, signal, (done, total) => {
        wait();
        if (!isLate) onProgress?.(done, total);
      });
      clearTimeout(timer);
      await client.releases.activate(signed);
      return 'installed';
    };
    install()
      .finally(() => clearTimeout(timer))
      .then(resolve, (error: unknown) => {
        if (!signal.aborted) onRefusal(asRefusal(error));
        resolve('unchanged');
      });
  });
}
