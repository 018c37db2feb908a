import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listFiles } from '../../../host/node/disk.ts';
import { isFile } from '../../../host/node/folder-project.ts';
import { encodeText } from '../../../vm/strings.ts';
import type { ByteString } from '../../../vm/vm.ts';

/** The folders at the top of a project that hold its native code, its tools, its server and what it builds. */
const NOT_THE_GAME =
  /^(frameworks|cocos2d.*|proj\..*|runtime|simulator|bin|build|publish|dist|site|node_modules|tools?|servers?|port|tests?|te?mp|docs?|cocos+tudio.*|.*keys?)$/i;

/** The files in a project's folder that could belong to the game, whatever its settings include. */
export class FolderIndex {
  /** The shallowest first. */
  readonly paths: readonly string[];
  readonly scripts: readonly string[];
  private readonly byName = new Map<string, string[]>();
  private readonly folders = new Set<string>();
  private readonly tops: ReadonlySet<ByteString>;

  constructor(folder: string) {
    const isVisible = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';
    const tops = readdirSync(folder).filter((name) => isVisible(name) && !NOT_THE_GAME.test(name));
    const paths = tops.flatMap((top) =>
      isFile(join(folder, top)) ? top : listFiles(join(folder, top), isVisible).map((path) => `${top}/${path}`),
    );
    this.paths = paths.sort().sort((a, b) => a.split('/').length - b.split('/').length);
    this.scripts = this.paths.filter((path) => path.endsWith('.lua'));
    this.tops = new Set(tops.map((name) => encodeText(name.split('.')[0])));
    for (const path of this.paths) {
      const name = posix.basename(path);
      if (!this.byName.get(name)?.push(path)) this.byName.set(name, [path]);
      for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above)) this.folders.add(above);
    }
  }

  has(path: string): boolean {
    return this.isFolder(path) || this.endingWith(path).includes(path);
  }

  isFolder(path: string): boolean {
    return this.folders.has(path);
  }

  /** Whether a folder has scripts or images, and so is not one that the game only writes to. */
  hasGameFiles(folder: string): boolean {
    return this.paths.some((path) => path.startsWith(`${folder}/`) && /\.(lua|png|plist)$/i.test(path));
  }

  /** The files that a name would find from some folder. */
  endingWith(name: string): string[] {
    return (this.byName.get(posix.basename(name)) ?? []).filter((path) => `/${path}`.endsWith(`/${name}`));
  }

  /** Whether a folder that `accepts` takes has this name. */
  endsWithFolder(name: string, accepts: (path: string) => boolean): boolean {
    return [...this.folders].some((path) => path.endsWith(`/${name}`) && accepts(path));
  }

  /** A quick test that most of a game's strings fail. */
  mayLeadInside(text: ByteString): boolean {
    return this.tops.has(/^(?:\.\/)?([^./]*)/.exec(text)?.[1] ?? '');
  }
}
