// A crowd of loopback clients each play the demo's whole conversation, in the same process as the server. Then a game
// opens the demo's first dialog on the stock panel.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { createRuntime } from '../host/node/index.ts';
import { createDialogServer, type DialogServerOptions, MemoryStorage } from '../server/index.ts';
import type { ClientMessage, ServerMessage } from '../server/protocol.ts';
import { median, printTable, timeInTurns, verdict } from './support/measure.ts';

const CLIENTS = 1000;
const DEADLINE_MS = 60_000;
const QUARTER_FRAME_MS = 1000 / 60 / 4;
const SERVER = 'examples/dialog/server';
/** The choice to make in each dialog. */
const PATH: Readonly<Record<string, string>> = { 'greeting.lua': 'lantern', 'flames.lua': 'amber' };

interface Visit {
  rewards: number;
  finished: boolean;
  ms: number;
}

/** Sends every choice twice, as a client that doubts the first would. */
async function visit(url: string): Promise<Visit> {
  const [start, socket] = [performance.now(), new WebSocket(url)];
  const result = { rewards: 0, finished: false, ms: 0 };
  const seen = new Set<string>();
  const send = (message: ClientMessage): void => socket.send(JSON.stringify(message));
  socket.on('open', () => send({ type: 'hello', version: 1 }));
  socket.on('message', (data: Buffer) => {
    const message = JSON.parse(data.toString()) as ServerMessage;
    if (message.type === 'welcome') send({ type: 'talk', npc: 'keeper' });
    if (message.type === 'update') result.rewards += message.rewards.length;
    if (message.type !== 'dialog') return;
    const { id, name } = message;
    if (name in PATH && !seen.has(id)) for (const _ of [1, 2]) send({ type: 'choose', id, choice: PATH[name] });
    // The last dialog comes a second time in answer to the last repeat, and so after any second reward would have.
    if (!(name in PATH) && seen.has(id)) {
      Object.assign(result, { finished: true, ms: performance.now() - start });
      socket.close();
    }
    seen.add(id);
  });
  await once(socket, 'close', { signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => socket.terminate());
  return result;
}

async function crowd(): Promise<(string | number)[][]> {
  const config = (await import(/* @vite-ignore */ pathToFileURL(`${SERVER}/dialogs.config.js`).href)) as {
    default: DialogServerOptions<unknown>;
  };
  const server = await createDialogServer({ ...config.default, storage: new MemoryStorage() });
  const start = performance.now();
  const visits = await Promise.all(Array.from({ length: CLIENTS }, () => visit(server.url)));
  const total = performance.now() - start;
  await server.close();
  const finished = visits.filter((each) => each.finished);
  const rewarded = visits.filter((each) => each.rewards === 1).length;
  if (finished.length < CLIENTS || rewarded < CLIENTS) process.exitCode = 1;
  return [
    ['clients that finished', finished.length, CLIENTS, verdict(finished.length === CLIENTS)],
    ['clients with exactly one reward', rewarded, CLIENTS, verdict(rewarded === CLIENTS)],
    ['the whole crowd, ms', total.toFixed(0)],
    ["a client's visit, median ms", median(finished.map((each) => each.ms)).toFixed(0)],
  ];
}

async function opening(): Promise<(string | number)[]> {
  const main = `
    local Panel, Runner = require "moonstage.dialog.panel", require "moonstage.dialog.runner"
    cc.Director:getInstance():runWithScene(cc.Scene:create())
    function open(source) runner = Runner.new({ source = source, panel = Panel.new() }):start() end
    function close() assert(not runner.closed) runner:close() end`;
  const runtime = await createRuntime({ project: { 'src/main.lua': main } });
  const source = readFileSync(`${SERVER}/dialogs/greeting.lua`, 'utf8');
  runtime.step();
  const work = { open: () => (runtime.call('open', source), runtime.step()), close: () => runtime.call('close') };
  const { open } = timeInTurns(work, 300);
  runtime.dispose();
  return [
    'a dialog opened on the stock panel, with its first frame, headless, median ms',
    open.toFixed(2),
    `< ${QUARTER_FRAME_MS.toFixed(2)}`,
    verdict(open < QUARTER_FRAME_MS),
  ];
}

printTable([['measure', 'result', 'bar', ''], ...(await crowd()), await opening()]);
