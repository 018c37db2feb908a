import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { freePort, printed, program, stop } from './programs.ts';

/** The manual's own configuration, on loopback, where all players have one address, and for these servers. */
function configOf(folder: string, port: number, servers: readonly number[], certificate: string | undefined): string {
  const manual = /^```text\n(global\n[^]*?)^```/m.exec(readFileSync('docs/deployment.md', 'utf8'));
  if (!manual) throw new Error('docs/deployment.md has no configuration for HAProxy');
  const tls = certificate ? ` ssl crt ${certificate}` : '';
  const lines = servers.map((each, index) => `  server s${index} 127.0.0.1:${each} check\n`);
  return manual[1]
    .replace('global\n', `global\n  stats socket ${join(folder, 'admin')} level admin\n`)
    .replace(/maxconn \d+/, 'maxconn 6000')
    .replace(/conn_cur gt \d+/, 'conn_cur gt 6000')
    .replace(/bind .*/, `bind 127.0.0.1:${port}${tls}`)
    .replace(/(^ {2}server .*\n)+/m, lines.join(''));
}

/** HAProxy, on a free port of loopback. */
export class LoadBalancer {
  private constructor(
    private readonly child: ChildProcess,
    private readonly folder: string,
    readonly url: string,
  ) {}

  /** @param certificate A PEM file with its key, for TLS. */
  static async start(servers: readonly number[], certificate?: string): Promise<LoadBalancer> {
    const [folder, port] = [mkdtempSync(join(tmpdir(), 'moonstage-haproxy-')), await freePort()];
    const file = join(folder, 'haproxy.cfg');
    writeFileSync(file, configOf(folder, port, servers, certificate));
    const child = spawn(program('haproxy'), ['-W', '-db', '-f', file]);
    await printed(child, /New worker/);
    return new LoadBalancer(child, folder, `${certificate ? 'wss' : 'ws'}://127.0.0.1:${port}/dialogs`);
  }

  /** A server that has started again has another port. */
  async move(server: number, port: number): Promise<void> {
    const socket = connect(join(this.folder, 'admin'));
    socket.write(`set server dialogs/s${server} addr 127.0.0.1 port ${port}\n`);
    await text(socket);
  }

  async remove(): Promise<void> {
    await stop(this.child, 'SIGTERM');
    rmSync(this.folder, { recursive: true, force: true });
  }
}
