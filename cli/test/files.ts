import { join } from 'node:path';
import { listFiles } from '../../host/node/disk.ts';
import type { FolderProject } from '../../host/node/folder-project.ts';
import { openProject } from '../common/project.ts';

export const TEST_FILE = /_test\.lua$/;

/** The project as its tests see it: the game's files, the tests wherever they lie, and all of `test/` and `tests/`. */
export function openWithTests(folder: string): FolderProject {
  const project = openProject(folder);
  for (const path of listFiles(folder, (name) => !name.startsWith('.') && name !== 'node_modules')) {
    if (TEST_FILE.test(path) || /^tests?\//.test(path)) project.files.set(path.normalize('NFC'), join(folder, path));
  }
  return project;
}
