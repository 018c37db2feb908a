import { PACKED_PAGE } from '../../core/assets/packed-images.ts';
import type { ProjectSettings } from '../../core/assets/project-settings.ts';

/** Gives the groups that a path is in. A page of an atlas is in those of the folder that it was packed from. */
export function groupFinder(groups: ProjectSettings['groups']): (path: string) => string[] {
  const byPath = new Map<string, string[]>();
  for (const [name, paths] of Object.entries(groups)) {
    for (const path of paths) byPath.set(path, [...(byPath.get(path) ?? []), name]);
  }
  return (path) => {
    const [, root, folder] = PACKED_PAGE.exec(path) ?? [];
    const steps = (root === undefined ? path : root + folder).split('/');
    return [...new Set(steps.flatMap((_, i) => byPath.get(steps.slice(0, i + 1).join('/')) ?? []))].sort();
  };
}
