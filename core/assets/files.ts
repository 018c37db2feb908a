import { folderOf, isAbsolute, normalizePath } from './paths.ts';
import type { Project } from './project.ts';
import type { SaveStore } from './save-store.ts';

/** Where the saves appear among the project's files. No project folder lists a name that starts with a dot. */
export const WRITABLE_PATH = '/.saves/';

const MAX_CACHED_NAMES = 4096;

/** How a name that is not a full path finds a file. */
export interface SearchRules {
  /** Tried in order, and then the root. */
  readonly searchPaths: readonly string[];
  /** Folders to try just above a file's name, in each search path. The bare name comes last unless `''` is listed. */
  readonly resolutions: readonly string[];
  /** Aliases, from one name to another. */
  readonly lookup: ReadonlyMap<string, string>;
}

/**
 * One tree over the project and the saves, with search paths. A full path starts with a slash, which stands for the
 * project's root: `/res/hero.png`. Nothing outside the two can be named.
 */
export class Files {
  /** The folder that scripts are told to write in: `WRITABLE_PATH`, or one below it. */
  writablePath = WRITABLE_PATH;
  private rules: SearchRules = { searchPaths: ['src/', 'res/'], resolutions: [], lookup: new Map() };
  /** Computing these costs more than the rest of making a sprite. */
  private readonly candidateCache = new Map<string, readonly string[]>();
  /** The candidates that can be the answer: those that the project has, and those in the saves. */
  private readonly contenderCache = new Map<string, readonly string[]>();
  private contenderProject: Project | undefined = undefined;
  private lowerCasePaths: { readonly project: Project; readonly paths: ReadonlyMap<string, string> } | undefined =
    undefined;
  private readonly miscased = new Set<string>();
  private readonly mayExist = (path: string): boolean => path.startsWith(WRITABLE_PATH) || this.exists(path);

  /** @param project A hot update replaces it between frames. */
  constructor(
    public project: Project,
    readonly saves: SaveStore,
    private readonly warn: (message: string) => void = () => {},
  ) {}

  get searchPaths(): readonly string[] {
    return this.rules.searchPaths;
  }

  get search(): SearchRules {
    return this.rules;
  }

  changeSearch(change: Partial<SearchRules>): void {
    this.rules = { ...this.rules, ...change };
    this.candidateCache.clear();
    this.contenderCache.clear();
  }

  /** The full paths that `name` may mean, best first. */
  candidates(name: string): readonly string[] {
    let paths = this.candidateCache.get(name);
    if (!paths) {
      if (this.candidateCache.size >= MAX_CACHED_NAMES) this.candidateCache.clear();
      this.candidateCache.set(name, (paths = candidatesOf(name, this.rules)));
    }
    return paths;
  }

  /** The full path of the file that `name` finds, if any. Failing that, one that differs in case, with a warning. */
  find(name: string): string | undefined {
    for (const path of this.contenders(name)) if (!path.startsWith(WRITABLE_PATH) || this.exists(path)) return path;
    const { project } = this;
    if (this.lowerCasePaths?.project !== project) {
      const paths = new Map<string, string>();
      for (const path of project.paths()) {
        const key = path.toLowerCase();
        if (path > (paths.get(key) ?? '')) paths.set(key, path);
      }
      this.lowerCasePaths = { project, paths };
    }
    for (const candidate of this.candidates(name)) {
      const path = this.lowerCasePaths.paths.get(candidate.slice(1).toLowerCase());
      if (path === undefined) continue;
      this.warnOfCase(name, `/${path}`);
      return `/${path}`;
    }
    return undefined;
  }

  private contenders(name: string): readonly string[] {
    const { contenderCache: cache, project } = this;
    if (this.contenderProject !== project || cache.size >= MAX_CACHED_NAMES) cache.clear();
    this.contenderProject = project;
    let paths = cache.get(name);
    if (!paths) cache.set(name, (paths = this.candidates(name).filter(this.mayExist)));
    return paths;
  }

  /** Warns, once for each name, that it found `path` only by ignoring letter case. */
  warnOfCase(name: string, path: string): void {
    if (this.miscased.has(name)) return;
    this.miscased.add(name);
    this.warn(`"${name}" differs in letter case from the file ${path.slice(1)}`);
  }

  /** As `find`, but throws an error that lists the search paths. */
  locate(name: string): string {
    const path = this.find(name);
    if (path === undefined) throw new Error(`no such file in ${[...this.searchPaths, 'the project root'].join(', ')}`);
    return path;
  }

  /** The bytes at a full path. Throws when they cannot be had. */
  read(path: string): Uint8Array {
    const saved = savePath(path);
    const bytes = saved === undefined ? this.project.read(path.slice(1)) : this.saves.read(saved);
    if (bytes) return bytes;
    throw new Error('no such file');
  }

  async load(path: string): Promise<Uint8Array> {
    const saved = savePath(path);
    if (saved === undefined) return this.project.load(path.slice(1));
    return (await this.saves.load?.(saved)) ?? this.read(path);
  }

  exists(path: string): boolean {
    const saved = savePath(path);
    return saved === undefined ? this.project.has(path.slice(1)) : this.saves.has(saved);
  }

  write(name: string, bytes: Uint8Array): void {
    this.saves.write(toWritablePath(name), bytes);
  }

  remove(name: string): void {
    const path = toWritablePath(name);
    if (!this.saves.has(path)) throw new Error('no such file');
    this.saves.remove(path);
  }
}

function candidatesOf(name: string, { searchPaths, resolutions, lookup }: SearchRules): string[] {
  const target = lookup.get(name) ?? name;
  const folder = folderOf(target);
  const tried = [...searchPaths, ''].flatMap((base) =>
    [...resolutions, ''].map((resolution) => `${base}/${folder}${resolution}/${target.slice(folder.length)}`),
  );
  const paths = (isAbsolute(target) ? [target] : tried).map(normalizePath);
  return [...new Set(paths)].filter(Boolean).map((path) => `/${path}`);
}

function savePath(path: string): string | undefined {
  return path.startsWith(WRITABLE_PATH) ? path.slice(WRITABLE_PATH.length) : undefined;
}

/** The path in the saves of a full path. Throws for one that lies elsewhere. */
export function toWritablePath(name: string): string {
  const path = savePath(`/${normalizePath(name) ?? ''}`);
  if (!path) throw new Error('only files under FileUtils:getWritablePath() can be changed');
  return path;
}
