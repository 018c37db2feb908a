/** The build runs this, with the folder to fill with what an editor needs. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
const api = await describeApi(aliases);
const files = { ...sources, ...definitionFiles(api), 'reference.md': reference(api, sources) };

const folder = process.argv[2];
rmSync(folder, { recursive: true, force: true });
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
