import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort, printed, program, stop } from './programs.ts';

/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };

/** A PostgreSQL server of its own, in a temporary folder and on a free port of loopback. */
export class Postgres {
  private readonly folder = mkdtempSync(join(tmpdir(), 'moonstage-postgres-'));
  private readonly user = process.getuid?.() === 0 ? NOBODY : undefined;
  private child: ChildProcess | undefined = undefined;
  private databases = 0;

  private constructor(
    private readonly port: number,
    private readonly fsync: boolean,
  ) {}

  /** @param fsync Without it, commits still outlast a crash of PostgreSQL, though not one of the machine. */
  static async create(fsync: boolean): Promise<Postgres> {
    const server = new Postgres(await freePort(), fsync);
    const { folder, user } = server;
    if (user) chownSync(folder, user.uid, user.gid);
    const flags = ['-D', folder, '-U', 'game', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
    await promisify(execFile)(program('initdb'), flags, { ...user, cwd: folder });
    await server.start();
    return server;
  }

  async start(): Promise<void> {
    const settings = { port: this.port, listen_addresses: '127.0.0.1', unix_socket_directories: '', fsync: this.fsync };
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    this.child = spawn(program('postgres'), ['-D', this.folder, ...flags], { ...this.user, cwd: this.folder });
    await printed(this.child, /ready to accept connections/);
  }

  /** Stops it at once, with no checkpoint, so that it recovers as from a crash when it next starts. */
  async crash(): Promise<void> {
    if (this.child) await stop(this.child, 'SIGQUIT');
  }

  /** @returns The address of an empty database. */
  async createDatabase(): Promise<string> {
    const name = `game${++this.databases}`;
    await query(this.urlOf('postgres'), `CREATE DATABASE ${name}`);
    return this.urlOf(name);
  }

  async remove(): Promise<void> {
    await this.crash();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private urlOf(database: string): string {
    return `postgres://game@127.0.0.1:${this.port}/${database}`;
  }
}

/** Runs a statement on a connection of its own. */
export async function query<Row extends pg.QueryResultRow>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}
