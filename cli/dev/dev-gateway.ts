import type { IncomingMessage } from 'node:http';
import { HostPolicy, isLoopback, parseHost } from '../../core/net/policy.ts';
import { Gateway } from '../../server/gateway/gateway.ts';

const isFromThisMachine = ({ socket }: IncomingMessage): boolean =>
  isLoopback(parseHost(socket.remoteAddress?.split('%')[0] ?? '::'));

/**
 * The gateway that `dev` has built in. It reaches loopback and the listed hosts, on any port. For another machine it
 * reaches the listed hosts alone, so that `--host` does not open this machine's private ports to the network.
 */
export function devGateway(hosts: readonly string[], admits: (request: IncomingMessage) => boolean): Gateway {
  const policy = new HostPolicy(hosts);
  return new Gateway({
    allow: ({ host }, request) => policy.hosts.includes(host) || (isLoopback(host) && isFromThisMachine(request)),
    origins: admits,
  });
}
