import type { Engine } from '../engine.ts';
import type { HostPolicy } from './policy.ts';
import type { TcpDriver } from './tcp-driver.ts';

/** What a browser's WebSocket and that of `ws` have in common. */
export type RawSocket = Pick<
  WebSocket,
  'binaryType' | 'bufferedAmount' | 'protocol' | 'onopen' | 'onmessage' | 'onerror' | 'onclose' | 'send' | 'close'
> & { terminate?(): void };

/** The world's side of the network. */
export interface Transport {
  /** What a relative address is relative to; without one, such an address cannot be reached. */
  readonly base?: string;
  /** It must not follow a redirect to a host that `policy` does not allow. */
  fetch(url: URL, init: RequestInit, policy: HostPolicy | undefined): Promise<Response>;
  /** It must follow no redirect. */
  connect(url: URL, protocols: readonly string[]): RawSocket;
  /** Present where there are real sockets. */
  openTcp?(): TcpDriver;
  /** The gateway that `dev` has built in, which takes the place of the project's, and the hosts that it reaches. */
  readonly gateway?: { readonly url: string; readonly policy: HostPolicy };
  dispose?(): void;
}

/** All traffic from a game's scripts to other machines goes through this service. */
export class Network {
  transport: Transport | undefined = undefined;
  /** Without one, any host can be reached. */
  policy: HostPolicy | undefined = undefined;
  private readonly cancels = new Set<() => void>();
  private readonly refusedHosts = new Set<string>();

  constructor(private readonly engine: Engine) {}

  /** Whether the policy lets a script send the player to this address. */
  allows(address: string): boolean {
    return !this.policy || (URL.canParse(address) && this.policy.allows(new URL(address)));
  }

  /** Rejects, as it does with no network, for a host that is not allowed. */
  async fetch(address: string, init: RequestInit = {}): Promise<Response> {
    const { url, transport } = this.route(address, /^https?:$/);
    return transport.fetch(url, init, this.policy);
  }

  /** Throws for a host that is not allowed. */
  connect(address: string, protocols: readonly string[]): RawSocket {
    const { url, transport } = this.route(address, /^(ws|http)s?:$/);
    url.protocol = url.protocol.replace('http', 'ws');
    return transport.connect(url, protocols);
  }

  /** Until the returned function is called, a test run keeps to real time, and disposing the engine calls `cancel`. */
  track(cancel: () => void): () => void {
    const release = this.engine.background.holdRealTime();
    this.cancels.add(cancel);
    return () => {
      release();
      this.cancels.delete(cancel);
    };
  }

  /** Throws, and warns once, for a host that is not allowed. */
  checkHost(url: URL, policy: HostPolicy | undefined): void {
    if (!policy || policy.allows(url)) return;
    const refusal = `${url.hostname} cannot be reached: this run is held to loopback (see --allow-host)`;
    if (!this.refusedHosts.has(url.hostname)) this.engine.warn(refusal);
    this.refusedHosts.add(url.hostname);
    throw new Error(refusal);
  }

  dispose(): void {
    for (const cancel of this.cancels) cancel();
    this.transport?.dispose?.();
  }

  private route(address: string, schemes: RegExp): { url: URL; transport: Transport } {
    const { transport, policy } = this;
    if (!transport) throw new Error('there is no network');
    // Native Cocos takes an address that starts with its host.
    const whole = /^([\w-]+(\.[\w-]+)*:\d+(\/|$)|[\w-]+(\.[\w-]+)+\/)/.test(address) ? `http://${address}` : address;
    if (!URL.canParse(whole, transport.base)) throw new Error(`'${address}' is not a whole address`);
    const url = new URL(whole, transport.base);
    if (!schemes.test(url.protocol)) throw new Error(`an address cannot start with '${url.protocol}' here`);
    this.checkHost(url, policy);
    return { url, transport };
  }
}
