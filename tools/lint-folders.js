// Fails if two folders of the source import each other, directly or through others.

import { readdirSync, readFileSync } from 'node:fs';
import { normalizePath, runnerImport } from 'vite';

const LAYERS = ['core', 'vm', 'bindings', 'sandbox', 'host', 'server', 'devtools', 'cli'];

const { findFolderCycles } = (await runnerImport('./tools/folder-cycles.ts')).module;
const paths = LAYERS.flatMap((layer) =>
  readdirSync(layer, { recursive: true, encoding: 'utf8' }).map((name) => normalizePath(`${layer}/${name}`)),
).filter((path) => path.endsWith('.ts'));
const cycles = findFolderCycles(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])));
for (const cycle of cycles) console.error(`These folders import each other:\n  ${cycle.join('\n  ')}`);
process.exitCode = cycles.length > 0 ? 1 : 0;
