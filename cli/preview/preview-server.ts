import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { SiteIndex } from '../common/site-index.ts';
import { GuardedServer, isFromOwnPage } from '../dev/guarded-server.ts';

const HOST = '127.0.0.1';
/** The files that are named by their content. */
const IMMUTABLE = /^\/(blobs|engine-\w+|page-\w+)\//;

function setHeaders(response: ServerResponse, path: string): void {
  response.setHeader('cache-control', IMMUTABLE.test(path) ? 'max-age=31536000, immutable' : 'no-cache');
}

/** Serves a built site on loopback, as a static host would. It reads the folder at each request, so a new release shows. */
export class PreviewServer {
  readonly http: Server = new GuardedServer((request) => this.admits(request));

  static async start(site: string, port: number): Promise<PreviewServer> {
    // A project's own folder may hold a private key.
    if (!new SiteIndex(site).build()) throw new Error(`${site} is not a site; \`moonstage build\` writes one`);
    const server = new PreviewServer();
    const serveFile = sirv(site, { dev: true, extensions: ['html'], setHeaders });
    server.http.on('request', (request, response) => serveFile(request, response));
    await once(server.http.listen(port, HOST), 'listening');
    return server;
  }

  get url(): string {
    return `http://${HOST}:${(this.http.address() as AddressInfo).port}/`;
  }

  admits(request: IncomingMessage): boolean {
    return isFromOwnPage(request);
  }

  async close(): Promise<void> {
    const closed = once(this.http.close(), 'close');
    this.http.closeAllConnections();
    await closed;
  }
}
