import { once } from 'node:events';
import { createServer, ServerResponse } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * Puts the dev servers of many games behind one origin, so that a browser fetches and compiles the engine once for all
 * of them. Each game has a path of its own, and so storage of its own. The root has the newest game's page and the engine.
 */
export async function hostGames() {
  const servers = [];
  const front = createServer((request, response) => {
    const [, game, path] = /^(?:\/(\d+))?(\/.*)/.exec(request.url);
    const server = game ? servers[game] : servers.findLast(Boolean);
    if (!server) return void response.writeHead(404).end();
    if (path.startsWith('/engine/')) {
      response.writeHead = (status, headers) =>
        ServerResponse.prototype.writeHead.call(
          response,
          status,
          Object.assign(headers, { 'cache-control': 'max-age=3600' }),
        );
    }
    request.url = path;
    server.http.emit('request', request, response);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${front.address().port}/`,
    /** Serves a game until the test ends, and gives its path. */
    add(server) {
      const game = servers.push(server) - 1;
      onTestFinished(() => void (servers[game] = undefined));
      return `/${game}/`;
    },
    close: () => front.close().closeAllConnections(),
  };
}
