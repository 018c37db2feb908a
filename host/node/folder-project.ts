import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LocalProject } from '../../core/assets/project.ts';
import { listFiles, readBytes } from './disk.ts';

/** Nothing else in a project's folder, such as its server's code or its keys, may be read by the game or shipped. */
const FOLDERS = ['src', 'res'];
const CONFIG = 'config.json';

/** A folder's `src/`, `res/` and `config.json`, without hidden files. They are listed once, and read when asked for. */
export class FolderProject extends LocalProject {
  /** The file on disk for each path. On macOS, its name may be in decomposed Unicode. */
  readonly files = new Map<string, string>();

  constructor(readonly folder: string) {
    super();
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder`);
    const paths = FOLDERS.flatMap((top) =>
      listFiles(join(folder, top), (name) => !name.startsWith('.')).map((path) => `${top}/${path}`),
    );
    if (statSync(join(folder, CONFIG), { throwIfNoEntry: false })?.isFile()) paths.push(CONFIG);
    for (const path of paths) this.files.set(path.normalize('NFC'), join(folder, path));
  }

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    const file = this.files.get(path);
    return file === undefined ? undefined : readBytes(file);
  }
}
