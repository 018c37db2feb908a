/** SQLite's operating system layer, `sqlite3_vfs`, over `DatabaseFiles`. */

import { messageOf } from '../../core/errors.ts';
import { toBytes } from '../../vm/strings.ts';
import { textFromLua, textToLua } from '../tolua/text.ts';
import { BUSY, CANTOPEN, FULL, NOTFOUND, OK, OPEN } from './codes.ts';
import { DatabaseFile, type DatabaseFiles, isWritable } from './database-files.ts';
import type { Pointer, SqliteInstance } from './instance.ts';

const IOERR_SHORT_READ = 522;
const LOCK = { SHARED: 1, RESERVED: 2, EXCLUSIVE: 4 };
const FCNTL = { PRAGMA: 14, SYNC: 21 };
const MAX_PATH = 1024;
const SECTOR = 4096;
const MAX_FILE = 2 ** 30;
const UNIX_EPOCH_JULIAN_DAY = 2440587.5;

type Method = readonly [signature: string, body: (...args: never[]) => number];

/** A C structure of numbers and functions, which lives as long as the instance. */
function structure(sqlite: SqliteInstance, fields: readonly (number | Method)[]): Pointer {
  const words = fields.map((field) => (typeof field === 'number' ? field : sqlite.addFunction(...field)));
  const at = sqlite.allocate('\0'.repeat(4 * words.length));
  sqlite.setInts(at, ...words);
  return at;
}

/** `sqlite3_io_methods`, in its order. */
function fileMethods(sqlite: SqliteInstance, files: DatabaseFiles, handles: Map<Pointer, DatabaseFile>): Pointer {
  const fileOf = (handle: Pointer): DatabaseFile => handles.get(handle) as DatabaseFile;
  const othersLock = (handle: Pointer): number =>
    Math.max(0, ...[...fileOf(handle).locks].map(([other, level]) => (other === handle ? 0 : level)));

  const close = (handle: Pointer): number => {
    fileOf(handle).locks.delete(handle);
    files.release(fileOf(handle));
    handles.delete(handle);
    return OK;
  };
  const read = (handle: Pointer, to: Pointer, count: number, at: bigint): number => {
    const part = fileOf(handle).content.subarray(Number(at), Number(at) + count);
    sqlite.bytes(to, count).fill(0, part.length).set(part);
    return part.length < count ? IOERR_SHORT_READ : OK;
  };
  const sized = (size: number, change: () => void): number => {
    try {
      if (size <= MAX_FILE) change();
      return size <= MAX_FILE ? OK : FULL;
    } catch {
      return FULL;
    }
  };
  const write = (handle: Pointer, from: Pointer, count: number, at: bigint): number =>
    sized(Number(at) + count, () => fileOf(handle).write(sqlite.bytes(from, count), Number(at)));
  const truncate = (handle: Pointer, size: bigint): number =>
    sized(Number(size), () => fileOf(handle).resize(Number(size)));
  const fileSize = (handle: Pointer, result: Pointer): number => {
    sqlite.setInts(result, fileOf(handle).content.length, 0);
    return OK;
  };
  const lock = (handle: Pointer, level: number): number => {
    const conflicting = level === LOCK.SHARED ? LOCK.EXCLUSIVE : level === LOCK.RESERVED ? LOCK.RESERVED : LOCK.SHARED;
    if (othersLock(handle) >= conflicting) return BUSY;
    fileOf(handle).locks.set(handle, level);
    return OK;
  };
  const unlock = (handle: Pointer, level: number): number => {
    const file = fileOf(handle);
    const held = file.locks.get(handle) ?? 0;
    if (held === LOCK.EXCLUSIVE) files.settle(file);
    file.locks.set(handle, Math.min(held, level));
    return OK;
  };
  const checkReservedLock = (handle: Pointer, result: Pointer): number => {
    sqlite.setInts(result, Number(othersLock(handle) >= LOCK.RESERVED));
    return OK;
  };
  const fileControl = (handle: Pointer, operation: number, argument: Pointer): number => {
    // Unlike `xSync`, this comes whatever `PRAGMA synchronous` says.
    if (operation === FCNTL.SYNC) return files.commit(fileOf(handle)) ? OK : FULL;
    if (operation !== FCNTL.PRAGMA) return NOTFOUND;
    const [name, value = ''] = [4, 8].map((offset) => sqlite.string(sqlite.int(argument + offset))?.toLowerCase());
    // Neither a log nor the lack of a journal would leave a whole file after each commit.
    if (name !== 'journal_mode' || !/^(w|of?f?$)/.test(value)) return NOTFOUND;
    sqlite.setInts(argument, sqlite.allocate('delete'));
    return OK;
  };

  return structure(sqlite, [
    1,
    ['i:i', close],
    ['i:iiij', read],
    ['i:iiij', write],
    ['i:ij', truncate],
    ['i:ii', () => OK],
    ['i:ii', fileSize],
    ['i:ii', lock],
    ['i:ii', unlock],
    ['i:ii', checkReservedLock],
    ['i:iii', fileControl],
    ['i:i', () => SECTOR],
    ['i:i', () => 0],
  ]);
}

