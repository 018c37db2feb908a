/** `moonstage/server`: the dialog server, and the engine's own path finding, for Node. */

export { NavGrid } from '../core/world/nav-grid.ts';
export { Polyline } from '../core/world/polyline.ts';
export { createDialogServer, type DialogServer } from './dialog-server.ts';
export { FileStorage } from './file-storage.ts';
export { createGateway } from './gateway/create-gateway.ts';
export { Gateway, type GatewayOptions } from './gateway/gateway.ts';
export type { Choice, DialogServerOptions, GuardedChoice, Handler, PushHandler } from './options.ts';
export type { ServerLimits, Step, Turn, UpdateOptions, Updater } from './options.ts';
export { type PostgresOptions, PostgresStorage } from './postgres/postgres-storage.ts';
export { type ChunkFailure, type Json, PROTOCOL_VERSION } from './protocol.ts';
export { UnknownOutcomeError } from './record-store.ts';
export type { ChangeListener, KeyArchive, PlayerRecord, PlayerStorage, Subscription } from './storage.ts';
export { MemoryStorage } from './storage.ts';
