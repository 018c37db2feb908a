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

const IMAGE_ENDING = /(\.pvr|\.pkm)?\.\w+$/i;

/** The PNG that an image may have been converted to, without its folders. */
export function pngNameOf(name: string): string {
  return `${baseNameOf(name).replace(IMAGE_ENDING, '')}.png`;
}

/**
 * As `findNamedFile`, for the image of an atlas or a font. People convert the image or rename the pair, and leave the
 * name inside. So it next tries that name as a PNG, and last the image that has the description's own name.
 * @param suffixes What may follow that name, before the ending.
 */
export function findPage(files: Files, description: string, name: string, suffixes: readonly string[] = ['']): string {
  const named = name && files.find(folderOf(description) + name);
  if (named) return named;
  const stem = baseNameOf(description).replace(/\.[^.]*$/, '');
  const ending = IMAGE_ENDING.exec(name)?.[0] ?? '.png';
  const others = suffixes.flatMap((suffix) => [stem + suffix + ending, `${stem}${suffix}.png`]);
  return findNamedFile(files, folderOf(description), name || `${stem}.png`, [pngNameOf(name), ...others]);
}
