import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';

/** A server is not read while this much waits to go to its client. */
const HIGH_WATER = 256 * 1024;
/** Only the answers to a client's pings can take it this far. */
const MAX_BUFFERED = 4 * HIGH_WATER;
const CLOSE = { normal: 1000, notBinary: 1003, serverFailed: 1011 };

/** Copies bytes both ways until either side ends. Each side is read only as fast as the other takes them. */
export function relay(client: WebSocket, server: Socket, heartbeatMs: number): void {
  let isAlive = true;
  const heartbeat = setInterval(() => {
    // While its server holds it back, a client's answers are not read.
    if (!isAlive && !client.isPaused) return client.terminate();
    isAlive = false;
    client.ping();
  }, heartbeatMs);

  client.on('message', (data: Buffer, isBinary) => {
    isAlive = true;
    if (!isBinary) return client.close(CLOSE.notBinary, 'only binary frames are relayed');
    if (!server.writable || client.readyState !== client.OPEN) return;
    if (data.length === 0) server.end();
    else if (!server.write(data)) client.pause();
  });
  client.on('pong', () => (isAlive = true));
  client.on('ping', () => client.bufferedAmount > MAX_BUFFERED && client.terminate());
  // `ws` closes the connection itself, with the code that says why.
  client.on('error', () => undefined);
  client.on('close', () => clearInterval(heartbeat));

  server.on('drain', () => {
    isAlive = true;
    client.resume();
  });
  const onSent = (): void => {
    if (!server.isPaused() || client.bufferedAmount >= HIGH_WATER) return;
    // A slow client is taking data, though a ping may still be waiting behind more of it.
    isAlive = true;
    server.resume();
  };
  server.on('data', (data) => {
    client.send(data, onSent);
    if (client.readyState === client.OPEN && client.bufferedAmount >= HIGH_WATER) server.pause();
  });
  const finish = (code: number): void => {
    client.resume();
    client.close(code);
  };
  server.on('end', () => finish(CLOSE.normal));
  server.on('error', () => finish(CLOSE.serverFailed));
}
