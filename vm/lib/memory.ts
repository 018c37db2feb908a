import { ArgumentError } from '../errors.ts';
import type { LuaTable, LuaUserdata } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { isTruthy, type Library, type LuaRuntime } from './runtime.ts';

const OPTIONS = ['collect', 'count', 'step', 'stop', 'restart', 'setpause', 'setstepmul', 'isrunning'] as const;
/** What `collectgarbage("count")` takes one table, function or userdata to weigh. */
const KILOBYTES_PER_OBJECT = 1 / 16;

/**
 * `collectgarbage`, `gcinfo` and `newproxy`. JavaScript's collector frees Lua's objects, and can be neither steered nor
 * asked, so the settings are only remembered, and the count is of the objects made since the last "collect".
 */
export function memoryLibrary(vm: LuaRuntime): Library {
  const check = new Arguments(vm);
  const settings = { setpause: 200, setstepmul: 200 };
  const proxyMetatables = new WeakSet<LuaTable>();
  const objectsMade = (): number => vm.addressOf(vm.newTable());
  const atStart = objectsMade();
  let collected = 0;
  let running = true;
  const kilobytes = (): number => (objectsMade() - collected) * KILOBYTES_PER_OBJECT;

  return {
    collectgarbage(name, argument) {
      const option = check.option(name, 1, OPTIONS, 'collect');
      if (option === 'count') return kilobytes();
      if (option === 'isrunning') return running;
      if (option === 'step') return true;
      if (option === 'setpause' || option === 'setstepmul') {
        const previous = settings[option];
        settings[option] = check.integer(argument, 2, 0);
        return previous;
      }
      if (option === 'collect') collected = objectsMade() - atStart;
      else running = option === 'restart';
      return 0;
    },
    gcinfo: () => Math.floor(kilobytes()),
    newproxy(model): LuaUserdata {
      if (!isTruthy(model)) return vm.newUserdata({}, undefined);
      const metatable = model === true ? vm.newTable() : vm.getMetatable(model);
      if (!metatable || (model !== true && !proxyMetatables.has(metatable))) {
        throw new ArgumentError(1, 'boolean or proxy expected');
      }
      proxyMetatables.add(metatable);
      return vm.newUserdata({}, metatable);
    },
  };
}
