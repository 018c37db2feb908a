import { toWritablePath } from './files.ts';
import { normalizePath } from './paths.ts';
import { unzip, type ZipEntry } from './zip.ts';

const MAX_UNPACKED_BYTES = 512 * 2 ** 20;

/** The files of a zip that a script has named. */
export const readZip = (bytes: Uint8Array): ZipEntry[] => unzip(bytes, MAX_UNPACKED_BYTES);

/** A zip's files by the paths in the saves that they would have in a folder. Throws if one would lie outside it. */
export function placeZip(bytes: Uint8Array, folder: string): Map<string, Uint8Array> {
  return new Map(
    readZip(bytes).map(({ name, content }) => {
      const inside = normalizePath(name);
      if (!inside) throw new Error(`"${name}" is not a path inside the folder`);
      return [toWritablePath(`${folder}/${inside}`), content];
    }),
  );
}
