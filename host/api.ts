/** What the package exports in a browser and in Node alike, beside `createRuntime`. */

export type { Binder } from '../bindings/tolua/binder.ts';
export type { Declaration } from '../bindings/tolua/declare.ts';
export { defineBridge, defineClass, defineModule, defineNamespace, extendClass } from '../bindings/tolua/embedder.ts';
export * as t from '../bindings/tolua/strict-types.ts';
export { SpriteFrameCache } from '../core/assets/sprite-frame-cache.ts';
export { SpriteFrame } from '../core/assets/sprite-frame.ts';
export type { Engine } from '../core/engine.ts';
export { Ref, swapRef } from '../core/ref.ts';
export { Texture } from '../core/render/texture.ts';
export { Dirty } from '../core/scene/dirty.ts';
export { Scene } from '../core/scene/layer.ts';
export { Node } from '../core/scene/node.ts';
export { Sprite } from '../core/scene/sprite.ts';
export type { Task } from '../core/time/scheduler.ts';
export { type Callback, expose, type HostObject, type Limits, openChunk, Results } from '../sandbox/index.ts';
export type { Chunk, ChunkOptions, Data, Failure, Outcome } from '../sandbox/index.ts';
export { LuaError } from '../vm/errors.ts';
export type { RuntimeOptions } from './options.ts';
export type { ReloadReport, ReloadResult } from './reload/report.ts';
export type { Runtime } from './runtime.ts';
export type { Stats } from './lua/stats.ts';
export type { UpdateOptions } from './update/options.ts';
export { type RefusalCode, UpdateRefusal } from './update/refusal.ts';
export type { Applied, Offer, ReleaseInfo, Updater } from './update/updater.ts';
