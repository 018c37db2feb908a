import { decodeText, encodeText } from '../vm/strings.ts';
import { SandboxedChunk } from './chunk.ts';
import { type Chunk, type ChunkOptions, type HostFunction, HostObject } from './types.ts';

export { DEFAULT_LIMITS, type LimitName, type Limits } from './limits.ts';
export { exposeLuaObject, failureToLua, type LuaChunk, type LuaChunkOptions, openLuaChunk } from './lua-membrane.ts';
export { Callback, HostObject, Results } from './types.ts';
export type { Chunk, ChunkOptions, Data, Failure, HostFunction, Outcome } from './types.ts';

/**
 * Compiles untrusted Lua source in a state of its own and runs its top level. Nothing that the source does makes this
 * throw: the chunk comes back closed, with its `failure`. Strings cross as text, in UTF-8.
 */
export function openChunk(source: string | Uint8Array, options: ChunkOptions = {}): Chunk {
  const chunk = new SandboxedChunk(options, { encode: encodeText, decode: decodeText });
  chunk.open(source, () => options.globals ?? {});
  return chunk;
}

/** Lets a chunk call the named methods of an object, with a colon, and see nothing else of it. */
export function expose<T extends object>(target: T, methods: readonly (keyof T & string)[]): HostObject {
  const bound = methods.map((name): [string, HostFunction] => {
    if (typeof target[name] !== 'function') throw new TypeError(`cannot expose '${name}': it is not a method`);
    return [
      name,
      (...args) => {
        const result = (target[name] as HostFunction)(...args);
        return result === target ? exposed : result;
      },
    ];
  });
  const exposed: HostObject = new HostObject(target, new Map(bound));
  return exposed;
}
