import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeTextFileStrictly } from '../core/assets/text-file.ts';

export interface DialogFile {
  /** The file's path within the folder, which errors use. */
  readonly name: string;
  readonly source: string;
}

/** The text of a dialog file: UTF-8, or UTF-16 with its byte order mark. */
export function decodeDialog(bytes: Uint8Array, file: string): string {
  try {
    return decodeTextFileStrictly(bytes);
  } catch (cause) {
    throw new Error(`${file} is not UTF-8 text; save it as UTF-8`, { cause });
  }
}

/** A folder of dialogs. Each use checks the file, so an edit shows in the very next dialog. */
export class DialogFiles {
  readonly folder: string;
  private readonly cache = new Map<string, { version: string; chunk: DialogFile }>();

  constructor(
    folder: string | URL,
    private readonly maxBytes: number,
  ) {
    this.folder = folder instanceof URL ? fileURLToPath(folder) : resolve(folder);
    if (!statSync(this.folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`the dialogs folder ${this.folder} does not exist`);
    }
  }

  read(dialog: string): DialogFile {
    if (typeof dialog !== 'string' || dialog.split('/').some((part) => !/^[^.\\:][^\\:]*$/.test(part))) {
      throw new Error(`${JSON.stringify(dialog)} is not a dialog's name; give a path within the dialogs folder`);
    }
    const name = `${dialog.replace(/\.lua$/, '')}.lua`;
    const file = join(this.folder, name);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new Error(`there is no dialog file ${file}`);
    if (stats.size > this.maxBytes) throw new Error(`${file} is over the limit of ${this.maxBytes} bytes`);
    const version = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const cached = this.cache.get(name);
    if (cached?.version === version) return cached.chunk;
    const chunk = { name, source: decodeDialog(readFileSync(file), file) };
    this.cache.set(name, { version, chunk });
    return chunk;
  }
}
