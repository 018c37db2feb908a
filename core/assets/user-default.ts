import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { isDict } from './plist-values.ts';
import { decodeTextFileStrictly } from './text-file.ts';

export const USER_DEFAULT_FILE = 'UserDefault.json';
const FORMAT = 1;

function parse(bytes: Uint8Array): Map<string, string> {
  let data: unknown;
  try {
    data = JSON.parse(decodeTextFileStrictly(bytes));
  } catch (cause) {
    throw new Error('it is truncated or damaged', { cause });
  }
  const { format, values } = (data ?? {}) as { format?: unknown; values?: unknown };
  if (typeof format === 'number' && format > FORMAT) {
    throw new Error(`its format is ${format}, and this engine reads format ${FORMAT}`);
  }
  if (format !== FORMAT || !isDict(values) || Object.values(values).some((value) => typeof value !== 'string')) {
    throw new Error('it is damaged');
  }
  return new Map(Object.entries(values as Record<string, string>));
}

/** A game's settings and small saves: text by key, in one file that is written whole when the frame ends. */
export class UserDefault {
  private values = new Map<string, string>();
  /** Not yet written; `undefined` is a deletion. */
  private readonly changes = new Map<string, string | undefined>();
  private changedThisFrame = false;
  private lastError = '';

  constructor(private readonly engine: Engine) {
    this.attempt('read', () => (this.values = this.read()));
    const save = (): unknown => this.changedThisFrame && this.flush();
    engine.events.on('frame', save);
    engine.events.on('end', save);
  }

  get(key: string): string | undefined {
    return this.changes.has(key) ? this.changes.get(key) : this.values.get(key);
  }

  /** `undefined` deletes the key. */
  set(key: string, value: string | undefined): void {
    if (this.get(key) === value) return;
    this.changes.set(key, value);
    this.changedThisFrame = true;
  }

  /**
   * Writes the changes over what the file holds now, so that two tabs keep each other's keys. A failure gives a warning,
   * and the changes wait for the next write.
   */
  flush(): void {
    this.changedThisFrame = false;
    if (this.changes.size === 0) return;
    this.attempt('write', () => {
      const values = this.read(this.values);
      for (const [key, value] of this.changes) {
        if (value === undefined) values.delete(key);
        else values.set(key, value);
      }
      const text = JSON.stringify({ format: FORMAT, values: Object.fromEntries(values) });
      this.engine.files.saves.write(USER_DEFAULT_FILE, new TextEncoder().encode(text));
      this.values = values;
      this.changes.clear();
    });
  }

  dispose(): void {
    this.flush();
  }

  /** A file that cannot be understood is moved aside, and `fallback` is used instead. Throws if it cannot be moved. */
  private read(fallback?: ReadonlyMap<string, string>): Map<string, string> {
    const { saves } = this.engine.files;
    const bytes = saves.read(USER_DEFAULT_FILE);
    try {
      return bytes ? parse(bytes) : new Map();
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
