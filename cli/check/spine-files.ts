import { Files } from '../../core/assets/files.ts';
import { folderOf } from '../../core/assets/paths.ts';
import type { Project } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import { regionsError } from '../../core/spine/attachment-images.ts';
import { type Atlas, readAtlas } from '../../core/spine/read/atlas.ts';
import { readSkeleton } from '../../core/spine/read/skeleton-file.ts';
import type { Finding } from './script.ts';

const NO_ATLAS: Atlas = { pages: [], regions: new Map() };

/** A game has other JSON too. The oldest exports do not name Spine. */
function isSkeleton(path: string, bytes: Uint8Array): boolean {
  if (/\.skel$/i.test(path)) return true;
  const text = decodeTextFile(bytes);
  return (
    /"skeleton"\s*:\s*\{[^{}]*"spine"/.test(text) ||
    ['bones', 'slots', 'skins'].every((key) => text.includes(`"${key}"`))
  );
}

/** Any atlas may serve, since a script names the two files apart. */
function atlasProblem(
  path: string,
  bytes: Uint8Array,
  atlases: ReadonlyMap<string, Atlas | undefined>,
): string | undefined {
  const data = readSkeleton(bytes);
  const own = path.replace(/\.\w+$/, '.atlas');
  if (atlases.has(own)) return regionsError(data, atlases.get(own) ?? NO_ATLAS, own);
  const isServed = [NO_ATLAS, ...atlases.values()].some((atlas) => atlas && !regionsError(data, atlas, ''));
  return isServed ? undefined : `there is no atlas "${own}" for this skeleton, and no other has its regions`;
}

/** Finds Spine files that are damaged, or lack an atlas, a region or an image. They are warnings, since a game may not use the file. */
export function checkSpineFiles(project: Project): Finding[] {
  const files = new Files(project, new MemorySaveStore());
  const findings: Finding[] = [];
  const inspect = (ending: RegExp, problemOf: (path: string, bytes: Uint8Array) => string | undefined): void => {
    for (const path of project.paths()) {
      const bytes = ending.test(path) ? project.read(path) : undefined;
      let message;
      try {
        message = bytes && problemOf(path, bytes);
      } catch (error) {
        message = `this cannot be loaded: ${messageOf(error)}`;
      }
      if (message) findings.push({ path, line: 1, level: 'warning', message });
    }
  };

  const atlases = new Map<string, Atlas | undefined>();
  inspect(/\.atlas$/i, (path, bytes) => {
    // One that is damaged is there all the same.
    atlases.set(path, undefined);
    const atlas = readAtlas(bytes);
    atlases.set(path, atlas);
    const page = atlas.pages.find(({ name }) => files.find(`/${folderOf(path)}${name}`) === undefined);
    return page && `there is no image "${folderOf(path)}${page.name}" for this atlas`;
  });
  inspect(/\.(?:json|skel)$/i, (path, bytes) =>
    isSkeleton(path, bytes) ? atlasProblem(path, bytes, atlases) : undefined,
  );
  return findings;
}
