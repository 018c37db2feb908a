import type { Socket } from 'node:net';
import { AddressCounts, clientAddressOf } from './addresses.ts';
import type { GatewayLimits } from './limits.ts';

/** Limits the sockets that have connected, and have not asked for a WebSocket yet. */
export class PendingSockets {
  /** The oldest comes first. */
  private readonly sockets = new Map<Socket, { readonly address: string; readonly timer: NodeJS.Timeout }>();
  private readonly counts = new AddressCounts();

  constructor(
    private readonly limits: GatewayLimits,
    private readonly onRefusal?: (message: string) => void,
  ) {}

  add(socket: Socket): void {
    const { connections, connectionsPerAddress, connectMs } = this.limits;
    const address = clientAddressOf(socket.remoteAddress ?? '');
    if (this.counts.of(address) >= connectionsPerAddress) {
      return this.drop(socket, `${address} already has ${connectionsPerAddress} sockets that have not upgraded`);
    }
    // A player upgrades at once, so to drop the oldest lets players in while others hold sockets open.
    if (this.sockets.size >= connections) {
      const [oldest = socket] = this.sockets.keys();
      this.drop(oldest, `there are already ${connections} sockets that have not upgraded`);
    }
    const timer = setTimeout(() => this.drop(socket, `a socket of ${address} did not upgrade in time`), connectMs);
    this.sockets.set(socket, { address, timer });
    this.counts.add(address, 1);
    socket.once('close', () => this.remove(socket));
  }

  remove(socket: Socket): void {
    const pending = this.sockets.get(socket);
    if (!pending) return;
    clearTimeout(pending.timer);
    this.sockets.delete(socket);
    this.counts.add(pending.address, -1);
  }

  private drop(socket: Socket, reason: string): void {
    this.remove(socket);
    socket.destroy();
    this.onRefusal?.(reason);
  }
}
