import { once } from 'node:events';
import { createServer } from 'node:net';
import { Worker } from 'node:worker_threads';
import { onTestFinished } from 'vitest';

/** A TCP server on loopback, until the test ends. By default it echoes. */
export async function tcpServer(connected = (socket) => socket.pipe(socket), host = '127.0.0.1') {
  const sockets = [];
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    sockets.push(socket.on('error', () => socket.destroy()));
    connected(socket);
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { server, sockets, port: server.address().port };
}

/** A port that a server of this test has just given up. */
export async function closedPort() {
  const { server, port } = await tcpServer();
  await once(server.close(), 'close');
  return port;
}

/** The port of a server on another thread, which answers while a script blocks. `connected` crosses as its text. */
export async function threadServer(connected) {
  const worker = new Worker(
    `const server = require('node:net').createServer({ allowHalfOpen: true }, ${connected});
    server.on('connection', (socket) => socket.on('error', () => socket.destroy()));
    server.listen(0, '127.0.0.1', () => require('node:worker_threads').parentPort.postMessage(server.address().port));`,
    { eval: true },
  );
  onTestFinished(() => worker.terminate());
  return (await once(worker, 'message'))[0];
}
