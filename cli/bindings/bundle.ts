/** Bundles a project's `bindings` module, with all that it imports, against the engine that runs it. */

import { isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { InputOptions, OutputOptions, Plugin } from 'rolldown';
import { messageOf } from '../../core/errors.ts';

/** The name of the bundle, beside the engine's chunks. */
export const BINDINGS_SCRIPT = 'bindings.js';

export interface BindingsBundle {
  readonly code: string;
  /** The files that it was made from. */
  readonly inputs: readonly string[];
  /** The engine's chunks that it imports, by file name. */
  readonly chunks: readonly string[];
}

/** @param entry The project's folder and the module's path in it. */
async function bundle(
  [folder, path]: readonly [string, string],
  input: InputOptions,
  output: OutputOptions,
): Promise<BindingsBundle> {
  const { rolldown } = await import('rolldown');
  const build = await rolldown({
    ...input,
    cwd: resolve(folder),
    input: resolve(folder, path),
    onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
  });
  try {
    // A class's name is the type of its instances in errors and in the editor.
    const [chunk] = (await build.generate({ ...output, format: 'es', codeSplitting: false, keepNames: true })).output;
    return { code: chunk.code, inputs: await build.watchFiles, chunks: chunk.imports.map((each) => basename(each)) };
  } catch (cause) {
    throw new Error(`cannot bundle ${path}: ${stripVTControlCharacters(messageOf(cause)).trim()}`, { cause });
  } finally {
    await build.close();
  }
}

/** @param engine The file of the engine's Node bundle. Its classes must be the very ones that the game uses. */
export async function bundleForNode(folder: string, path: string, engine: string): Promise<string> {
  const plugin: Plugin = {
    name: 'moonstage',
    resolveId: (id) => (id === 'moonstage' ? { id: pathToFileURL(engine).href, external: true } : undefined),
  };
  return (await bundle([folder, path], { platform: 'node', plugins: [plugin] }, {})).code;
}

/**
 * The result must be served beside the engine's chunks. The engine's small entry is bundled in, so that the result
 * imports only the chunks that it uses.
 */
export function bundleForBrowser(
  folder: string,
  path: string,
  engineFolder: string,
  use: 'dev' | 'site',
): Promise<BindingsBundle> {
  const entry = join(resolve(engineFolder), 'index.js');
  const plugin: Plugin = {
    name: 'moonstage',
    resolveId(id, importer, { kind }) {
      if (id === 'moonstage') return { id: entry, moduleSideEffects: false };
      // Code that runs only headless may import Node's modules when it needs them.
      if (kind === 'dynamic-import' && isBuiltin(id)) return { id, external: true };
      const isChunk = importer !== undefined && dirname(importer) === dirname(entry);
      return isChunk ? { id, external: true, moduleSideEffects: false } : undefined;
    },
  };
  return bundle(
    [folder, path],
    { platform: 'browser', plugins: [plugin], makeAbsoluteExternalsRelative: false, transform: { target: 'es2022' } },
    use === 'dev' ? { sourcemap: 'inline' } : { minify: true },
  );
}
