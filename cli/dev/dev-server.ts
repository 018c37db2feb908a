import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { basename, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { lookup } from 'mrmime';
import { messageOf } from '../../core/errors.ts';
import { DEBUG_PATH } from '../../devtools/debugger/protocol.ts';
import { BLOB_FOLDER, SITE_MANIFEST } from '../../host/project/site.ts';
import { readBytes, readIfPresent } from '../../host/node/disk.ts';
import type { Gateway } from '../../server/gateway/gateway.ts';
import { openProject } from '../common/project.ts';
import { devGateway } from './dev-gateway.ts';
import { EditFeed } from './edit-feed.ts';
import { GuardedServer, isFromOwnPage } from './guarded-server.ts';
import { ServedPage, type ServedPageOptions } from './served-page.ts';
import { ServedProject } from './served-project.ts';

export interface DevServerOptions extends ServedPageOptions {
  /** The default is loopback. */
  readonly host?: string;
  /** The default is any free one. */
  readonly port?: number;
  /** A folder of releases that the game may update from. The page forgets them when it is loaded again. */
  readonly updates?: { readonly site: string; readonly publicKey: string };
}

interface Reply {
  readonly type: string;
  readonly body: string | Uint8Array;
}

/** Serves the player's page, the engine, one project's files and notifications of their edits, and nothing else. */
export class DevServer {
  readonly project: ServedProject;
  private readonly page: ServedPage;
  private readonly edits: EditFeed;
  private readonly gateway: Gateway;
  readonly http: Server;

  static async start(options: DevServerOptions): Promise<DevServer> {
    openProject(options.folder);
    const server = new DevServer(options);
    server.project.manifest();
    const { error } = await server.page.refresh();
    if (error !== undefined) throw new Error(error);
    await once(server.http.listen(options.port ?? 0, options.host ?? '127.0.0.1'), 'listening');
    return server;
  }

  private constructor(private readonly options: DevServerOptions) {
    this.project = new ServedProject(options.folder);
    this.page = new ServedPage(options);
    this.edits = new EditFeed(resolve(options.folder), this.page);
    const admits = this.admits.bind(this);
    this.gateway = devGateway(options.allowHosts ?? [], admits);
    this.http = new GuardedServer(admits, this.gateway);
    this.http.on('request', (request, response) => void this.respond(request, response));
  }

  get url(): string {
    const { address, port } = this.http.address() as AddressInfo;
    return `http://${isIP(address) === 6 ? `[${address}]` : address}:${port}/`;
  }

  async close(): Promise<void> {
    const closed = once(this.http.close(), 'close');
    this.http.closeAllConnections();
    this.gateway.close();
    await Promise.all([closed, this.edits.close()]);
  }

  admits(request: IncomingMessage): boolean {
    return isFromOwnPage(request, this.options.host);
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, { type, body }: Reply): void => {
      response.writeHead(status, {
        'content-type': type,
        'cache-control': 'no-store',
        'x-content-type-options': 'nosniff',
      });
      response.end(body);
    };
    const refuse = (status: number, body: string): void => send(status, { type: 'text/plain; charset=utf-8', body });
    if (request.url === '/edits') return this.edits.add(response);
    try {
      const path = (request.url ?? '/').replace(/\?.*/, '').slice(1);
      if (path === DEBUG_PATH && this.options.relay) return await this.options.relay.pass(request, response);
      if (path === '' && request.headers.accept?.includes('text/html')) this.options.relay?.releaseGame();
      if (path === '') await this.page.refresh();
      const reply = this.route(path);
      if (reply) send(200, reply);
      else refuse(404, 'Not found.');
    } catch (error) {
      refuse(422, messageOf(error));
    }
  }

  private route(path: string): Reply | undefined {
    const own = this.page.files.get(unescape(path));
    if (own)
      return { type: path ? (lookup(path) ?? 'application/octet-stream') : 'text/html; charset=utf-8', body: own };
    if (path === SITE_MANIFEST) return { type: 'application/json', body: JSON.stringify(this.project.manifest()) };
    if (path.startsWith(BLOB_FOLDER)) {
      const body = this.project.blob(path.slice(BLOB_FOLDER.length));
      return body && { type: 'application/octet-stream', body };
    }
    const published = /^updates\/((?:\w+\/)?\w[\w.-]*)$/.exec(path)?.[1];
    if (published && this.options.updates) {
      const body = readIfPresent(join(this.options.updates.site, published));
      return body && { type: 'application/octet-stream', body };
    }
    const file = /^engine\/\w[\w.-]*\.js$/.test(path) && join(this.options.engineFolder, basename(path));
    return file && existsSync(file) ? { type: 'text/javascript', body: readBytes(file) } : undefined;
  }
}
