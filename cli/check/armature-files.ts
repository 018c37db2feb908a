import { isParticleFile, listedAtlases, parseArmatureFile } from '../../core/armature/armature-file.ts';
import { Files } from '../../core/assets/files.ts';
import type { Project } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import { messageOf } from '../../core/errors.ts';
import { isBinaryExport } from '../../core/studio/binary-export.ts';
import { parseExport } from '../../core/studio/export-file.ts';
import type { Finding } from './script.ts';

/** Studio gives its screens the same endings. */
function problemsOf(path: string, bytes: Uint8Array, files: Files): string[] {
  try {
    if (!parseExport(bytes).has('armature_data')) return [];
    return listedAtlases(path, parseArmatureFile(path, bytes)).flatMap(({ plist, image }) => {
      const found = files.find(`/${plist}`);
      if (found === undefined) return `there is no file "${plist}", which this armature lists`;
      const isWhole = files.find(`/${image}`) !== undefined || isParticleFile(files.read(found));
      return isWhole ? [] : `there is no image "${image}" for this armature's atlas`;
    });
  } catch (error) {
    return [`this cannot be loaded: ${messageOf(error)}`];
  }
}

/** Finds the armature files that are damaged or lack an atlas. They are warnings, since a game may not use the file. */
export function checkArmatureFiles(project: Project): Finding[] {
  const files = new Files(project, new MemorySaveStore());
  return [...project.paths()].flatMap((path) => {
    const bytes = /\.(?:exportjson|csb)$/i.test(path) ? project.read(path) : undefined;
    if (!bytes || (/\.csb$/i.test(path) && !isBinaryExport(bytes))) return [];
    return problemsOf(path, bytes, files).map((message): Finding => ({ path, line: 1, level: 'warning', message }));
  });
}
