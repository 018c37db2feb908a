import type { Engine } from '../engine.ts';
import { WRITABLE_PATH } from './files.ts';
import type { SaveFailure } from './save-store.ts';

/** Tells the game of each write that fails after its call has returned, and closes the saves with the engine. */
export class SaveMonitor {
  /** Why a value was last refused, until `UserDefault.flush` has reported it. */
  valueFailure: string | undefined = undefined;
  /** Tells the game. A path is as scripts know it. */
  onFailure: ((failure: SaveFailure) => void) | undefined = undefined;
  private lastWarning = '';

  constructor(private readonly engine: Engine) {
    engine.files.saves.onFailure = (failure) => this.report(failure);
  }

  dispose(): void {
    this.engine.files.saves.close?.();
  }

  private report({ path, key, reason }: SaveFailure): void {
    const warning = `cannot save ${path ?? `the UserDefault key "${key}"`}: ${reason}`;
    if (warning !== this.lastWarning) this.engine.warn((this.lastWarning = warning));
    if (path === undefined) this.valueFailure = warning;
    const data = path === undefined ? { key, reason } : { path: WRITABLE_PATH + path, reason };
    this.onFailure?.(data);
  }
}
