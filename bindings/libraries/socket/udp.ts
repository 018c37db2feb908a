import type { LuaTable, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { failure } from '../results.ts';
import { UNREACHABLE } from './tcp-socket.ts';

/** What each method gives on a machine with no network. */
const RESULTS: readonly (readonly [string, readonly LuaValue[]])[] = [
  ['setpeername setsockname sendto getsockname getpeername', failure(UNREACHABLE)],
  ['send receive receivefrom', failure('closed')],
  ['close settimeout setoption', [1]],
  ['getfd', [-1]],
  ['dirty', [false]],
];

/** A browser has no UDP. */
export function newUdpSocket({ vm }: Binder): LuaTable {
  const socket = vm.newTable();
  for (const [names, result] of RESULTS) {
    for (const name of names.split(' ')) {
      vm.rawSet(
        socket,
        name,
        vm.newFunction(name, () => result),
      );
    }
  }
  return socket;
}
