import type { Engine } from '../engine.ts';
import { Network } from './network.ts';
import type { Endpoint, TcpDriver, TcpLink, TcpListener } from './tcp-driver.ts';

/** A page cannot slow a WebSocket down, and a hidden tab runs no frames. Past this the connection is given up. */
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
/** What a waiting piece weighs, besides its data. */
const PIECE_BYTES = 64;

/** A TCP connection whose owner asks what has happened, as with a system's socket. */
export class TcpConnection implements TcpListener {
  state: 'connecting' | 'open' | 'closed' = 'connecting';
  /** Set once it has opened. */
  ends: { readonly peer: Endpoint; readonly local: Endpoint } | undefined = undefined;
  /** Whether no more will arrive than is waiting to be read. */
  hasEnded = false;
  /** Why it closed, as Node names it. */
  error: string | undefined = undefined;
  readonly link: TcpLink;
  private readonly untrack: () => void;
  /** A queue made of two stacks. */
  private arrived: Uint8Array[] = [];
  private next: Uint8Array[] = [];
  private unread = 0;

  constructor(
    private readonly engine: Engine,
    driver: TcpDriver,
    readonly target: Endpoint,
  ) {
    this.link = driver.connect(target.address, target.port, this);
    this.untrack = engine.service(Network).track(() => this.close());
  }

  get hasData(): boolean {
    return this.unread > 0;
  }

  /** The next piece that has arrived. What came before a close can still be read. */
  read(): Uint8Array | undefined {
    if (this.next.length === 0) [this.next, this.arrived] = [this.arrived.reverse(), this.next];
    const piece = this.next.pop();
    if (!piece) return undefined;
    this.unread -= piece.length + PIECE_BYTES;
    this.link.acknowledge?.(piece.length);
    return piece;
  }

  close(): void {
    if (this.state === 'closed') return;
    this.state = 'closed';
    this.hasEnded = true;
    this.link.close();
    this.untrack();
  }

  opened(peer: Endpoint, local: Endpoint): void {
    this.state = 'open';
    this.ends = { peer, local };
  }

  received(bytes: Uint8Array): void {
    if (this.unread > MAX_UNREAD_BYTES && !this.link.acknowledge) {
      this.engine.warn(`a TCP connection was closed: more than ${MAX_UNREAD_BYTES / 2 ** 20} MiB were left unread`);
      return this.close();
    }
    this.arrived.push(bytes);
    this.unread += bytes.length + PIECE_BYTES;
  }

  ended(): void {
    this.hasEnded = true;
  }

  closed(code: string): void {
    this.error = code;
    this.close();
  }
}
