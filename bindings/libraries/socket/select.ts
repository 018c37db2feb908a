import { isBlocking, Tcp } from '../../../core/net/tcp.ts';
import { ArgumentError } from '../../../vm/errors.ts';
import type { LuaTable, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { TcpSocket } from './tcp-socket.ts';

type Watched = readonly (readonly [LuaValue, TcpSocket])[];

/** Whatever is not an open TCP socket is passed over. */
function socketsIn(list: LuaValue, position: number, { vm }: Binder): Watched {
  if (list === undefined) return [];
  if (!vm.isTable(list)) throw new ArgumentError(position, `table expected, got ${vm.typeOf(list)}`);
  const watched: [LuaValue, TcpSocket][] = [];
  for (let i = 1, value = vm.get(list, i); value !== undefined; value = vm.get(list, ++i)) {
    const socket = vm.payloadOf(value);
    if (socket instanceof TcpSocket && !socket.isClosed) watched.push([value, socket]);
  }
  return watched;
}

/** A list in which each socket is also the key of its place. */
function setOf(ready: Watched, { vm }: Binder): LuaTable {
  const table = vm.newTable();
  ready.forEach(([value], i) => {
    vm.rawSet(table, i + 1, value);
    vm.rawSet(table, value, i + 1);
  });
  return table;
}

export function select(lua: Binder, toRead: LuaValue, toWrite: LuaValue, timeout: number): LuaValue[] {
  const [readers, writers] = [socketsIn(toRead, 1, lua), socketsIn(toWrite, 2, lua)];
  // With no sockets it is a sleep, which returns at once.
  const seconds = readers.length + writers.length === 0 ? 0 : timeout >= 0 ? timeout : Infinity;
  const tcp = lua.engine.service(Tcp);
  const wait = tcp.waiter('select', seconds, writers.length > 0);
  tcp.poll();
  // It is the other usual way to wait for a connection.
  if (isBlocking(seconds)) for (const [, socket] of writers) socket.assumeConnected();
  do {
    const ready = [readers.filter(([, each]) => each.isReadable), writers.filter(([, each]) => each.isWritable)];
    if (ready.some(({ length }) => length > 0)) return ready.map((sockets) => setOf(sockets, lua));
  } while (wait());
  return [lua.vm.newTable(), lua.vm.newTable(), 'timeout'];
}
