import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { siteUrl } from '../../host/project/site.ts';

export interface Relay {
  readonly url: string;
  close(): void;
}

async function forward(url: URL, origin: string, response: ServerResponse): Promise<void> {
  const controller = new AbortController();
  response.on('close', () => controller.abort());
  const answer = await fetch(url, { signal: controller.signal });
  response.writeHead(answer.status, { 'access-control-allow-origin': origin, 'cache-control': 'no-store' });
  await pipeline(answer.body ?? [], response);
}

/** Offers an update site on loopback to the page at `origin`, which the site's own CORS rules may not admit. */
export async function relayUpdates(address: string, origin: string): Promise<Relay> {
  const site = URL.canParse(address) ? siteUrl(address) : undefined;
  if (!site || !/^https?:$/.test(site.protocol)) throw new Error(`the update URL ${address} is not http or https`);
  const server = createServer(({ url = '', headers }, response) => {
    const name = /^\/((?:\w+\/)?\w[\w.-]*)$/.exec(url)?.[1];
    if (name === undefined || headers.origin !== origin) response.writeHead(403).end();
    else forward(new URL(name + site.search, site), origin, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
