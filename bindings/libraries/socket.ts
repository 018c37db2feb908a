import { LuaError } from '../../vm/errors.ts';
import { newRecord } from '../../vm/lib/runtime.ts';
import type { LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { failure, results } from './results.ts';

const UNREACHABLE = 'Network is unreachable';
const any = t.optional(t.raw);

/** What each method of a socket that can never connect gives. */
const RESULTS: readonly (readonly [string, readonly LuaValue[]])[] = [
  ['connect bind listen setpeername setsockname sendto getsockname getpeername', failure(UNREACHABLE)],
  ['accept receivefrom', failure('closed')],
  ['send', [...failure('closed'), 0]],
  ['receive', [...failure('closed'), '']],
  ['close shutdown settimeout setoption', [1]],
  ['getfd', [-1]],
  ['dirty', [false]],
  ['getstats', [0, 0, 0]],
];

function newSocket({ vm }: Binder): LuaTable {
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

/** As in LuaSocket, what `try` raises is a table of the message, by which `protect` tells it from a fault. */
function newTry({ vm }: Binder, finalizer: LuaValue): LuaFunction {
  return vm.newFunction('try', (...values) => {
    if (values[0] !== undefined && values[0] !== false) return values;
    if (finalizer !== undefined) vm.call(finalizer);
    const exception = vm.newTable();
    vm.rawSet(exception, 1, values[1]);
    throw new LuaError(typeof values[1] === 'string' ? values[1] : 'socket.try failed', exception);
  });
}

function protect({ vm }: Binder, body: LuaValue): LuaFunction {
  return vm.newFunction('protected', (...args) => {
    try {
      return vm.call(body, ...args);
    } catch (error) {
      if (error instanceof LuaError && vm.isTable(error.value)) return [undefined, vm.rawGet(error.value, 1)];
      throw error;
    }
  });
}

/** @param time Seconds since the Unix epoch. */
export function socketLibrary(time: () => number): Declaration {
  const library = defineNamespace('socket', 'LuaSocket on a machine with no network. Use cc.WebSocket to reach one.')
    .constants({ _VERSION: 'LuaSocket 3.0-rc1' })
    .func('gettime', 'The seconds of os.time, with their fraction.', [], t.number, time)
    .pure()
    .func('sleep', 'Returns at once: a page cannot block.', [t.number], t.none, () => undefined)
    .pure()
    .func('select', 'Two empty lists and "timeout", at once.', [], results, ({ vm }) => [
      vm.newTable(),
      vm.newTable(),
      'timeout',
    ])
    .pure()
    .func('skip', 'Its arguments, less the first few.', [t.integer, t.rest(t.raw)], results, (_, count, values) =>
      values.slice(count),
    )
    .pure()
    .func('newtry', 'A try that calls a function before it raises.', [any], t.raw, newTry)
    .pure()
    .func('protect', 'Wraps a function to give nil and the message where a try fails.', [t.raw], t.raw, protect)
    .pure();
  for (const name of ['tcp', 'tcp4', 'tcp6', 'udp', 'udp4', 'udp6']) {
    library.func(name, 'A socket that cannot connect.', [], t.raw, newSocket).creates();
  }
  for (const name of ['connect', 'connect4', 'connect6', 'bind']) {
    library.func(name, 'Gives nil and a message.', [], results, () => failure(UNREACHABLE));
  }
  return library;
}

/** The table of `require "socket"`. */
export function openSocket(lua: Binder, time: () => number): LuaTable {
  const { vm } = lua;
  const socket = lua.tableOf(socketLibrary(time));
  const unresolved = vm.newFunction('resolve', () => failure('host not found'));
  const gethostname = vm.newFunction('gethostname', () => 'localhost');
  const dns = { toip: unresolved, tohostname: unresolved, getaddrinfo: unresolved, gethostname };
  vm.rawSet(socket, 'dns', newRecord(vm, dns));
  vm.rawSet(socket, 'try', newTry(lua, undefined));
  return socket;
}
