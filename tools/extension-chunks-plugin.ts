import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { normalizePath, parseSync, type Plugin } from 'vite';

const REGISTRY = 'host/extensions.ts';

/** The file that describes each extension, by the extension's name. */
function descriptionFiles(): [name: string, id: string][] {
  const { staticExports } = parseSync(REGISTRY, readFileSync(REGISTRY, 'utf8')).module;
  return staticExports
    .flatMap(({ entries }) => entries)
    .map(({ exportName, moduleRequest }) => [
      exportName.name ?? '',
      normalizePath(resolve(dirname(REGISTRY), moduleRequest?.value ?? '')),
    ]);
}

/** Writes `extensions.json`: for each extension, the chunks that its `load` imports. A site's page preloads them. */
export function extensionChunksPlugin(): Plugin {
  return {
    name: 'moonstage:extension-chunks',
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
      const chunkOf = (id: string): string => {
        const chunk = chunks.find((each) => each.facadeModuleId === id) ?? chunks.find((each) => id in each.modules);
        return chunk?.fileName ?? this.error(`no chunk has ${id}`);
      };
      const entries = descriptionFiles().map(([name, id]) => {
        const info = this.getModuleInfo(id) ?? this.error(`${REGISTRY} exports ${name} from no file of the bundle`);
        return [name, info.dynamicallyImportedIds.map(chunkOf)] as const;
      });
      this.emitFile({
        type: 'asset',
        fileName: 'extensions.json',
        source: JSON.stringify(Object.fromEntries(entries)),
      });
    },
  };
}
