import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { createDialogServer, MemoryStorage } from '../../server/index.ts';
import { folder } from './files.js';

/** An HTTP server on loopback, until the test ends. `answer` gets each request with its `body` read. */
export async function httpServer(answer = (_, response) => response.end('ok')) {
  const requests = [];
  const server = createServer(async (request, response) => {
    request.body = Buffer.concat(await request.toArray());
    requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { server, port, requests, url: `http://127.0.0.1:${port}` };
}

/** A WebSocket server on loopback, until the test ends. */
export async function socketServer(connected, options = {}) {
  const { server, port } = await httpServer();
  const sockets = new WebSocketServer({ server, ...options }).on('connection', connected);
  onTestFinished(() => sockets.clients.forEach((client) => client.terminate()));
  return `ws://127.0.0.1:${port}/`;
}

/** Steps a game, headless or in a page, until a Lua expression or a function is true. */
export function until(game, condition) {
  return vi.waitUntil(
    async () => {
      await game.step();
      return typeof condition === 'string' ? game.get(`not not (${condition})`) : condition();
    },
    { interval: 2, timeout: 15_000 },
  );
}

const SHOP_DIALOGS = {
  'hello.lua': `function dlgMain(ui)
    ui:setTitle("Smith")
    ui:setText("Hello, " .. args.name)
    ui:addButton("Take", function() ui:send("take") end)
    ui:addButton("Cheat", function() ui:send("jackpot") end)
    ui:addButton("Leave")
  end`,
  'thanks.lua': 'function dlgMain(ui) ui:setText("You have " .. args.gold) ui:addButton("Bye") end',
};

/** A dialog server whose `smith` gives 10 gold for the choice `take`. A token is its player's id. */
export async function shop(options = {}, files = {}) {
  const dialogs = folder({ ...SHOP_DIALOGS, ...files });
  const [errors, failures] = [[], []];
  const take = vi.fn(({ state, grant }) => {
    state.gold += 10;
    grant({ gold: 10 });
    return { dialog: 'thanks', args: { gold: state.gold } };
  });
  const smith = ({ player }) => ({
    dialog: 'hello',
    args: { name: player },
    choices: { take, leave() {}, hidden: false },
  });
  const server = await createDialogServer({
    dialogs,
    storage: new MemoryStorage(),
    authenticate: (token) => token,
    newState: () => ({ gold: 0 }),
    profile: (state) => state,
    onError: (error) => errors.push(error.message),
    onDialogFailed: (failure, where) => failures.push({ ...failure, ...where }),
    ...options,
    npcs: { smith, ...options.npcs },
  });
  onTestFinished(() => server.close());
  return { server, url: server.url, dialogs, take, errors, failures };
}

/** A client that speaks the protocol by hand. */
export async function rawClient(url, options) {
  const socket = new WebSocket(url, options);
  const inbox = [];
  socket.on('message', (data) => inbox.push(JSON.parse(data)));
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve({ code, reason: reason.toString() })),
  );
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const send = (message) => socket.send(JSON.stringify(message));
  async function next() {
    if (inbox.length === 0) await once(socket, 'message');
    return inbox.shift();
  }
  const ask = (message) => (send(message), next());
  return {
    socket,
    inbox,
    closed,
    send,
    next,
    ask,
    talk: (npc = 'smith') => ask({ type: 'talk', npc }),
    choose: (id, choice = 'take') => ask({ type: 'choose', id, choice }),
  };
}

/** A raw client that has been welcomed. */
export async function player(url, token = 'ada') {
  const client = await rawClient(url);
  return { ...client, welcome: await client.ask({ type: 'hello', version: 1, token }) };
}

/** A promise, and the function that resolves it. */
export function gate() {
  let open;
  return [new Promise((resolve) => (open = resolve)), () => open()];
}

/** A client's next message of a type, past any others. */
export async function nextOf(client, type) {
  for (;;) {
    const message = await client.next();
    if (message.type === type) return message;
  }
}

/** A server's figure for Prometheus, by its name and labels. */
export async function metric(server, name) {
  const line = (await server.metrics.metrics()).split('\n').find((each) => each.startsWith(`moonstage_${name} `));
  return Number(line?.split(' ').at(-1));
}
