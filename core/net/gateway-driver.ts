/** TCP through a WebSocket gateway. docs/tcp.md describes the protocol. */

import type { RawSocket } from './network.ts';
import type { TcpDriver, TcpLink, TcpListener } from './tcp-driver.ts';

const MAX_FRAME = 64 * 1024;
const NORMAL = 1000;
/** A page is not told its own address. */
const UNKNOWN = { address: '0.0.0.0', port: 0 };

class GatewayLink implements TcpLink {
  /** What waits for the WebSocket to open. */
  private early: Uint8Array[] | undefined = [];
  private earlyBytes = 0;
  private isClosed = false;

  constructor(
    private readonly raw: RawSocket,
    host: string,
    port: number,
    listener: TcpListener,
  ) {
    raw.binaryType = 'arraybuffer';
    raw.onopen = () => {
      const frames = this.early ?? [];
      [this.early, this.earlyBytes] = [undefined, 0];
      for (const frame of frames) this.send(frame);
      if (this.isClosed) raw.close(NORMAL);
      else listener.opened({ address: host, port }, UNKNOWN);
    };
    raw.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (!this.isClosed && typeof data !== 'string' && data.byteLength > 0) listener.received(new Uint8Array(data));
    };
    // A close follows, and a browser does not reveal the cause of either.
    raw.onerror = () => undefined;
    raw.onclose = () => {
      if (!this.isClosed) listener.closed(this.early ? 'ECONNREFUSED' : 'ECONNRESET');
    };
  }

  get bufferedAmount(): number {
    return this.earlyBytes + this.raw.bufferedAmount;
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += MAX_FRAME) this.send(bytes.subarray(at, at + MAX_FRAME));
  }

  end(): void {
    this.send(new Uint8Array(0));
  }

  close(): void {
    this.isClosed = true;
    if (this.earlyBytes === 0) this.raw.close(NORMAL);
  }

  private send(frame: Uint8Array): void {
    if (!this.early) return this.raw.send(frame as Uint8Array<ArrayBuffer>);
    this.early.push(frame);
    this.earlyBytes += frame.length;
  }
}

function addressFor(gateway: string, host: string, port: number): string {
  const target = encodeURIComponent(`${host.includes(':') ? `[${host}]` : host}:${port}`);
  if (gateway.includes('{target}')) return gateway.replaceAll('{target}', target);
  return `${gateway}${gateway.includes('?') ? '&' : '?'}target=${target}`;
}

export function gatewayDriver(gateway: string, open: (address: string, protocols: string[]) => RawSocket): TcpDriver {
  return {
    connect: (host, port, listener) =>
      new GatewayLink(open(addressFor(gateway, host, port), ['binary']), host, port, listener),
    // The gateway looks names up, so each stands for its own address.
    lookUp: (name) => [name === 'localhost' ? '127.0.0.1' : name],
  };
}
