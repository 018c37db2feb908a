/** `moonstage/server`: the dialog server, and the engine's own path finding, for Node. */

export { NavGrid } from '../core/world/nav-grid.ts';
export { Polyline } from '../core/world/polyline.ts';
export { createDialogServer, type DialogServer } from './dialog-server.ts';
export { FileStorage } from './file-storage.ts';
export { createGateway, Gateway, type GatewayOptions } from './gateway/gateway.ts';
export type { DialogServerOptions, Handler, ServerLimits, Step, Turn } from './options.ts';
export { type ChunkFailure, type Json, PROTOCOL_VERSION } from './protocol.ts';
export { MemoryStorage, type PlayerRecord, type PlayerStorage } from './storage.ts';
