import type { Endpoint } from '../../../core/net/tcp-driver.ts';
import { ArgumentError } from '../../../vm/errors.ts';
import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { type Codec, MISMATCH } from '../../tolua/codec.ts';
import { type Declaration, defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { failure, results } from '../results.ts';
import { userdata } from '../userdata.ts';
import { familyOf } from './dns.ts';
import { type Pattern, TcpSocket, UNREACHABLE } from './tcp-socket.ts';

const OPTIONS = ['keepalive', 'reuseaddr', 'tcp-nodelay', 'ipv6-v6only', 'linger', 'error'];

const self = userdata('tcp{any}', TcpSocket);
const client: Codec<TcpSocket> = {
  ...userdata('tcp{client}', TcpSocket),
  read(value, lua) {
    const socket = self.read(value, lua);
    return socket !== MISMATCH && socket.isClient ? socket : MISMATCH;
  },
};

export function connect(socket: TcpSocket, host: string, service: string): LuaValue[] {
  const port = /^\d+$/.test(service) ? Number(service) : Infinity;
  const error = port <= 0xffff ? socket.connect(host, port) : 'service not supported for socket type';
  return error ? failure(error) : [1];
}

function send(_: Binder, socket: TcpSocket, data: ByteString, first: number, last: number): LuaValue[] {
  const start = Math.max(0, first < 0 ? data.length + first : first - 1);
  const [sent, error] = socket.send(data.slice(start, Math.max(0, last < 0 ? data.length + last + 1 : last)));
  return error ? [undefined, error, start + sent] : [start + sent, undefined, undefined];
}

/** A number counts the prefix too. */
function patternOf(value: LuaValue, prefix: ByteString, lua: Binder): Pattern {
  const count = t.integer.read(value, lua);
  if (count !== MISMATCH && count >= 0) return Math.max(0, count - prefix.length);
  const text = value ?? '*l';
  if (typeof text === 'string' && /^\*[la]/.test(text)) return text[1] === 'l' ? 'line' : 'all';
  throw new ArgumentError(2, 'invalid receive pattern');
}

function receive(lua: Binder, socket: TcpSocket, pattern: LuaValue, prefix: ByteString): LuaValue[] {
  const [data, error] = socket.receive(patternOf(pattern, prefix, lua));
  return error ? [undefined, error, prefix + data] : [prefix + data, undefined, undefined];
}

function setTimeout(_: Binder, socket: TcpSocket, seconds: number, mode: string): number {
  if (!/^[btr]/.test(mode)) throw new ArgumentError(3, 'invalid timeout mode');
  socket.timeouts[mode[0] === 'b' ? 'block' : 'total'] = seconds >= 0 ? seconds : Infinity;
  return 1;
}

function shutDown(_: Binder, socket: TcpSocket, mode: string): number {
  if (!['send', 'receive', 'both'].includes(mode)) throw new ArgumentError(2, `invalid option '${mode}'`);
  if (mode !== 'receive') socket.shutDown('send');
  if (mode !== 'send') socket.shutDown('receive');
  return 1;
}

function checkOption(name: string): string {
  if (!OPTIONS.includes(name)) throw new ArgumentError(2, `unsupported option \`${name}'`);
  return name;
}

function getOption({ vm }: Binder, socket: TcpSocket, name: string): LuaValue {
  if (checkOption(name) === 'error') return socket.error;
  const isOn = socket.options.get(name) ?? false;
  if (name !== 'linger') return isOn;
  const linger = vm.newTable();
  vm.rawSet(linger, 'on', false);
  vm.rawSet(linger, 'timeout', 0);
  return linger;
}

const described = ({ address, port }: Endpoint): LuaValue[] => [address, port, familyOf(address)];

/** @param time Seconds since the Unix epoch. */
export function tcpMethods(time: () => number): Declaration {
  const methods = defineNamespace('socket.tcp', 'Internal.');
  const [range, count] = [[t.optional(t.integer, 1), t.optional(t.integer, -1)] as const, t.optional(t.number)];
  // quick-cocos2d-x Community adds the second, which looks the name up on another thread.
  for (const name of ['connect', 'setpeername', 'connectAsyn']) {
    methods.func(name, 'Connects to a host and a port.', [self, t.string, t.string], results, (_, socket, host, port) =>
      connect(socket, host, port),
    );
  }
  for (const name of ['bind', 'setsockname', 'listen', 'accept']) {
    methods.func(name, 'Fails: a game cannot be a server.', [self], results, () => failure(UNREACHABLE)).pure();
  }
  return methods
    .func('send', 'Sends a string or a part of it.', [client, t.byteString, ...range], results, send)
    .func('receive', 'Reads by a pattern.', [client, t.optional(t.raw), t.optional(t.byteString, '')], results, receive)
    .func('shutdown', 'Ends one direction or both.', [client, t.optional(t.string, 'both')], t.integer, shutDown)
    .func('close', 'Ends the connection.', [self], t.integer, (_, socket) => {
      socket.close();
      return 1;
    })
    .func(
      'settimeout',
      'In seconds.',
      [self, t.optional(t.number, -1), t.optional(t.string, 'b')],
      t.integer,
      setTimeout,
    )
    .func('gettimeout', 'For a wait, and in all.', [self], results, (_, { timeouts: { block, total } }) =>
      [block, total].map((seconds) => (seconds === Infinity ? -1 : seconds)),
    )
    .pure()
    .func('setoption', 'It is only remembered.', [self, t.string, t.truthy], t.integer, (_, socket, name, isOn) => {
      socket.options.set(checkOption(name), isOn);
      return 1;
    })
    .func('getoption', 'An option, or why connecting failed.', [self, t.string], t.raw, getOption)
    .pure()
    .func('getpeername', "The server's address, port and family.", [self], results, (_, { peer }) =>
      peer ? described(peer) : failure('Socket is not connected'),
    )
    .pure()
    .func('getsockname', 'The same for this end.', [self], results, (_, { connection, family }) =>
      described(connection?.ends?.local ?? { address: family === 'inet' ? '0.0.0.0' : '::', port: 0 }),
    )
    .pure()
    .func('getfamily', 'As it was made.', [self], t.string, (_, { family }) => (family === 'inet' ? 'inet4' : family))
    .pure()
    .func('getfd', 'A number of its own.', [self], t.integer, (_, socket) => (socket.isClosed ? -1 : socket.descriptor))
    .pure()
    .func('dirty', 'Whether data is waiting.', [self], t.boolean, (_, socket) => socket.hasData)
    .pure()
    .func('getstats', 'Bytes received and sent, and its age.', [client], results, (_, { stats }) => [
      stats.received,
      stats.sent,
      time() - stats.birth,
    ])
    .pure()
    .func('setstats', 'Sets them.', [client, count, count, count], t.integer, (_, { stats }, received, sent, age) => {
      stats.received = received ?? stats.received;
      stats.sent = sent ?? stats.sent;
      if (age !== undefined) stats.birth = time() - age;
      return 1;
    });
}
