/** What an editor needs: the definitions, the engine's Lua and the reference, each by its path. */

import type { Declaration } from '../../bindings/tolua/declare.ts';
import { describeApi } from './api.ts';
import { definitionFiles, withConstructors } from './definitions.ts';
import { reference } from './reference.ts';

const SCRIPTS = import.meta.glob<string>('../../scripts/{prelude,framework,testing,types}/**/*.lua', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** By the path at which `require` would look for each. */
const sources = Object.fromEntries(
  Object.entries(SCRIPTS).map(([path, source]) => [
    path.replace('../../scripts/', '').replace(/^(framework|testing)/, 'moonstage'),
    withConstructors(source.replaceAll('\r\n', '\n')),
  ]),
);
const aliases = Object.values(sources).flatMap((source) =>
  [...source.matchAll(/^---@(?:alias|class) ([\w.]+)/gm)].map(([, name]) => name),
);

/** @param bindings A project's own, which are described along with the engine's. */
export async function editorFiles(bindings?: readonly Declaration[]): Promise<Record<string, string>> {
  const api = await describeApi(aliases, bindings);
  return { ...sources, ...definitionFiles(api), 'reference.md': reference(api, sources) };
}
