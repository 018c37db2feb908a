/** LuaSocket 3.0-rc1, which Cocos links in, as a TCP client. */

import type { TcpConnection } from '../../../core/net/tcp-connection.ts';
import { Tcp } from '../../../core/net/tcp.ts';
import type { LuaTable, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { failure, results } from '../results.ts';
import { userdataMaker } from '../userdata.ts';
import { dnsLibrary } from './dns.ts';
import { newTry, protect } from './exceptions.ts';
import { select } from './select.ts';
import { connect, tcpMethods } from './tcp-methods.ts';
import { type Family, TcpSocket, UNREACHABLE } from './tcp-socket.ts';
import { newUdpSocket } from './udp.ts';

const FAMILIES: Readonly<Record<string, Family>> = { '': 'inet', 4: 'inet', 6: 'inet6' };
/** After the three standard streams. */
const FIRST_DESCRIPTOR = 3;
const any = t.optional(t.raw);

const describe = ({ isClient, descriptor }: TcpSocket): string =>
  `tcp{${isClient ? 'client' : 'master'}}: 0x${descriptor.toString(16).padStart(8, '0')}`;

function addTcp(library: Declaration, lua: Binder, time: () => number): void {
  const toLua = userdataMaker(lua, tcpMethods(time), describe);
  // As in LuaSocket, a socket that no script can reach is closed.
  const abandoned = new FinalizationRegistry<TcpConnection>((connection) => connection.close());
  let descriptor = FIRST_DESCRIPTOR;
  const newSocket = (family: Family): TcpSocket => {
    const socket = new TcpSocket(lua.engine.service(Tcp), family, descriptor++, (owner, connection) => {
      abandoned.unregister(owner);
      abandoned.register(owner, connection, owner);
    });
    socket.stats.birth = time();
    return socket;
  };
  const connected = (family: Family, host: string, port: string): LuaValue[] => {
    const socket = newSocket(family);
    const result = connect(socket, host, port);
    return result[0] ? [toLua(socket)] : result;
  };
  for (const [suffix, family] of Object.entries(FAMILIES)) {
    library
      .func(`tcp${suffix}`, 'A TCP socket that is not connected yet.', [], t.raw, () => toLua(newSocket(family)))
      .creates()
      .func(
        `connect${suffix}`,
        'A socket connected to a host and a port.',
        [t.string, t.string],
        results,
        (_, host, port) => connected(family, host, port),
      )
      .func(`udp${suffix}`, 'A socket that cannot send: there is no UDP.', [], t.raw, newUdpSocket)
      .creates();
  }
}

/**
 * The table of `require "socket"`.
 * @param time Seconds since the Unix epoch.
 */
export function openSocket(lua: Binder, time: () => number): LuaTable {
  const library = defineNamespace('socket', 'LuaSocket, as a TCP client. A browser reaches servers through a gateway.')
    .constants({ _VERSION: 'LuaSocket 3.0-rc1', _SETSIZE: 1024, BLOCKSIZE: 2048 })
    .func('gettime', 'The seconds of os.time, with their fraction.', [], t.number, time)
    .pure()
    .func('sleep', 'Returns at once: a page cannot block.', [t.number], t.none, () => undefined)
    .pure()
    .func(
      'select',
      'Of two lists of sockets, those that can be read and written.',
      [any, any, t.optional(t.number, -1)],
      results,
      select,
    )
    .func('bind', 'Gives nil and a message: a game cannot be a server.', [], results, () => failure(UNREACHABLE))
    .pure()
    .func('skip', 'Its arguments, less the first few.', [t.integer, t.rest(t.raw)], results, (_, count, values) =>
      values.slice(count),
    )
    .pure()
    .func('newtry', 'A try that calls a function before it raises.', [any], t.raw, newTry)
    .pure()
    .func('protect', 'Wraps a function to give nil and the message where a try fails.', [t.raw], t.raw, protect)
    .pure();
  addTcp(library, lua, time);
  const socket = lua.tableOf(library);
  lua.vm.rawSet(socket, 'dns', lua.tableOf(dnsLibrary));
  lua.vm.rawSet(socket, 'try', newTry(lua, undefined));
  return socket;
}
