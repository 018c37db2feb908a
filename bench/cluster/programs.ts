import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** Looks on PATH, and where Debian keeps servers. */
export function findProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  ];
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

export function program(name: string): string {
  const file = findProgram(name);
  if (!file) throw new Error(`${name} is not installed; Debian has it in the packages postgresql and haproxy`);
  return file;
}

/** For a program that cannot take a free port by itself. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Waits for a child to print something, on either stream. Rejects with all that it printed if it exits first. */
export function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let text: string | undefined = '';
    const read = (chunk: Buffer): void => {
      if (text === undefined) return;
      const found = pattern.exec((text += chunk.toString()));
      if (!found) return;
      text = undefined;
      resolve(found[0]);
    };
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', read);
    child.on('error', reject).on('close', () => reject(new Error(`${child.spawnfile} ended early:\n${text}`)));
  });
}

/** @returns The exit code. */
export async function stop(child: ChildProcess, signal: NodeJS.Signals): Promise<number | null> {
  if (child.exitCode === null && child.signalCode === null) {
    child.kill(signal);
    await once(child, 'exit');
  }
  return child.exitCode;
}
