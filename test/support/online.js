import { cpSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { startServer } from '../../examples/online/server/mosaic.js';
import { folder, writeFiles } from './files.js';

/** The online example's server on a free port, until the test ends, and a copy of the game that connects to it. */
export async function onlineExample() {
  const dropped = [];
  const server = await startServer(0, ({ message }) => dropped.push(message));
  onTestFinished(() => void server.close());
  const [{ port }, root] = [server.address(), folder({})];
  cpSync('examples/online', root, { recursive: true });
  writeFiles(root, { 'src/address.lua': `return { host = "127.0.0.1", port = ${port} }` });
  return { root, port, dropped };
}
