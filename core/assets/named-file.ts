import type { Files } from './files.ts';
import { folderOf } from './paths.ts';

/** A path without its folders. */
export function baseNameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/**
 * Finds a file that another names. Exporters write the artist's own folders, so one that is not where it is said to be
 * is looked for beside the file that names it.
 * @param folder Of the file that names it, with its closing slash.
 * @param others More names to try in that folder.
 * @returns A full path; or, when there is no such file, the name to blame.
 */
export function findNamedFile(files: Files, folder: string, name: string, others: readonly string[] = []): string {
  for (const each of [name, baseNameOf(name), ...others]) {
    const path = files.find(folder + each);
    if (path !== undefined) return path;
  }
  return folder + name;
}

/**
 * As `findNamedFile`, for the image of an atlas or a font. People rename the pair and leave the name inside, so the
 * last to be tried is the image that has the description's own name.
 * @param suffixes What may follow that name, before the ending.
 */
export function findPage(files: Files, description: string, name: string, suffixes: readonly string[] = ['']): string {
  const stem = baseNameOf(description).replace(/\.[^.]*$/, '');
  const ending = /(\.pvr)?\.\w+$/i.exec(name)?.[0] ?? '.png';
  const others = suffixes.flatMap((suffix) => [stem + suffix + ending, `${stem}${suffix}.png`]);
  return findNamedFile(files, folderOf(description), name || `${stem}.png`, others);
}
