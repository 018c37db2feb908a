import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Callback } from '../../bindings/tolua/callbacks.ts';
import { type Codec, MISMATCH } from '../../bindings/tolua/codec.ts';
import { type Declaration, defineClass, defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import { exposeLuaObject, failureToLua, type LuaChunk, openLuaChunk } from '../../sandbox/index.ts';
import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import { SandboxWatcher } from './watcher.ts';

class ChunkHandle {
  constructor(readonly chunk: LuaChunk) {}
}

interface OpenOptions {
  readonly name: string | undefined;
  readonly globals: LuaValue;
  readonly limits: Readonly<Record<string, number>> | undefined;
  readonly print: Callback<[string], undefined> | undefined;
}

const openOptions = t.record<OpenOptions>('table', {
  name: t.optional(t.string),
  globals: t.optional(t.raw),
  limits: t.optional(t.map(t.number)),
  print: t.optional(t.callback([t.string])),
});

function open({ vm, engine }: Binder, source: ByteString, options: Partial<OpenOptions> = {}): ChunkHandle {
  const { name, globals, limits, print } = options;
  if (globals !== undefined && !vm.isTable(globals)) {
    throw new ArgumentError(2, `field 'globals': table expected, got ${vm.typeOf(globals)}`);
  }
  return new ChunkHandle(
    openLuaChunk(vm, source, {
      name,
      globals,
      limits,
      print: print && ((line) => print.callNow(line)),
      seed: engine.random.next(),
      onState: engine.service(SandboxWatcher).onState,
    }),
  );
}

function call({ chunk }: ChunkHandle, name: string, args: readonly LuaValue[], { vm }: Binder): LuaValue[] {
  const outcome = chunk.call(name, ...args);
  return outcome.ok ? [true, ...outcome.values] : [false, failureToLua(vm, outcome.failure)];
}

const results: Codec<LuaValue[]> = {
  ...t.list(t.raw),
  type: 'boolean, any...',
  read: () => MISMATCH,
  write: (values) => values,
};

export const chunkClass = defineClass(
  'cc.SandboxChunk',
  ChunkHandle,
  undefined,
  'Untrusted Lua, in a state of its own.',
)
  .query(
    'call',
    'Calls a global function of the chunk. Gives true and its results, or false and the failure, which closes the chunk.',
    [t.string, t.rest(t.raw)],
    results,
    call,
  )
  .external()
  .query(
    'getFailure',
    'Why it closed, if it failed: kind, limit, message, chunk and line.',
    [],
    t.raw,
    ({ chunk }, { vm }) => chunk.failure && failureToLua(vm, chunk.failure),
  )
  .query('isClosed', 'Whether it has failed or been closed.', [], t.boolean, ({ chunk }) => chunk.closed)
  .method(
    'release',
    "Gives up a function that the chunk handed over, so that it no longer counts toward the chunk's memory.",
    [t.raw],
    ({ chunk }, callback) => chunk.release(callback),
  )
  .method('close', 'Kills its callbacks and frees its state.', [], ({ chunk }) => chunk.close());

export const sandboxModule: Declaration = defineNamespace('moonstage.sandbox', 'Runs untrusted Lua under a budget.')
  .func(
    'open',
    'Compiles source and runs its top level. Options: name, globals, limits, print. A bad chunk comes back closed.',
    [t.byteString, t.optional(openOptions)],
    t.object(ChunkHandle),
    open,
  )
  .func(
    'expose',
    'A value to give to a chunk, through which it can call these methods of the object and see nothing else.',
    [t.raw, t.list(t.string)],
    t.raw,
    ({ vm }, object, methods) => exposeLuaObject(vm, object, methods),
  );
