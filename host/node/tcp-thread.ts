import type { Socket } from 'node:net';
import type { MessagePort } from 'node:worker_threads';
import type { Endpoint } from '../../core/net/tcp-driver.ts';

export type Command =
  | { readonly type: 'connect'; readonly id: number; readonly host: string; readonly port: number }
  | { readonly type: 'write'; readonly id: number; readonly bytes: Uint8Array }
  | { readonly type: 'acknowledge'; readonly id: number; readonly count: number }
  | { readonly type: 'end' | 'close' | 'start' | 'flush'; readonly id: number }
  | { readonly type: 'lookUp' | 'lookUpName'; readonly id: number; readonly host: string };

export type Report =
  | { readonly type: 'opened'; readonly id: number; readonly peer: Endpoint; readonly local: Endpoint }
  | { readonly type: 'received'; readonly id: number; readonly bytes: Uint8Array }
  | { readonly type: 'written'; readonly id: number; readonly count: number }
  | { readonly type: 'ended'; readonly id: number }
  | { readonly type: 'closed'; readonly id: number; readonly code: string }
  | { readonly type: 'answer'; readonly id: number; readonly values: readonly string[] };

export interface ThreadData {
  readonly port: MessagePort;
  /** How many reports have been posted. The game's thread sleeps on it. */
  readonly posted: Int32Array;
}

/** Runs the sockets on a thread of their own. The thread is started from this function's text, so it uses nothing outside it. */
export function runSockets(): void {
  /** A socket is paused while the game has this many of its bytes unread. */
  const MAX_UNREAD = 2 ** 20;
  /** How long a closed socket may take to send what is left. */
  const LINGER_MS = 30_000;
  const net = process.getBuiltinModule('node:net');
  const dns = process.getBuiltinModule('node:dns');
  const { port, posted } = process.getBuiltinModule('node:worker_threads').workerData as ThreadData;
  const links = new Map<number, { readonly socket: Socket; unread: number }>();

  const report = (message: Report): void => {
    port.postMessage(message);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  };

  const connect = (id: number, host: string, remotePort: number): void => {
    const socket = net.connect({ host, port: remotePort, allowHalfOpen: true, noDelay: true, autoSelectFamily: true });
    const link = { socket, unread: 0 };
    let code = 'ECONNRESET';
    links.set(id, link);
    socket.on('connect', () => {
      const peer = { address: socket.remoteAddress ?? host, port: remotePort };
      report({ type: 'opened', id, peer, local: { address: socket.localAddress ?? '', port: socket.localPort ?? 0 } });
    });
    socket.on('data', (bytes) => {
      report({ type: 'received', id, bytes: new Uint8Array(bytes) });
      if ((link.unread += bytes.length) >= MAX_UNREAD) socket.pause();
    });
    socket.on('end', () => report({ type: 'ended', id }));
    socket.on('error', (error: NodeJS.ErrnoException) => (code = error.code ?? code));
    socket.on('close', () => {
      links.delete(id);
      report({ type: 'closed', id, code });
    });
  };

  const close = (socket: Socket): void => {
    if (socket.writableLength === 0) return void socket.destroy();
    // To close with data unread would reset the connection, and lose what is still to be sent.
    socket.removeAllListeners('data').resume().destroySoon();
    socket.setTimeout(LINGER_MS, () => socket.destroy());
  };

  port.on('message', (command: Command) => {
    const { id } = command;
    const link = links.get(id);
    const answer = (values: readonly string[]): void => report({ type: 'answer', id, values });
    switch (command.type) {
      case 'start':
        return answer([]);
      case 'connect':
        return connect(id, command.host, command.port);
      case 'write':
        return void link?.socket.write(command.bytes, () =>
          report({ type: 'written', id, count: command.bytes.length }),
        );
      case 'acknowledge':
        if (link && (link.unread -= command.count) < MAX_UNREAD) link.socket.resume();
        return;
      case 'end':
        return void link?.socket.end();
      case 'close':
        return link && close(link.socket);
      case 'lookUp':
        return dns.lookup(command.host, { all: true }, (error, found) =>
          answer(error ? [] : found.map(({ address }) => address)),
        );
      case 'lookUpName':
        return dns.lookupService(command.host, 0, (error, name) => answer(error ? [] : [name]));
      case 'flush': {
        const sockets = [...links.values()].map(({ socket }) => socket);
        const closed = sockets.map((socket) => new Promise((resolve) => socket.on('close', resolve)));
        sockets.forEach(close);
        return void Promise.all(closed).then(() => answer([]));
      }
    }
  });
}
