import type { LuaHost, LuaTable, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { dateFields, formatDate, isSummerTime } from './date.ts';
import { attempt, readExisting } from './file.ts';
import { addFunctions, isTruthy, type LuaRuntime, newRecord } from './runtime.ts';

/** @param flushFiles Writes out the files that are still open, before the script exits. */
export function osLibrary(vm: LuaRuntime, host: LuaHost, flushFiles: () => void): LuaTable {
  const check = new Arguments(vm);
  const { files } = host;
  let temporaryNames = 0;

  function timeOf(table: LuaTable): LuaValue {
    const field = (name: string, fallback?: number): number => {
      const value = check.toNumber(vm.get(table, name)) ?? fallback;
      if (value === undefined) throw new Error(`field '${name}' missing in date table`);
      return Math.trunc(value);
    };
    const [day, month, year] = [field('day'), field('month'), field('year')];
    const date = new Date(2000, 0, 1, 12);
    date.setFullYear(year, month - 1, day);
    date.setHours(field('hour', 12), field('min', 0), field('sec', 0));
    if (Number.isNaN(date.getTime())) return undefined;
    // A stated isdst overrides the zone's rule, as in C's mktime; scripts find their zone's offset this way.
    const stated = vm.get(table, 'isdst');
    const hours = stated === undefined ? 0 : Number(isSummerTime(date)) - Number(isTruthy(stated));
    return date.getTime() / 1000 + hours * 3600;
  }

  return addFunctions(vm, vm.newTable(), {
    clock: () => host.clock(),
    time: (table) => (table === undefined ? Math.floor(host.time()) : timeOf(check.table(table, 1))),
    difftime: (later, earlier) => check.integer(later, 1) - check.integer(earlier, 2, 0),
    date(text, time) {
      const given = check.string(text, 1, '%c');
      const utc = given[0] === '!';
      const format = utc ? given.slice(1) : given;
      const date = new Date(check.integer(time, 2, host.time()) * 1000);
      if (Number.isNaN(date.getTime())) return undefined;
      return format === '*t' ? newRecord(vm, dateFields(date, utc)) : formatDate(format, date, utc);
    },
    getenv(name) {
      check.string(name, 1);
      return undefined;
    },
    setlocale: (locale) => (locale === undefined || locale === '' || locale === 'C' ? 'C' : undefined),
    tmpname: () => `lua_${Math.floor(host.time())}_${++temporaryNames}.tmp`,
    remove(name) {
      const path = check.path(name, 1);
      return attempt(path, () => {
        readExisting(files, path);
        files.remove(path);
        return true;
      });
    },
    rename(oldName, newName) {
      const from = check.path(oldName, 1);
      const to = check.path(newName, 2);
      return attempt(from, () => {
        if (files.isFolder?.(from)) {
          files.renameFolder?.(from, to);
          return true;
        }
        const bytes = readExisting(files, from);
        files.write(to, bytes);
        if (from === to) return true;
        files.remove(from);
        // Two spellings of one path: the removal took the only copy.
        if (!files.read(to)) files.write(to, bytes);
        return true;
      });
    },
    exit(status) {
      const code = typeof status === 'boolean' ? Number(!status) : check.integer(status, 1, 0);
      flushFiles();
      host.exit(code);
      throw new Error(`os.exit(${code}) was called`);
    },
  });
}
