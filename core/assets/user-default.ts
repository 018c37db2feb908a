import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { SaveMonitor } from './save-monitor.ts';
import type { ValueStore } from './save-store.ts';
import { encodeUserDefault, parseUserDefault, USER_DEFAULT_FILE } from './user-default-file.ts';

/** When the file cannot be written, it is tried again without the new values that are longer than this. */
const LARGE_VALUE = 16 * 1024;

/**
 * A game's settings and small saves: text by key. A browser stores each value apart, as it is set. Elsewhere they are
 * one file, which is written whole when the frame ends.
 */
export class UserDefault {
  private readonly store: ValueStore | undefined;
  private values = new Map<string, string>();
  /** Not yet written; `undefined` is a deletion. */
  private readonly changes = new Map<string, string | undefined>();
  private changedThisFrame = false;
  private lastError = '';

  constructor(private readonly engine: Engine) {
    this.store = engine.files.saves.values;
    if (!this.store || this.store.isDamaged()) this.attempt('read', () => (this.values = this.read()));
    const save = (): unknown => this.changedThisFrame && this.flush();
    engine.events.on('frame', save);
    engine.events.on('end', save);
  }

  get(key: string): string | undefined {
    if (this.store) return this.store.get(key);
    return this.changes.has(key) ? this.changes.get(key) : this.values.get(key);
  }

  /** `undefined` deletes the key. */
  set(key: string, value: string | undefined): void {
    if (this.store) return this.store.set(key, value);
    if (this.get(key) === value) return;
    this.changes.set(key, value);
    this.changedThisFrame = true;
  }

  /**
   * Writes the changes. Those that fail give a warning, and wait for the next write.
   * @returns Why a value could not be saved, now or since the last flush.
   */
  flush(): string | undefined {
    this.changedThisFrame = false;
    if (this.store) {
      const monitor = this.engine.service(SaveMonitor);
      const failure = monitor.valueFailure;
      monitor.valueFailure = undefined;
      return failure;
    }
    if (this.changes.size === 0) return undefined;
    this.attempt('write', () => {
      try {
        this.write(Infinity);
      } catch (error) {
        if ([...this.changes.values()].some((value = '') => value.length > LARGE_VALUE)) this.write(LARGE_VALUE);
        throw error;
      }
    });
    return this.lastError || undefined;
  }

  dispose(): void {
    this.flush();
  }

  /** Lays the changes over what the file holds now, so that two processes keep each other's keys. */
  private write(maxLength: number): void {
    const values = this.read(this.values);
    const changes = [...this.changes].filter(([, value = '']) => value.length <= maxLength);
    for (const [key, value] of changes) {
      if (value === undefined) values.delete(key);
      else values.set(key, value);
    }
    this.engine.files.saves.write(USER_DEFAULT_FILE, encodeUserDefault(values));
    this.values = values;
    for (const [key] of changes) this.changes.delete(key);
  }

  /** A file that cannot be understood is moved aside, and `fallback` is used instead. Throws if it cannot be moved. */
  private read(fallback?: ReadonlyMap<string, string>): Map<string, string> {
    const { saves } = this.engine.files;
    const bytes = saves.read(USER_DEFAULT_FILE);
    try {
      return bytes ? parseUserDefault(bytes) : new Map();
    } catch (error) {
      let copy = 1;
      while (saves.has(`${USER_DEFAULT_FILE}.kept-${copy}`)) copy++;
      const kept = `${USER_DEFAULT_FILE}.kept-${copy}`;
      saves.write(kept, bytes as Uint8Array);
      saves.remove(USER_DEFAULT_FILE);
      this.engine.warn(`cannot read ${USER_DEFAULT_FILE}: ${messageOf(error)}; it is kept as ${kept}`);
      for (const [key, value] of fallback ?? []) if (!this.changes.has(key)) this.changes.set(key, value);
      return new Map();
    }
  }

  /** An error that repeats every frame is reported once. */
  private attempt(verb: string, work: () => void): void {
    let problem = '';
    try {
      work();
    } catch (error) {
      problem = `cannot ${verb} ${USER_DEFAULT_FILE}: ${messageOf(error)}`;
      if (problem !== this.lastError) this.engine.warn(problem);
    }
    this.lastError = problem;
  }
}
