/** The messages of the dialog protocol, which docs/dialog-protocol.md describes. */

export const PROTOCOL_VERSION = 1;

/** Why the server ended a connection. */
export const CLOSE_CODES = {
  goingAway: 1001,
  tryLater: 1013,
  badMessage: 4000,
  unauthorized: 4001,
  badVersion: 4002,
  noHello: 4003,
  tooFast: 4008,
} as const;

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** How a chunk failed, as the client reports it. It cannot be trusted. */
export interface ChunkFailure {
  readonly kind: string;
  readonly message: string;
  readonly limit?: string;
  readonly chunk?: string;
  readonly line?: number;
}

export type ClientMessage =
  | { readonly type: 'hello'; readonly version: number; readonly token?: string }
  | { readonly type: 'talk'; readonly npc: string }
  | { readonly type: 'choose'; readonly id: string; readonly choice: string }
  | { readonly type: 'close'; readonly id: string }
  | ({ readonly type: 'failed'; readonly id: string } & ChunkFailure)
  | { readonly type: 'ping' };

export type Refusal = 'unknown-npc' | 'not-offered' | 'stale' | 'repeated' | 'unavailable' | 'failed';

/** Ends a turn with a refusal. */
export class Refused extends Error {
  constructor(readonly reason: Refusal) {
    super(reason);
  }
}

/** A reward, with its place among all that its player has had, from 1. */
export interface Grant {
  readonly serial: number;
  readonly reward: Json;
}

export interface PlayerStatus {
  readonly profile: Json;
  readonly rewards: readonly Grant[];
}

export type ServerMessage =
  | ({
      readonly type: 'welcome';
      readonly version: number;
      readonly player: string;
      readonly token?: string;
    } & PlayerStatus)
  | ({ readonly type: 'update' } & PlayerStatus)
  | {
      readonly type: 'dialog';
      readonly id: string;
      readonly name: string;
      readonly source: string;
      readonly args: Json;
    }
  | { readonly type: 'close'; readonly id: string; readonly reason: 'done' | 'superseded' }
  | { readonly type: 'refused'; readonly id?: string; readonly reason: Refusal }
  | { readonly type: 'pong' };

/** An error that ends the connection. The message, which is sent as the reason, holds nothing that the client wrote. */
export class ProtocolError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

interface Rule {
  readonly expected: string;
  readonly isValid: (value: unknown) => boolean;
}

export const MAX_NAME_LENGTH = 128;

const text = (max: number): Rule => ({
  expected: `a string of at most ${max} characters`,
  isValid: (value) => typeof value === 'string' && value.length <= max,
});
const optional = (rule: Rule): Rule => ({ ...rule, isValid: (value) => value === undefined || rule.isValid(value) });
const integer: Rule = { expected: 'a whole number', isValid: Number.isSafeInteger };
const name = text(MAX_NAME_LENGTH);

const FIELDS: Readonly<Record<ClientMessage['type'], Readonly<Record<string, Rule>>>> = {
  hello: { version: integer, token: optional(text(4096)) },
  talk: { npc: name },
  choose: { id: name, choice: name },
  close: { id: name },
  failed: {
    id: name,
    kind: name,
    message: text(1024),
    limit: optional(name),
    chunk: optional(text(256)),
    line: optional(integer),
  },
  ping: {},
};

function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && value && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives only the fields that the protocol knows, or throws `ProtocolError`. A null counts as an absent field. */
export function parseClientMessage(json: string): ClientMessage {
  const given = parseObject(json);
  if (!given) throw new ProtocolError(CLOSE_CODES.badMessage, 'a message must be a JSON object');
  const { type } = given;
  if (typeof type !== 'string' || !Object.hasOwn(FIELDS, type)) {
    throw new ProtocolError(CLOSE_CODES.badMessage, `'type' must be one of ${Object.keys(FIELDS).join(', ')}`);
  }
  // Before the other fields, which another version may have changed.
  if (type === 'hello' && given.version !== PROTOCOL_VERSION) {
    throw new ProtocolError(CLOSE_CODES.badVersion, `this server speaks version ${PROTOCOL_VERSION}`);
  }
  const message: Record<string, unknown> = { type };
  for (const [field, { expected, isValid }] of Object.entries(FIELDS[type as ClientMessage['type']])) {
    const value = given[field] ?? undefined;
    if (!isValid(value)) throw new ProtocolError(CLOSE_CODES.badMessage, `'${field}' of '${type}' must be ${expected}`);
    if (value !== undefined) message[field] = value;
  }
  return message as ClientMessage;
}
