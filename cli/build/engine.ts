import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from 'vite';
import license from '../../LICENSE?raw';
import { hashBytes } from '../../host/project/hash.ts';
import type { ExtensionList } from '../../host/project/manifest.ts';
import type { BindingsBundle } from '../bindings/bundle.ts';
import { PAGE_FILES, type PageScripts, type PageSettings } from './page.ts';

const ENTRY = 'host/browser/site.ts';
const DOWNLOADS = ['host/update/downloads/site.ts', 'host/browser/updates.ts'];
const SAVES = 'host/browser/saves/index.ts';

/** Its folder is named by the engine's content and the bindings by theirs, so that all can be cached for ever. */
export interface SiteEngine extends PageScripts {
  readonly files: Readonly<Record<string, string>>;
}

export interface SiteNeeds {
  readonly extensions: ExtensionList;
  readonly saves: boolean;
  /** False for a game that is downloaded while it runs. */
  readonly isWhole: boolean;
}

const shortHash = (text: string): string => hashBytes(Buffer.from(text)).slice(0, 12);

/** The chunks that the base of the engine asks for as a game starts, by the source file of each. */
function bootSources({ vm, update }: PageSettings): string[] {
  const forUpdates = update ? ['host/update/boot.ts', 'host/browser/updates.ts'] : [];
  return ['host/browser/site-game.ts', `vm/${vm}/index.ts`, ...forUpdates];
}

/** The part of the browser bundle that a site's script can reach, which leaves out the tools of `dev`. */
export function siteEngine(
  engineFolder: string,
  { extensions, saves, isWhole }: SiteNeeds,
  settings: PageSettings,
  bundle?: BindingsBundle,
): SiteEngine {
  const read = (name: string): string => readFileSync(join(engineFolder, name), 'utf8');
  const chunks = JSON.parse(read('chunks.json')) as Manifest;
  const reach = (starts: readonly string[], ...links: ('imports' | 'dynamicImports')[]): string[] => {
    const found = new Set([ENTRY, ...starts]);
    for (const key of found) for (const next of links.flatMap((link) => chunks[key][link] ?? [])) found.add(next);
    return [...found].map((key) => chunks[key].file);
  };
  const keysOf = (names: readonly string[]): string[] =>
    Object.keys(chunks).filter((key) => names.includes(chunks[key].file));
  const imported = keysOf(bundle?.chunks ?? []);
  const files: Record<string, string> = {
    ...PAGE_FILES,
    'licenses.md': `# Moonstage\n\n${license}\n${read('licenses.md')}`,
  };
  for (const name of reach(imported, 'imports', 'dynamicImports')) {
    files[name] = read(name).replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
  }
  const byExtension = JSON.parse(read('extensions.json')) as Record<string, string[]>;
  const wanted = Object.keys(byExtension).flatMap((name) => (extensions[name] ? byExtension[name] : []));
  const needed = [
    ...(isWhole ? [] : DOWNLOADS),
    ...bootSources(settings),
    ...(saves ? [SAVES] : []),
    ...keysOf(wanted),
    ...imported,
  ];
  const folder = `engine-${shortHash(JSON.stringify(files))}`;
  const scripts = [...new Set([...reach([], 'imports'), ...reach(needed, 'imports')])];
  if (!bundle) return { folder, files, scripts };
  const bindings = `bindings-${shortHash(bundle.code)}.js`;
  return { folder, files: { ...files, [bindings]: bundle.code }, scripts: [...scripts, bindings], bindings };
}
