import { type IncomingMessage, Server, type ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { DEV_GATEWAY_PATH } from '../../devtools/page/gateway.ts';
import { rejectUpgrade } from '../../server/dialog-server.ts';
import type { Gateway } from '../../server/gateway/gateway.ts';

const REFUSAL = 'This server answers only its own page.';

/**
 * Refuses other sites. Their requests have a foreign `Host` (DNS rebinding), a foreign `Origin`, or, for an image, a
 * script or a frame, a foreign `Sec-Fetch-Site`. A link from another site may still open the page.
 */
export function isFromOwnPage({ headers }: IncomingMessage, ownName?: string): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': use } = headers;
  if (site !== 'none' && site !== 'same-origin' && use !== 'document') return false;
  const name = host.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  const local = isIP(name) !== 0 || name === 'localhost' || name === ownName;
  return local && (origin === undefined || origin === `http://${host}`);
}

/** An HTTP server that refuses a request or an upgrade before any listener gets it, including the project's own listeners. */
export class GuardedServer extends Server {
  constructor(
    private readonly admits: (request: IncomingMessage) => boolean,
    private readonly gateway?: Gateway,
  ) {
    super();
  }

  /** Node emits `upgrade` only where it has a listener. The gateway is none, since a project's may close what is not its own. */
  override listenerCount(event: string): number {
    return Math.max(super.listenerCount(event), Number(event === 'upgrade'));
  }

  override emit(event: string, ...args: unknown[]): boolean {
    const isGuarded = event === 'request' || event === 'upgrade';
    if (!isGuarded) return super.emit(event, ...args);
    const request = args[0] as IncomingMessage;
    if (this.admits(request)) {
      if (event === 'request') return super.emit(event, ...args);
      if (this.gateway && request.url?.split('?')[0] === DEV_GATEWAY_PATH)
        this.gateway.upgrade(request, args[1] as Duplex, args[2] as Buffer);
      else if (!super.emit(event, ...args)) rejectUpgrade(args[1] as Duplex, 404);
      return true;
    }
    if (event === 'request') {
      (args[1] as ServerResponse).writeHead(403, { 'content-type': 'text/plain; charset=utf-8' }).end(REFUSAL);
    } else {
      rejectUpgrade(args[1] as Duplex, 403);
    }
    return true;
  }
}
