import { checkBootScripts } from '../../core/assets/project-settings.ts';
import { FolderProject } from '../../host/node/folder-project.ts';

/** Opens the folder that a command was given, which must hold a game. */
export function openProject(folder: string): FolderProject {
  const project = new FolderProject(folder);
  checkBootScripts(project, folder);
  return project;
}
