import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from 'vite';
import license from '../../../LICENSE?raw';
import { hashBytes } from '../../project/manifest.ts';
import { PAGE_FILES } from './page.ts';

const ENTRY = 'host/browser/site.ts';

export interface SiteEngine {
  /** Named by its content, so that it can be cached for ever. */
  readonly folder: string;
  readonly files: Readonly<Record<string, string>>;
  /** The entry, and then the scripts that it needs at once. */
  readonly scripts: readonly string[];
}

/** The part of the browser bundle that a site's script can reach, which leaves out the tools of `dev`. */
export function siteEngine(engineFolder: string): SiteEngine {
  const read = (name: string): string => readFileSync(join(engineFolder, name), 'utf8');
  const chunks = JSON.parse(read('chunks.json')) as Manifest;
  const reach = (...links: ('imports' | 'dynamicImports')[]): string[] => {
    const found = new Set([ENTRY]);
    for (const key of found) for (const next of links.flatMap((link) => chunks[key][link] ?? [])) found.add(next);
    return [...found].map((key) => chunks[key].file);
  };
  const files: Record<string, string> = {
    ...PAGE_FILES,
    'licenses.md': `# Moonstage\n\n${license}\n${read('licenses.md')}`,
  };
  for (const name of reach('imports', 'dynamicImports')) {
    files[name] = read(name).replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
  }
  return {
    folder: `engine-${hashBytes(Buffer.from(JSON.stringify(files))).slice(0, 12)}`,
    files,
    scripts: reach('imports'),
  };
}
