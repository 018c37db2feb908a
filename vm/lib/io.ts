import { ArgumentError } from '../errors.ts';
import { encodeText } from '../strings.ts';
import type { LuaHost, LuaTable, LuaUserdata, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { attempt, OpenFile, reasonOf } from './file.ts';
import { addFunctions, type LuaRuntime, newRecord } from './runtime.ts';

type Results = LuaValue | LuaValue[];

export interface IoLibrary {
  readonly table: LuaTable;
  /** Saves every file that holds unsaved writes. */
  readonly flushAll: () => void;
}

export function ioLibrary(vm: LuaRuntime, host: LuaHost): IoLibrary {
  const check = new Arguments(vm);
  const metatable = vm.newTable();
  const wrap = (file: OpenFile): LuaUserdata => vm.newUserdata(file, metatable);
  const standard = {
    stdin: wrap(new OpenFile('', { readable: true })),
    stdout: wrap(new OpenFile('', { stream: (bytes) => host.stdout(bytes) })),
    stderr: wrap(new OpenFile('', { stream: (bytes) => host.stderr(bytes) })),
  };
  const defaults: Record<'r' | 'w', LuaValue> = { r: standard.stdin, w: standard.stdout };
  const unsaved = new Set<OpenFile>();

  function flushAll(): void {
    for (const file of unsaved) {
      try {
        file.flush();
      } catch (error) {
        host.stderr(encodeText(`a file that was left open could not be saved: ${reasonOf(error)}\n`));
      }
    }
    unsaved.clear();
  }

  function anyFile(handle: LuaValue): OpenFile {
    const file = vm.payloadOf(handle);
    if (!(file instanceof OpenFile)) throw check.mismatch(handle, 1, 'FILE*');
    return file;
  }

  function openFile(handle: LuaValue): OpenFile {
    const file = anyFile(handle);
    if (file.closed) throw new Error('attempt to use a closed file');
    return file;
  }

  function openOrRaise(name: LuaValue, mode: string): LuaUserdata {
    const path = check.path(name, 1);
    try {
      return wrap(OpenFile.open(host.files, path, mode));
    } catch (error) {
      throw new ArgumentError(1, `${path}: ${reasonOf(error)}`);
    }
  }

  /** `first` is the position of the first format among the caller's arguments. */
  function read(handle: LuaValue, given: LuaValue[], first: number): Results {
    const file = openFile(handle);
    const formats = (given.length > 0 ? given : ['l']).map((format, i) => {
      if (typeof format === 'number') return Math.trunc(format);
      const letter = check.string(format, first + i).replace('*', '')[0];
      if (letter === 'a' || letter === 'n' || letter === 'l' || letter === 'L') return letter;
      throw new ArgumentError(first + i, 'invalid format');
    });
    return attempt(undefined, () => {
      const values = [];
      for (const format of formats) {
        values.push(file.read(format));
        if (values.at(-1) === undefined) break;
      }
      return values;
    });
  }

  function write(handle: LuaValue, values: LuaValue[], first: number): Results {
    const file = openFile(handle);
    const bytes = values.map((value, i) => check.string(value, first + i)).join('');
    return attempt(undefined, () => {
      file.write(bytes);
      if (file.dirty) {
        // No finalizer closes a forgotten file, so its writes are saved once the script has returned.
        if (unsaved.size === 0) queueMicrotask(flushAll);
        unsaved.add(file);
      }
      return true;
    });
  }

  function flush(handle: LuaValue): Results {
    const file = openFile(handle);
    return attempt(undefined, () => {
      file.flush();
      return true;
    });
  }

  function close(handle: LuaValue): Results {
    if (Object.values<LuaValue>(standard).includes(handle)) return [undefined, 'cannot close standard file'];
    const result = flush(handle);
    const file = openFile(handle);
    file.closed = true;
    unsaved.delete(file);
    file.dirty = false;
    return result;
  }

  function lines(handle: LuaValue, formats: LuaValue[], closeAtEnd: boolean): LuaValue {
    openFile(handle);
    return vm.newFunction('lines', () => {
      const values = [read(handle, formats, 2)].flat();
      if (values[0] !== undefined) return values;
      if (typeof values[1] === 'string') throw new Error(values[1]);
      if (closeAtEnd) close(handle);
      return [];
    });
  }

  function redirect(mode: 'r' | 'w', target: LuaValue): LuaValue {
    if (typeof target === 'string') defaults[mode] = openOrRaise(target, mode);
    else if (target !== undefined && openFile(target)) defaults[mode] = target;
    return defaults[mode];
  }

  vm.rawSet(metatable, '__index', metatable);
  addFunctions(vm, metatable, {
    read: (handle, ...formats) => read(handle, formats, 2),
    write: (handle, ...values) => write(handle, values, 2),
    lines: (handle, ...formats) => lines(handle, formats, false),
    flush,
    close,
    seek(handle, from, distance) {
      const file = openFile(handle);
      const whence = check.option(from, 2, ['set', 'cur', 'end'], 'cur');
      const offset = check.integer(distance, 3, 0);
      return attempt(undefined, () => file.seek(whence, offset));
    },
    setvbuf(handle, mode) {
      openFile(handle);
      check.option(mode, 2, ['no', 'line', 'full']);
      return true;
    },
    __tostring: (handle) =>
      anyFile(handle).closed ? 'file (closed)' : `file (0x${vm.addressOf(handle).toString(16).padStart(8, '0')})`,
  });

  const table = addFunctions(vm, newRecord(vm, standard), {
    open(name, how) {
      const path = check.path(name, 1);
      const mode = check.string(how, 2, 'r');
      return attempt(path, () => wrap(OpenFile.open(host.files, path, mode)));
    },
    tmpfile: () => wrap(new OpenFile('', { readable: true, save: () => {} })),
    input: (target) => redirect('r', target),
    output: (target) => redirect('w', target),
    read: (...formats) => read(defaults.r, formats, 1),
    write: (...values) => write(defaults.w, values, 1),
    lines: (name, ...formats) =>
      name === undefined ? lines(defaults.r, formats, false) : lines(openOrRaise(name, 'r'), formats, true),
    flush: () => flush(defaults.w),
    close: (handle) => close(handle ?? defaults.w),
    type(...args) {
      const file = vm.payloadOf(check.any(args, 1));
      return file instanceof OpenFile ? (file.closed ? 'closed file' : 'file') : undefined;
    },
  });
  return { table, flushAll };
}
