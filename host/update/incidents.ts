import type { GameVersion } from './client.ts';
import type { UpdateRefusal } from './refusal.ts';

export type ReleaseName = Pick<GameVersion, 'sequence' | 'label'>;

/** Something that befell an update, which the studio would want to hear of. */
export type Incident =
  | { readonly kind: 'refused'; readonly refusal: UpdateRefusal }
  /** `error` has its traceback, and is missing for a release that hung. */
  | { readonly kind: 'rolled-back'; readonly release: ReleaseName; readonly error?: string }
  | { readonly kind: 'reinstated' | 'restarted'; readonly release: ReleaseName; readonly error: string }
  /** A live update has made another release the running one. */
  | { readonly kind: 'swapped' };

type Listener = (incident: Incident) => Promise<void>;

const MAX_WAITING = 20;

/** Passes incidents to whoever reports them. The first ones happen before there is a game, and so wait. */
export class Incidents {
  private readonly waiting: Incident[] = [];
  private listener: Listener | undefined = undefined;

  /** Resolves when the page may be loaded again without losing the report. */
  async add(incident: Incident): Promise<void> {
    if (this.listener) await this.listener(incident);
    else if (this.waiting.length < MAX_WAITING) this.waiting.push(incident);
  }

  listen(listener: Listener | undefined): void {
    this.listener = listener;
    for (const incident of this.waiting.splice(0)) void this.add(incident);
  }
}
