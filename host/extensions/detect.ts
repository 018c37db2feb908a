/** Works out from a project's files which extensions it needs. */

import type { Extension } from '../../bindings/extension.ts';
import type { Project } from '../../core/assets/project.ts';
import { fromBytes } from '../../vm/strings.ts';
import { mayComputeNames } from './computed-names.ts';
import { isReachable } from './list.ts';
import { NameSearch } from './names.ts';
import { readTokens } from './tokens.ts';

export type ProjectFiles = Pick<Project, 'paths' | 'read'>;

const SCRIPT = /\.luac?$/i;
/** The folder of Cocos's own Lua, and that of quick-cocos2d-x, which is known by one of its files. */
const COCOS_FOLDER = /^(?:.*\/)?cocos\/(?=.*\.luac?$)|^(?:.*\/)?framework\/(?=cocos2dx\.luac?$)/;

/** The folders that hold a project's copy of Cocos's Lua. That names all that Cocos has, used or not. */
export function cocosFolders(project: ProjectFiles): string[] {
  return [...new Set([...project.paths()].flatMap((path) => COCOS_FOLDER.exec(path) ?? []))];
}

/** A file whose bytes are not at hand, such as a site's image, may have any signature. */
function readsFile({ files = [] }: Extension, path: string, project: ProjectFiles): boolean {
  return files.some(({ ending, signature }) => {
    if (path.slice(-ending.length).toLowerCase() !== ending.toLowerCase()) return false;
    const bytes = signature && project.read(path);
    return !bytes || signature(bytes);
  });
}

/**
 * Those of the candidates that a project uses, without what they need in turn. Once one is found it is no longer
 * looked for, so most of a large game's scripts cost one search for a few rare words.
 * @param paths The files to look at, where only some are new.
 */
export function detectExtensions(
  project: ProjectFiles,
  candidates: readonly Extension[],
  paths: Iterable<string> = project.paths(),
): Extension[] {
  let pending = candidates;
  let search = new NameSearch(pending);
  const accept = (found: readonly Extension[]): void => {
    if (found.length === 0) return;
    pending = pending.filter((extension) => !found.includes(extension));
    search = new NameSearch(pending);
  };
  const acceptReachable = (): void => accept(pending.filter(isReachable));
  const cocos = cocosFolders(project);
  if (cocos.length > 0) acceptReachable();
  let [requires, usesFileUtils] = [false, false];

  for (const path of paths) {
    if (pending.length === 0) break;
    accept(pending.filter((extension) => readsFile(extension, path, project)));
    const bytes = SCRIPT.test(path) && !cocos.some((folder) => path.startsWith(folder)) && project.read(path);
    if (!bytes) continue;
    const source = fromBytes(bytes);
    const needsEveryToken = pending.some(isReachable);
    if (!needsEveryToken && !search.mayFindIn(source)) continue;
    const tokens = readTokens(source.replace(/^(?:\xef\xbb\xbf)?(?:#.*)?/, ''));
    accept(search.findIn(tokens));
    if (!needsEveryToken) continue;
    requires ||= tokens.values.includes('require');
    usesFileUtils ||= tokens.values.includes('FileUtils');
    // Search paths can lead `require` to a script among the saves.
    if ((requires && usesFileUtils) || mayComputeNames(tokens)) acceptReachable();
  }
  return candidates.filter((extension) => !pending.includes(extension));
}
