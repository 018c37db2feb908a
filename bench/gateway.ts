/** The TCP gateway under load, in a process of its own. Its clients and servers are in this one, on loopback. */

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { WebSocket } from 'ws';
import { createGateway } from '../server/gateway/create-gateway.ts';
import { DEFAULT_LIMITS } from '../server/gateway/limits.ts';
import { heapInUse, printTable } from './support/measure.ts';

const ROUNDS = 10;
const STALLED = 50;
/** As a page sends. */
const FRAME = Buffer.alloc(64 * 1024);
/** What is offered each way on a stalled connection. */
const FLOOD_FRAMES = 512;

interface Usage {
  readonly bytes: number;
  readonly sockets: number;
  readonly cpuMicroseconds: number;
}

async function runGateway(allow: string[]): Promise<void> {
  const { url } = await createGateway({ allow, trustProxy: true });
  process.on('disconnect', () => process.exit());
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    // The second collection frees the buffers that the first has let go of.
    const bytes = Math.min(heapInUse(), heapInUse()) + process.memoryUsage().external;
    const sockets = process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length;
    process.send?.({ bytes, sockets, cpuMicroseconds: user + system } satisfies Usage);
  });
  process.send?.(url);
}

async function listen(connected: (socket: Socket) => void): Promise<string> {
  const server = createServer({ noDelay: true }, (socket) => connected(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** An open client, or the status of its refusal. */
function dial(url: string, target: string, player: number): Promise<WebSocket | number> {
  const headers = { 'x-forwarded-for': `10.0.${player >> 8}.${player & 0xff}` };
  const client = new WebSocket(`${url}?target=${target}`, ['binary'], { headers });
  return new Promise((resolve) => {
    client.on('open', () => resolve(client)).on('error', ({ message }) => resolve(Number(/\d+/.exec(message))));
  });
}

const dialMany = (count: number, open: (i: number) => Promise<WebSocket | number>): Promise<(WebSocket | number)[]> =>
  pMap(Array.from({ length: count }), (_, i) => open(i), { concurrency: 64 });
const opened = (all: (WebSocket | number)[]): WebSocket[] => all.filter((each) => typeof each !== 'number');
const refused = (all: (WebSocket | number)[], status: number): number => all.filter((each) => each === status).length;

async function measure(): Promise<void> {
  const stalled: Socket[] = [];
  const [echo, flood] = await Promise.all([
    listen((socket) => socket.pipe(socket)),
    listen((socket) => stalled.push(socket.pause())),
  ]);
  const gateway = fork(process.argv[1], [echo, flood]);
  const [url] = (await once(gateway, 'message')) as [string];
  const usage = async (): Promise<Usage> => {
    gateway.send('usage');
    return ((await once(gateway, 'message')) as [Usage])[0];
  };
  const hangUp = async (clients: WebSocket[]): Promise<void> => {
    for (const client of clients) client.terminate();
    do await sleep(500);
    while ((await usage()).sockets > 0);
  };
  const kibEach = async (before: Usage, count: number): Promise<string> =>
    (((await usage()).bytes - before.bytes) / 1024 / count).toFixed(0);
  const { connections, connectionsPerAddress } = DEFAULT_LIMITS;
  const rows: (string | number)[][] = [['Case', 'Result']];

  const crowd = await dialMany(2 * connectionsPerAddress, () => dial(url, echo, 0));
  rows.push([`${crowd.length} from one address`, `${opened(crowd).length} open, ${refused(crowd, 429)} get 429`]);
  await hangUp(opened(crowd));

  const idle = await usage();
  const all = await dialMany(connections + 100, (i) => dial(url, echo, i));
  const players = opened(all);
  rows.push([`${all.length} players`, `${players.length} open, ${refused(all, 503)} get 503`]);
  rows.push(['KiB for an idle one', await kibEach(idle, players.length)]);
  const before = await usage();
  for (let round = 0; round < ROUNDS; round++) {
    for (const player of players) player.send(FRAME.subarray(0, 100));
    await Promise.all(players.map((player) => once(player, 'message')));
  }
  const spent = (await usage()).cpuMicroseconds - before.cpuMicroseconds;
  rows.push(['us of CPU for 100 bytes there and back', (spent / ROUNDS / players.length).toFixed(0)]);
  await hangUp(players);
  rows.push(['KiB left of each once all have gone', await kibEach(idle, players.length)]);

  const calm = await usage();
  const slow = opened(await dialMany(STALLED, (i) => dial(url, flood, i)));
  for (const client of slow) client.pause();
  for (let i = 0; i < FLOOD_FRAMES; i++) for (const socket of stalled) socket.write(FRAME);
  // A client masks each frame into a copy, so it sends only while its frames leave.
  const keepSending = (client: WebSocket, left: number): void =>
    client.send(FRAME, (error) => !error && left > 1 && keepSending(client, left - 1));
  for (const client of slow) keepSending(client, FLOOD_FRAMES);
  await sleep(5000);
  rows.push([
    `KiB for each of ${slow.length} that are flooded and stalled both ways`,
    await kibEach(calm, slow.length),
  ]);

  const flowing = await usage();
  const expected = slow.length * FLOOD_FRAMES * FRAME.length;
  let received = 0;
  for (const client of slow) client.on('message', (data: Buffer) => (received += data.length)).resume();
  for (const socket of stalled) socket.resume();
  const isThrough = (): boolean =>
    received + stalled.reduce((sum, { bytesRead }) => sum + bytesRead, 0) === 2 * expected;
  while (!isThrough()) {
    if (slow.some(({ readyState }) => readyState !== WebSocket.OPEN)) throw new Error('a connection was dropped');
    await sleep(100);
  }
  const microseconds = (await usage()).cpuMicroseconds - flowing.cpuMicroseconds;
  rows.push(['MB for a second of CPU, once they read it all', ((2 * expected) / microseconds).toFixed(0)]);
  await hangUp(slow);
  gateway.disconnect();
  printTable(rows);
}

await (process.send ? runGateway(process.argv.slice(2)) : measure());