export interface VfsHost {
  /** Seconds since the Unix epoch. */
  time(): number;
  randomBytes(count: number): ArrayLike<number>;
  warn(message: string): void;
}

/** Makes it the default. Journals and temporary files stay in memory. */
export function registerVfs(sqlite: SqliteInstance, files: DatabaseFiles, host: VfsHost): void {
  const handles = new Map<Pointer, DatabaseFile>();
  const methods = fileMethods(sqlite, files, handles);
  const pathAt = (name: Pointer): string => textFromLua(sqlite.string(name) ?? '');

  const open = (_: Pointer, name: Pointer, handle: Pointer, flags: number, granted: Pointer): number => {
    const path = name && flags & OPEN.MAIN_DB ? pathAt(name) : undefined;
    sqlite.setInts(handle, 0);
    try {
      const file = path ? files.openFile(path, (flags & OPEN.CREATE) !== 0) : new DatabaseFile(undefined);
      file.locks.set(handle, 0);
      handles.set(handle, file);
    } catch (error) {
      host.warn(`cannot open the database ${path}: ${messageOf(error)}`);
      return CANTOPEN;
    }
    sqlite.setInts(handle, methods);
    if (granted) sqlite.setInts(granted, path && !isWritable(path) ? OPEN.READONLY : flags);
    return OK;
  };
  /** SQLite asks only whether a crash has left a journal. */
  const access = (_: Pointer, _name: Pointer, _flags: number, result: Pointer): number => {
    sqlite.setInts(result, 0);
    return OK;
  };
  const fullPathname = (_: Pointer, name: Pointer, room: number, result: Pointer): number => {
    const path = toBytes(`${textToLua(files.fullPath(pathAt(name)))}\0`);
    if (path.length > room) return CANTOPEN;
    sqlite.bytes(result, room).set(path);
    return OK;
  };
  const randomness = (_: Pointer, count: number, result: Pointer): number => {
    sqlite.bytes(result, count).set(host.randomBytes(count));
    return count;
  };
  const currentTime = (_: Pointer, result: Pointer): number => {
    sqlite.view.setFloat64(result, UNIX_EPOCH_JULIAN_DAY + host.time() / 86400, true);
    return OK;
  };

  const [version, handleSize, name] = [1, 8, sqlite.allocate('moonstage')];
  const vfs = structure(sqlite, [
    version,
    handleSize,
    MAX_PATH,
    0,
    name,
    0,
    ['i:iiiii', open],
    ['i:iii', () => OK],
    ['i:iiii', access],
    ['i:iiii', fullPathname],
    // No libraries can be loaded.
    ...Array<number>(4).fill(0),
    ['i:iii', randomness],
    ['i:ii', (_: Pointer, microseconds: number) => microseconds],
    ['i:ii', currentTime],
    ['i:iii', () => 0],
  ]);
  sqlite.c.vfs_register(vfs, 1);
  // It may have been seeded from the default layer.
  sqlite.c.randomness(0, 0);
}
