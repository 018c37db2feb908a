import { normalizePath } from './paths.ts';
import type { Project } from './project.ts';
import type { SaveStore } from './save-store.ts';

/** Where the saves appear among the project's files. No project folder lists a name that starts with a dot. */
export const WRITABLE_PATH = '/.saves/';

/**
 * One tree over the project and the saves, with search paths. A full path starts with a slash, which stands for the
 * project's root: `/res/hero.png`. Nothing outside the two can be named.
 */
export class Files {
  /** Tried in order, and then the root. */
  searchPaths: string[] = ['src/', 'res/'];

  /** @param project A hot update replaces it between frames. */
  constructor(
    public project: Project,
    readonly saves: SaveStore,
  ) {}

  /** The full path of the file that `name` finds, if any. */
  find(name: string): string | undefined {
    for (const folder of /^[\\/]/.test(name) ? [''] : [...this.searchPaths, '']) {
      const path = normalizePath(`${folder}/${name}`);
      if (path && this.exists(`/${path}`)) return `/${path}`;
    }
    return undefined;
  }

  /** As `find`, but throws where it looked. */
  locate(name: string): string {
    const path = this.find(name);
    if (path === undefined) throw new Error(`no such file in ${[...this.searchPaths, 'the project root'].join(', ')}`);
    return path;
  }

  /** The bytes at a full path. Throws when they are not at hand. */
  read(path: string): Uint8Array {
    const saved = savePath(path);
    const bytes = saved === undefined ? this.project.read(path.slice(1)) : this.saves.read(saved);
    if (bytes) return bytes;
    throw new Error(this.exists(path) ? 'it is an image or a sound that has not been downloaded yet' : 'no such file');
  }

  async load(path: string): Promise<Uint8Array> {
    return savePath(path) === undefined ? this.project.load(path.slice(1)) : this.read(path);
  }

  exists(path: string): boolean {
    const saved = savePath(path);
    return saved === undefined ? this.project.has(path.slice(1)) : this.saves.has(saved);
  }

  write(name: string, bytes: Uint8Array): void {
    this.saves.write(writable(name), bytes);
  }

  remove(name: string): void {
    const path = writable(name);
    if (!this.saves.has(path)) throw new Error('no such file');
    this.saves.remove(path);
  }
}

function savePath(path: string): string | undefined {
  return path.startsWith(WRITABLE_PATH) ? path.slice(WRITABLE_PATH.length) : undefined;
}

function writable(name: string): string {
  const path = savePath(`/${normalizePath(name) ?? ''}`);
  if (!path) throw new Error('only files under FileUtils:getWritablePath() can be changed');
  return path;
}
