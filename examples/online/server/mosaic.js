// @ts-check
// The game's server. It speaks plain TCP, as one for native clients does, and knows nothing of browsers.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { createFileRegistry, fromBinary, fromJson, toBinary, toJson } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';

/**
 * Messages in protobuf's JSON form, where a 64-bit id is a string.
 * @typedef {{ id: string, name: string, color: number }} Player
 * @typedef {{ token?: string, claim?: { index: number, owner: string } }} Request
 * @typedef {import('node:net').Socket} Socket
 */

const [COLUMNS, ROWS] = [10, 8];
/** A player has one, so their number is the most that can play. */
const COLORS = [0xf2b84b, 0x5ec2e8, 0xe8708a, 0x7fd48b, 0xb48cf2, 0xf08a4b];
/** Past 2^53, as the ids of real games often are, so a Lua number could not tell two of them apart. */
const FIRST_ID = 2n ** 60n;
const HEADER = 2;
/** A client that leaves this many bytes unread is dropped. */
const MAX_BACKLOG = 2 ** 16;

const descriptors = readFileSync(new URL('../res/mosaic.pb', import.meta.url));
const types = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
const [REQUEST, EVENT] = ['mosaic.Request', 'mosaic.Event'].map(
  (name) => /** @type {import('@bufbuild/protobuf').DescMessage} */ (types.getMessage(name)),
);

/**
 * @param {Iterable<Socket>} sockets
 * @param {import('@bufbuild/protobuf').JsonValue} event
 */
function send(sockets, event) {
  const packet = toBinary(EVENT, fromJson(EVENT, event));
  const framed = Buffer.concat([Buffer.of(packet.length >> 8, packet.length & 0xff), packet]);
  for (const socket of sockets) {
    if (socket.writableLength > MAX_BACKLOG) socket.destroy();
    else socket.write(framed);
  }
}

/**
 * @param {Socket} socket
 * @returns {AsyncGenerator<Request>}
 */
async function* requestsOf(socket) {
  let unread = Buffer.alloc(0);
  for await (const bytes of socket) {
    unread = Buffer.concat([unread, bytes]);
    while (unread.length >= HEADER && unread.length >= HEADER + unread.readUInt16BE()) {
      const end = HEADER + unread.readUInt16BE();
      const message = fromBinary(REQUEST, unread.subarray(HEADER, end));
      unread = unread.subarray(end);
      yield /** @type {Request} */ (toJson(REQUEST, message, { alwaysEmitImplicit: true }));
    }
  }
}

class Mosaic {
  /** @type {Map<Socket, Player>} */
  players = new Map();
  /** @type {Map<number, string>} */
  owners = new Map();
  nextId = FIRST_ID;

  /**
   * A real server would ask the SDK's publisher whose token it is.
   * @param {Socket} socket
   * @param {Request} request
   */
  join(socket, { token = '' }) {
    const name = /^guest:(.{1,12})$/u.exec(token)?.[1];
    const color = COLORS.find((each) => ![...this.players.values()].some((player) => player.color === each));
    if (!name || !color) throw new Error(name ? 'the board is full' : 'the token is not valid');
    const player = { id: String(++this.nextId), name, color };
    send(this.players.keys(), { joined: player });
    this.players.set(socket, player);
    const [players, tiles] = [
      [...this.players.values()],
      Array.from(this.owners, ([index, owner]) => ({ index, owner })),
    ];
    send([socket], { board: { columns: COLUMNS, rows: ROWS, you: player.id, players, tiles } });
  }

  /**
   * @param {Player} player
   * @param {Request} request
   */
  claim(player, { claim }) {
    if (claim?.owner !== player.id || claim.index >= COLUMNS * ROWS) throw new Error('the claim is not valid');
    this.owners.set(claim.index, player.id);
    send(this.players.keys(), { claimed: claim });
  }

  /** @param {Socket} socket */
  leave(socket) {
    const id = this.players.get(socket)?.id;
    if (id === undefined) return;
    this.players.delete(socket);
    for (const [index, owner] of this.owners) if (owner === id) this.owners.delete(index);
    send(this.players.keys(), { left: id });
  }
}

/**
 * Listens on loopback. A client that sends anything wrong is dropped.
 * @param {number} port 0 takes any free one.
 * @param {(error: unknown) => void} onDrop
 */
export async function startServer(port, onDrop) {
  const mosaic = new Mosaic();
  /** @param {Socket} socket */
  async function serve(socket) {
    for await (const request of requestsOf(socket)) {
      const player = mosaic.players.get(socket);
      if (player) mosaic.claim(player, request);
      else mosaic.join(socket, request);
    }
  }
  const server = createServer({ noDelay: true }, (socket) => {
    void serve(socket)
      .catch(onDrop)
      .finally(() => mosaic.leave(socket));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
