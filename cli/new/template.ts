import { cpSync, existsSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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

export const DEFINITIONS = '.moonstage/lua';
export const SETTINGS = '.luarc.json';

const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

const SETTINGS_TEXT = json({
  'runtime.version': 'LuaJIT',
  'runtime.path': ['?.lua', 'src/?.lua'],
  'runtime.builtin': { ffi: 'disable' },
  'workspace.library': [DEFINITIONS],
  'workspace.ignoreDir': ['.moonstage', 'node_modules', 'src/cocos'],
  'workspace.checkThirdParty': false,
  // A script may give any node a field of its own.
  'diagnostics.disable': ['inject-field'],
  // Those of a dialog's chunk.
  'diagnostics.globals': ['args', 'dlgMain'],
});

function projectFiles(): Record<string, string | Uint8Array> {
  const images = Object.entries(IMAGES).map(([path, url]) => [path, Buffer.from(url.split(',')[1], 'base64')] as const);
  const template = [...Object.entries(TEXTS), ...images].map(
    ([path, content]) => [path.replace('../../scripts/template/', ''), content] as const,
  );
  return {
    ...Object.fromEntries(template),
    [SETTINGS]: SETTINGS_TEXT,
    '.vscode/extensions.json': json({ recommendations: ['sumneko.lua'] }),
    '.gitignore': '.moonstage/\nnode_modules/\nsite/\nprivate.pem\n',
  };
}

/** A link that leads nowhere is in the way too. */
const isTaken = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** The part of a path that keeps a new file from being made there, if any. */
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
 * Replaces a project's definitions with this engine's, and adds the editor's settings if it has none.
 * @param definitions The folder that the engine's build wrote.
 * @returns Whether it added the settings.
 */
export function writeDefinitions(folder: string, definitions: string): boolean {
  if (!existsSync(join(folder, 'src/main.lua'))) throw new Error(`${folder} has no src/main.lua`);
  rmSync(join(folder, DEFINITIONS), { recursive: true, force: true });
  cpSync(definitions, join(folder, DEFINITIONS), { recursive: true });
  if ([SETTINGS, `${SETTINGS}c`].some((name) => isTaken(join(folder, name)))) return false;
  writeFileSync(join(folder, SETTINGS), SETTINGS_TEXT, { flag: 'wx' });
  return true;
}

/**
 * Writes a small game. If one of the game's files is there already, it writes nothing.
 * @returns The files around the game, such as a README, that were there already and are left as they were.
 */
export function createProject(folder: string, definitions: string): string[] {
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
  if (!blocked.includes(DEFINITIONS)) writeDefinitions(folder, definitions);
  return blocked;
}
