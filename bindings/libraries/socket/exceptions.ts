import { LuaError } from '../../../vm/errors.ts';
import type { LuaFunction, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';

/** As in LuaSocket, what `try` raises is a table of the message, by which `protect` tells it from a fault. */
export function newTry({ vm }: Binder, finalizer: LuaValue): LuaFunction {
  return vm.newFunction('try', (...values) => {
    if (values[0] !== undefined && values[0] !== false) return values;
    if (finalizer !== undefined) vm.call(finalizer);
    const exception = vm.newTable();
    vm.rawSet(exception, 1, values[1]);
    throw new LuaError(typeof values[1] === 'string' ? values[1] : 'socket.try failed', exception);
  });
}

export function protect({ vm }: Binder, body: LuaValue): LuaFunction {
  return vm.newFunction('protected', (...args) => {
    try {
      return vm.call(body, ...args);
    } catch (error) {
      if (error instanceof LuaError && vm.isTable(error.value)) return [undefined, vm.rawGet(error.value, 1)];
      throw error;
    }
  });
}
