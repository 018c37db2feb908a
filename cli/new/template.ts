import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DEFINITIONS, isTaken, editorSettings, json, SETTINGS, writeDefinitions } from '../types/editor-files.ts';
import { contributes } from '../vscode/package.json';

const TEXTS = import.meta.glob<string>('../../scripts/template/**/*.{lua,json,mjs,md}', {
  query: '?raw',
  import: 'default',
  eager: true,
});
/** As data URLs. */
const IMAGES = import.meta.glob<string>('../../scripts/template/**/*.png', {
  query: '?inline',
  import: 'default',
  eager: true,
});

const LAUNCHES = contributes.debuggers[0].initialConfigurations;

function projectFiles(): Record<string, string | Uint8Array> {
  const images = Object.entries(IMAGES).map(([path, url]) => [path, Buffer.from(url.split(',')[1], 'base64')] as const);
  const template = [...Object.entries(TEXTS), ...images].map(
    ([path, content]) => [path.replace('../../scripts/template/', ''), content] as const,
  );
  return {
    ...Object.fromEntries(template),
    [SETTINGS]: editorSettings(),
    '.vscode/extensions.json': json({ recommendations: ['sumneko.lua'] }),
    '.vscode/launch.json': json({ version: '0.2.0', configurations: LAUNCHES }),
    '.gitignore': '.moonstage/\nnode_modules/\nsite/\nprivate.pem\n',
  };
}

/** The part of a path that exists already and prevents creating the file, if any. */
function blockingPath(folder: string, path: string): string | undefined {
  const parts = path.split('/');
  return parts
    .map((_, i) => parts.slice(0, i + 1).join('/'))
    .find((part) => {
      const file = join(folder, part);
      return isTaken(file) && (part === path || !statSync(file, { throwIfNoEntry: false })?.isDirectory());
    });
}

/**
 * Writes a small game. If one of the game's files is there already, it writes nothing.
 * @returns The files around the game, such as a README, that were there already and are left as they were.
 */
export function createProject(folder: string): string[] {
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
  const files = projectFiles();
  const blocked = [...Object.keys(files), DEFINITIONS].filter((path) => blockingPath(folder, path));
  const fatal = new Set(blocked.filter((path) => !/^(\.|README)/.test(path)).map((path) => blockingPath(folder, path)));
  if (fatal.size > 0) throw new Error(`nothing was written, because ${folder} already has ${[...fatal].join(', ')}`);
  for (const [path, content] of Object.entries(files)) {
    if (blocked.includes(path)) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: 'wx' });
  }
  if (!blocked.includes(DEFINITIONS)) writeDefinitions(folder);
  return blocked;
}
