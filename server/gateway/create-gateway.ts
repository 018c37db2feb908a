import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { Gateway, type GatewayOptions } from './gateway.ts';
import { PendingSockets } from './pending-sockets.ts';

export interface RunningGateway {
  readonly url: string;
  close(): Promise<void>;
}

/** Starts a gateway on a server of its own, by default on loopback and any free port. Plain requests get 200, for health checks. */
export async function createGateway(
  options: GatewayOptions & { host?: string; port?: number },
): Promise<RunningGateway> {
  const gateway = new Gateway(options);
  // Behind a proxy all sockets have its address, until their requests say whose they are.
  const limits = options.trustProxy ? { ...gateway.limits, connectionsPerAddress: Infinity } : gateway.limits;
  const pending = new PendingSockets(limits, options.onRefusal);
  const http = createServer((_, response) => {
    response.setHeader('connection', 'close').end('This is a WebSocket gateway.\n');
  });
  http.on('connection', (socket) => pending.add(socket)).on('upgrade', ({ socket }) => pending.remove(socket));
  await once(http.on('upgrade', gateway.upgrade).listen(options.port ?? 0, options.host ?? '127.0.0.1'), 'listening');
  const { address, port } = http.address() as AddressInfo;
  return {
    url: `ws://${isIP(address) === 6 ? `[${address}]` : address}:${port}/`,
    async close() {
      const closed = once(http.close(), 'close');
      http.closeAllConnections();
      gateway.close();
      await closed;
    },
  };
}
