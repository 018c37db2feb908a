import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from 'vite';
import license from '../../LICENSE?raw';
import { hashBytes } from '../../host/project/describe.ts';
import type { ExtensionList } from '../../host/project/manifest.ts';
import { PAGE_FILES, type PageSettings } from './page.ts';

const ENTRY = 'host/browser/site.ts';

export interface SiteEngine {
  /** Named by its content, so that it can be cached for ever. */
  readonly folder: string;
  readonly files: Readonly<Record<string, string>>;
  /** The entry, and then the scripts that the game needs to start. */
  readonly scripts: readonly string[];
}

/** The chunks that the base of the engine asks for as a game starts, by the source file of each. */
function bootSources({ vm, update }: PageSettings): string[] {
  const forUpdates = update ? ['host/update/boot.ts', 'host/browser/updates.ts'] : [];
  return ['host/browser/site-game.ts', `vm/${vm}/index.ts`, ...forUpdates];
}

/** The part of the browser bundle that a site's script can reach, which leaves out the tools of `dev`. */
export function siteEngine(engineFolder: string, extensions: ExtensionList, settings: PageSettings): SiteEngine {
  const read = (name: string): string => readFileSync(join(engineFolder, name), 'utf8');
  const chunks = JSON.parse(read('chunks.json')) as Manifest;
  const reach = (starts: readonly string[], ...links: ('imports' | 'dynamicImports')[]): string[] => {
    const found = new Set([ENTRY, ...starts]);
    for (const key of found) for (const next of links.flatMap((link) => chunks[key][link] ?? [])) found.add(next);
    return [...found].map((key) => chunks[key].file);
  };
  const files: Record<string, string> = {
    ...PAGE_FILES,
    'licenses.md': `# Moonstage\n\n${license}\n${read('licenses.md')}`,
  };
  for (const name of reach([], 'imports', 'dynamicImports')) {
    files[name] = read(name).replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
  }
  const byExtension = JSON.parse(read('extensions.json')) as Record<string, string[]>;
  const wanted = Object.keys(byExtension).flatMap((name) => (extensions[name] ? byExtension[name] : []));
  const needed = [...bootSources(settings), ...Object.keys(chunks).filter((key) => wanted.includes(chunks[key].file))];
  return {
    folder: `engine-${hashBytes(Buffer.from(JSON.stringify(files))).slice(0, 12)}`,
    files,
    scripts: [...new Set([...reach([], 'imports'), ...reach(needed, 'imports')])],
  };
}
