import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from 'vite';
import { usesPhysics } from '../../bindings/physics/loader.ts';
import { usesStudio } from '../../bindings/studio/loader.ts';
import type { Project } from '../../core/assets/project.ts';
import { isFontFile } from '../../core/text/fonts.ts';
import license from '../../LICENSE?raw';
import { partsFor } from '../../host/parts/load.ts';
import { hashBytes } from '../../host/project/describe.ts';
import { PAGE_FILES, type PageSettings } from './page.ts';

const ENTRY = 'host/browser/site.ts';

export interface SiteEngine {
  /** Named by its content, so that it can be cached for ever. */
  readonly folder: string;
  readonly files: Readonly<Record<string, string>>;
  /** The entry, and then the scripts that the game needs to start. */
  readonly scripts: readonly string[];
}

/** The names of the chunks that a game will ask for as it starts. */
function chunksFor(project: Project, { vm, update }: PageSettings): string[] {
  const parts = partsFor(project, { lean: true, update });
  const optional = {
    physics: usesPhysics(project),
    studio: usesStudio(project),
    'font-file': [...project.paths()].some(isFontFile),
    sandbox: parts.includes('sandbox'),
    boot: update,
    updates: update,
  };
  const wanted = Object.entries(optional).flatMap(([name, isWanted]) => (isWanted ? [name] : []));
  return ['site-game', vm, ...parts, ...wanted];
}

/** The part of the browser bundle that a site's script can reach, which leaves out the tools of `dev`. */
export function siteEngine(engineFolder: string, project: Project, settings: PageSettings): SiteEngine {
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
  const names = chunksFor(project, settings);
  const needed = Object.keys(chunks).filter(
    (key) => chunks[key].isDynamicEntry && names.includes(chunks[key].name ?? ''),
  );
  return {
    folder: `engine-${hashBytes(Buffer.from(JSON.stringify(files))).slice(0, 12)}`,
    files,
    scripts: [...new Set([...reach([], 'imports'), ...reach(needed, 'imports')])],
  };
}
