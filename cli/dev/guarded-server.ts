import { type IncomingMessage, Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { rejectUpgrade } from '../../server/dialog-server.ts';

const REFUSAL = 'This server answers only its own page.';

/** An HTTP server that refuses a request or an upgrade before any listener gets it, including the project's own listeners. */
export class GuardedServer extends Server {
  constructor(private readonly admits: (request: IncomingMessage) => boolean) {
    super();
  }

  override emit(event: string, ...args: unknown[]): boolean {
    const isGuarded = event === 'request' || event === 'upgrade';
    if (!isGuarded || this.admits(args[0] as IncomingMessage)) return super.emit(event, ...args);
    if (event === 'request') {
      (args[1] as ServerResponse).writeHead(403, { 'content-type': 'text/plain; charset=utf-8' }).end(REFUSAL);
    } else {
      rejectUpgrade(args[1] as Duplex, 403);
    }
    return true;
  }
}
