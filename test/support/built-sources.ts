/**
 * Vitest's module runner transforms each source once for each project, and turns each use of an import into a call of a
 * getter, which makes the engine much slower than users' is. So the tests import its modules built, one file for each.
 */

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build, normalizePath } from 'vite';
import type { Plugin } from 'vitest/config';

const ROOT = resolve(import.meta.dirname, '../..');
const LAYERS = ['core', 'vm', 'bindings', 'sandbox', 'host', 'server'];
const BUILT_SOURCES = normalizePath(join(ROOT, 'node_modules/.cache/built-sources'));

const isBuilt = (path: string): boolean =>
  LAYERS.includes(normalizePath(path).split('/')[0]) && /(?<!\.d)\.ts$/.test(path);

async function buildSources(): Promise<void> {
  const files = LAYERS.flatMap((layer) =>
    readdirSync(join(ROOT, layer), { recursive: true, encoding: 'utf8' }).map((file) => join(layer, file)),
  );
  await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    build: {
      ssr: true,
      target: 'node20',
      outDir: BUILT_SOURCES,
      emptyOutDir: false,
      sourcemap: true,
      rolldownOptions: {
        input: files.filter(isBuilt),
        treeshake: false,
        checks: { pluginTimings: false },
        output: { preserveModules: true, preserveModulesRoot: ROOT, entryFileNames: '[name].mjs', topLevelVar: false },
      },
    },
  });
}

/** Resolves an import of a source to its built module. Watch mode must follow edits, so it is left as it is. */
export function builtSourcesPlugin(): Plugin {
  let isWatching = false;
  let building: Promise<void> | undefined;
  return {
    name: 'moonstage:built-sources',
    enforce: 'pre',
    configureVitest({ vitest }) {
      isWatching = vitest.config.watch;
    },
    async resolveId(source, importer) {
      if (isWatching || !importer || !source.startsWith('.')) return undefined;
      const path = relative(ROOT, resolve(dirname(importer), source));
      if (!isBuilt(path) || !existsSync(join(ROOT, path))) return undefined;
      await (building ??= buildSources());
      return normalizePath(join(BUILT_SOURCES, path.replace(/\.ts$/, '.mjs')));
    },
  };
}
