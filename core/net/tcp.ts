import { readSettings } from '../assets/project-settings.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { gatewayDriver } from './gateway-driver.ts';
import { Network } from './network.ts';
import { parseHost } from './policy.ts';
import { TcpConnection } from './tcp-connection.ts';
import type { TcpDriver } from './tcp-driver.ts';

/** A script that gives a call less time than this, in seconds, is polling, and expects it to time out. */
const MIN_BLOCKING = 0.1;

export const isBlocking = (seconds: number): boolean => seconds >= MIN_BLOCKING;

/** How many calls may time out in a page before it returns to the browser. */
const MAX_TIMEOUTS = 1_000_000;
const CANNOT_WAIT = 'but a browser cannot wait: use a timeout of 0, and try again in the next frame';

const IP_ADDRESS = /^([\d.]+|\[.*\])$/;
const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

/** A host as `URL` spells it, if it is one. */
function hostOf(name: string): string | undefined {
  try {
    return parseHost(name);
  } catch {
    return undefined;
  }
}

/** The service through which a game's TCP connections and name lookups go. */
export class Tcp {
  private readonly network: Network;
  private readonly driver: TcpDriver | undefined;

  private timeouts = 0;

  constructor(private readonly engine: Engine) {
    const network = (this.network = engine.service(Network));
    const { transport } = network;
    const { gateway } = readSettings(engine.files.project);
    if (transport?.openTcp) {
      this.driver = transport.openTcp();
    } else if (transport?.gateway) {
      this.driver = gatewayDriver(transport.gateway.url, (url, protocols) =>
        transport.connect(new URL(url), protocols),
      );
    } else if (gateway !== undefined) {
      this.driver = gatewayDriver(gateway, (url, protocols) => network.connect(url, protocols));
    }
  }

  /** Whether a call can wait for the network, which in a browser it cannot. */
  get canWait(): boolean {
    return this.driver?.poll !== undefined;
  }

  /** Starts to connect, or gives Node's code for why it cannot. */
  connect(name: string, port: number): TcpConnection | string {
    const host = hostOf(name);
    if (host === undefined) return 'ENOTFOUND';
    const driver = this.driverFor(host);
    if (!driver) return 'ENETUNREACH';
    try {
      return new TcpConnection(this.engine, driver, { address: withoutBrackets(host), port });
    } catch (error) {
      // Such as a `ws` gateway on an `https` page.
      this.engine.renderer.warnOnce(`TCP cannot be used: ${messageOf(error)}`);
      return 'ENETUNREACH';
    }
  }

  /** The addresses of a host. One that may not be reached is not looked up, and has none. */
  lookUp(name: string): readonly string[] {
    const host = hostOf(name);
    if (host === undefined) return [];
    return IP_ADDRESS.test(host) ? [withoutBrackets(host)] : (this.driverFor(host)?.lookUp(host) ?? []);
  }

  /** The name of a host, under the same rule. */
  lookUpName(name: string): string | undefined {
    const host = hostOf(name);
    if (host === undefined || !IP_ADDRESS.test(host)) return host;
    return this.driverFor(host)?.lookUpName?.(withoutBrackets(host));
  }

  /** Brings every connection up to date. */
  poll(): void {
    this.driver?.poll?.(0);
  }

  /**
   * A function that waits until some connection may have changed, or gives false once `seconds` have passed.
   * @param call What is waiting, for the warning, and for the error where an endless wait cannot be had.
   * @param isAvoidable Whether the same call need not wait in a browser, and so deserves no warning elsewhere.
   */
  waiter(call: string, seconds: number, isAvoidable = false): () => boolean {
    const { driver, engine } = this;
    const deadline = performance.now() + 1000 * seconds;
    return () => {
      const left = deadline - performance.now();
      if (left > 0 && isBlocking(seconds) && !(isAvoidable && this.canWait)) {
        const advice = `${call} has to wait, ${CANNOT_WAIT}`;
        engine.renderer.warnOnce(advice);
        if (!driver?.poll && seconds === Infinity) throw new Error(advice);
      }
      if (!driver?.poll) this.countTimeout();
      if (left <= 0 || !driver?.poll) return false;
      driver.poll(left);
      return true;
    };
  }

  dispose(): void {
    this.driver?.dispose?.();
  }

  /** Nothing arrives in a page while a script runs, so one that loops until something does would hang it. */
  private countTimeout(): void {
    if (this.timeouts++ === 0) queueMicrotask(() => (this.timeouts = 0));
    if (this.timeouts > MAX_TIMEOUTS) throw new Error(`a loop keeps asking a socket, ${CANNOT_WAIT}`);
  }

  private driverFor(host: string): TcpDriver | undefined {
    const { network, driver } = this;
    try {
      network.checkHost(new URL(`http://${host}`), network.policy ?? network.transport?.gateway?.policy);
    } catch {
      return undefined;
    }
    if (!driver) this.engine.renderer.warnOnce('TCP needs a gateway in a browser: set `gateway` in moonstage.json');
    return driver;
  }
}
