// TypeDoc needs the JavaScript API of TypeScript 5, so it reads the declarations that the build has emitted.
import { readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { Application } from 'typedoc';
import { writePage } from './pages.js';

/** @returns The `title` and `path` of the page of each entry point. */
export async function writeTypeScriptReference(folder) {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const work = `${folder}-entries`;
  // TypeDoc names a module after its file, so each entry point gets a file with the name that users import.
  const entries = Object.entries(exports).flatMap(([subpath, { types }]) => {
    const title = posix.join(name, subpath);
    return types ? [{ title, types, file: join(work, `${title}.d.ts`) }] : [];
  });
  for (const { file, types } of entries) writePage(file, `export * from ${JSON.stringify(resolve(types))};\n`);
  const files = entries.map(({ file }) => file);
  const compilerOptions = { strict: true, skipLibCheck: true, target: 'ESNext', module: 'Preserve', types: ['node'] };
  writePage(join(work, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));

  const app = await Application.bootstrapWithPlugins({
    plugin: ['typedoc-plugin-markdown'],
    tsconfig: join(work, 'tsconfig.json'),
    entryPoints: files,
    out: folder,
    name: 'TypeScript API',
    readme: 'none',
    entryFileName: 'index',
    disableSources: true,
    excludeExternals: true,
    hidePageHeader: true,
    useCodeBlocks: true,
    expandObjects: true,
    validation: { notExported: false },
  });
  const project = await app.convert();
  if (project) await app.generateOutputs(project);
  if (!project || app.logger.hasErrors()) throw new Error('TypeDoc failed');
  return entries.map(({ title }) => ({ title, path: `${title}/index.md` }));
}
