import { LuaError } from '../errors.ts';
import { encodeText } from '../strings.ts';
import type { ByteString, LuaFiles, LuaFunction, LuaValue } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { readExisting, reasonOf } from './file.ts';
import type { Library, LuaRuntime } from './runtime.ts';

/** `load`, `loadstring`, `loadfile` and `dofile`. */
export function loadLibrary(vm: LuaRuntime, files: LuaFiles): Library {
  const check = new Arguments(vm);

  function compileFile(path: string): LuaFunction {
    let bytes: Uint8Array;
    try {
      bytes = readExisting(files, path);
    } catch (error) {
      const message = `cannot open ${path}: ${reasonOf(error)}`;
      throw new LuaError(message, encodeText(message));
    }
    return vm.load(bytes, encodeText('@' + path));
  }

  function readPieces(reader: LuaFunction): ByteString {
    for (let source = ''; ;) {
      const [piece] = vm.call(reader);
      if (piece === undefined || piece === '') return source;
      const text = check.toText(piece);
      const problem = 'reader function must return a string';
      if (text === undefined) throw new LuaError(problem, problem);
      source += text;
    }
  }

  /** The chunk, or nil and the reason. */
  function tryCompiling(mode: ByteString, environment: LuaValue, compile: () => LuaFunction): LuaValue | LuaValue[] {
    if (!mode.includes('t')) return [undefined, 'attempt to load chunk with wrong mode'];
    try {
      const chunk = compile();
      if (vm.isTable(environment)) vm.setEnvironment(chunk, environment);
      return chunk;
    } catch (error) {
      if (error instanceof LuaError) return [undefined, error.value];
      throw error;
    }
  }

  function load(source: LuaValue, name: LuaValue, mode: LuaValue, environment: LuaValue): LuaValue | LuaValue[] {
    const given = check.toText(source) ?? check.function(source, 1);
    const chunkName = check.string(name, 2, typeof given === 'string' ? given : '=(load)');
    return tryCompiling(check.string(mode, 3, 't'), environment, () =>
      vm.load(typeof given === 'string' ? given : readPieces(given), chunkName),
    );
  }

  return {
    load,
    loadstring: load,
    loadfile(name, mode, environment) {
      const path = check.path(name, 1);
      return tryCompiling(check.string(mode, 2, 't'), environment, () => compileFile(path));
    },
    dofile: (name) => vm.call(compileFile(check.path(name, 1))),
  };
}
