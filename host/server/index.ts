/** `moonstage/server`: the dialog server, for Node. */

export { createDialogServer, type DialogServer } from './dialog-server.ts';
export type { DialogServerOptions, Handler, ServerLimits, Step, Turn } from './options.ts';
export { type ChunkFailure, type Json, PROTOCOL_VERSION } from './protocol.ts';
export { MemoryStorage, type PlayerRecord, type PlayerStorage } from './storage.ts';
