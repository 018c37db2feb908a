import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Hooks } from './hooks.ts';
import type { Metrics } from './metrics.ts';
import type { PlayerStorage } from './storage.ts';

interface Counted {
  readonly size: number;
}

/** Answers a load balancer at `/health`, and Prometheus at `/metrics`. */
export class Monitor {
  isStopping = false;
  /** Those who ask while the storage is being checked share that check. */
  private checking: Promise<boolean> | undefined = undefined;

  constructor(
    private readonly services: { hooks: Hooks; metrics: Metrics; storage: PlayerStorage<unknown> },
    connections: Counted,
    players: Counted,
  ) {
    services.metrics.watch('connections', 'Open WebSocket connections.', () => connections.size);
    services.metrics.watch('players', 'Players in memory: connected, or away with a dialog open.', () => players.size);
  }

  async isHealthy(): Promise<boolean> {
    if (this.isStopping) return false;
    this.checking ??= this.checkStorage().finally(() => (this.checking = undefined));
    return this.checking;
  }

  readonly respond = (request: IncomingMessage, response: ServerResponse): void => {
    this.route(request.url?.split('?')[0], response).catch((error: unknown) => {
      this.services.hooks.report(error);
      response.destroy();
    });
  };

  private async route(path: string | undefined, response: ServerResponse): Promise<void> {
    const { registry } = this.services.metrics;
    if (path === '/metrics') {
      const text = await registry.metrics();
      response.writeHead(200, { 'content-type': registry.contentType }).end(text);
    } else if (path === '/health') {
      const isHealthy = await this.isHealthy();
      const status = isHealthy ? 'ok' : this.isStopping ? 'stopping' : 'the storage does not answer';
      response.writeHead(isHealthy ? 200 : 503, { 'content-type': 'text/plain' }).end(`${status}\n`);
    } else {
      response.writeHead(426, { upgrade: 'websocket' }).end();
    }
  }

  private async checkStorage(): Promise<boolean> {
    const { hooks, storage } = this.services;
    try {
      await hooks.call('storage.check', () => storage.check?.());
      return true;
    } catch (error) {
      hooks.report(error);
      return false;
    }
  }
}
