import type { Engine } from '../../core/engine.ts';
import type { BootMarker } from './boot-marker.ts';

/** A release is rolled back at the start after this many that hung. */
export const MAX_HANGS = 2;
/** The seconds of play that count as a game's start. */
const START_SECONDS = 5;

/**
 * Counts the starts in a row in which a release hung. The count is raised before its scripts run, and lowered again when
 * they return, so a game that is closed between two frames adds nothing to it.
 */
export class HangGuard {
  readonly hangs: number;

  constructor(
    private readonly marker: BootMarker | undefined,
    private readonly sequence: number,
  ) {
    const [marked, hangs] = (this.attempt(() => marker?.read()) ?? '').split(' ').map(Number);
    this.hangs = marked === sequence && hangs > 0 ? hangs : 0;
  }

  /** Call it just before the entry script. */
  async beforeEntry(): Promise<void> {
    this.raise();
    // Firefox stores nothing until the task that wrote it has ended.
    await new Promise((resolve) => setTimeout(resolve));
  }

  /** Goes on to guard the first frames, and calls `onStarted` when they have all returned. */
  afterEntry(engine: Engine, onStarted: () => void): void {
    const onFrame = (): void => {
      if (engine.time < START_SECONDS) {
        this.attempt(() => this.marker?.writeBeforeClosing(`${this.sequence} ${this.hangs}`));
        return engine.background.post(() => this.raise());
      }
      engine.events.off('frame', onFrame);
      this.reset();
      onStarted();
    };
    engine.events.on('frame', onFrame);
    onFrame();
  }

  reset(): void {
    this.attempt(() => this.marker?.write(''));
  }

  private raise(): void {
    this.attempt(() => this.marker?.write(`${this.sequence} ${this.hangs + 1}`));
  }

  /** A game whose storage is full or denied still plays, and only its hangs go unnoticed. */
  private attempt<T>(access: () => T): T | undefined {
    try {
      return access();
    } catch {
      return undefined;
    }
  }
}
