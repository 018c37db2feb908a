import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readIfPresent } from '../../host/node/disk.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Serves a folder under a sub-path, as a static host would, until the test ends. */
export async function serveSite(root, { base = '/games/moon/', headers = {} } = {}) {
  const strays = [];
  const server = createServer(({ url }, response) => {
    const path = url.slice(base.length) || 'index.html';
    const body = url.startsWith(base) ? readIfPresent(join(root, path)) : undefined;
    if (!body) strays.push(url);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${base}`, strays };
}
