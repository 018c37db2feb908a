/** Database files. Each is held in memory while it is open, and saved whole, so the saved file is never half written. */

import { WRITABLE_PATH } from '../../core/assets/files.ts';
import { normalizePath } from '../../core/assets/paths.ts';
import type { Engine } from '../../core/engine.ts';
import { messageOf } from '../../core/errors.ts';

/** Past this many bytes in one frame, commits are saved together once the frame's scripts have run. */
const EAGER_BYTES = 4 * 2 ** 20;
/** Where the header says whether the file uses a write-ahead log, and the values for no and yes. */
const VERSIONS = { offsets: [18, 19], journal: 1, log: 2 };

export class DatabaseFile {
  /** The level of each open handle's lock. */
  readonly locks = new Map<number, number>();
  /** Whether it differs from the saved file. */
  isDirty = false;
  /** Whether it holds part of a transaction. */
  isTorn = false;
  /** Whether the last commit could not be saved, and so is being undone. */
  isRollingBack = false;
  private buffer: Uint8Array;
  private size: number;

  /** @param path `undefined` for a file that is not saved. */
  constructor(
    public path: string | undefined,
    content: Uint8Array = new Uint8Array(),
  ) {
    [this.buffer, this.size] = [new Uint8Array(content), content.length];
  }

  get content(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  write(bytes: Uint8Array, at: number): void {
    this.resize(Math.max(this.size, at + bytes.length));
    this.buffer.set(bytes, at);
    this.isTorn = true;
  }

  resize(size: number): void {
    if (size > this.buffer.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.buffer.length));
      larger.set(this.content);
      this.buffer = larger;
    }
    this.buffer.fill(0, size, this.size);
    this.size = size;
    this.isDirty = true;
  }
}

export const isWritable = (path: string): boolean => path.startsWith(WRITABLE_PATH);

const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

export class DatabaseFiles {
  private readonly open = new Map<string, DatabaseFile>();
  private savedBytes = 0;
  private isFlushQueued = false;

  constructor(private readonly engine: Engine) {}

  fullPath(name: string): string {
    return this.engine.files.find(name) ?? `/${normalizePath(name) ?? ''}`;
  }

  /** Connections to one path share a file. Throws where there is none, and none may be made. */
  openFile(path: string, creates: boolean): DatabaseFile {
    const { files } = this.engine;
    const shared = this.open.get(path);
    if (shared?.isDirty) return shared;
    if (!files.exists(path)) {
      if (!creates) throw new Error('no such file');
      files.write(path, new Uint8Array());
    }
    const file = new DatabaseFile(path, files.read(path));
    // A log needs shared memory. The file of one that was closed is whole without it.
    for (const at of VERSIONS.offsets) if (file.content[at] === VERSIONS.log) file.content[at] = VERSIONS.journal;
    if (shared && areEqual(shared.content, file.content)) return shared;
    // A script has replaced the file, and what is still open on the old one must not write over it.
    if (shared) shared.path = undefined;
    this.open.set(path, file);
    return file;
  }

  /** A transaction has been written, or undone. @returns False if it could not be saved. */
  commit(file: DatabaseFile): boolean {
    const isEager = this.savedBytes < EAGER_BYTES && !file.isRollingBack;
    this.settle(file);
    file.isRollingBack = isEager && !this.save(file, (message) => this.engine.warn(message));
    return !(file.isTorn = file.isRollingBack);
  }

  /** No transaction is under way. */
  settle(file: DatabaseFile): void {
    file.isTorn = false;
    if (this.isFlushQueued || !file.isDirty) return;
    this.isFlushQueued = true;
    queueMicrotask(() => {
      [this.isFlushQueued, this.savedBytes] = [false, 0];
      for (const each of this.open.values()) this.flush(each);
    });
  }

  release(file: DatabaseFile): void {
    this.flush(file);
    if (file.path !== undefined && file.locks.size === 0 && !file.isDirty) this.open.delete(file.path);
  }

  /** The script was told that these commits succeeded, so a failure is an error. */
  private flush(file: DatabaseFile): void {
    if (!file.isTorn) this.save(file, (message) => this.engine.report(new Error(message)));
  }

  private save(file: DatabaseFile, complain: (message: string) => void): boolean {
    const { files } = this.engine;
    if (file.path === undefined || !file.isDirty) return true;
    try {
      files.write(file.path, file.content.slice());
    } catch (error) {
      // A transaction that was undone leaves nothing to save.
      if (files.exists(file.path) && areEqual(files.read(file.path), file.content)) return !(file.isDirty = false);
      complain(`cannot save the database ${file.path}: ${messageOf(error)}`);
      return false;
    }
    this.savedBytes += file.content.length;
    file.isDirty = false;
    return true;
  }
}
