import { readSettings, SETTINGS_FILE, type WrittenSettings } from '../../../core/assets/project-settings.ts';
import { MemoryProject, type Project } from '../../../core/assets/project.ts';
import { FolderProject } from '../../../host/node/folder-project.ts';
import { OverlayProject } from './overlay.ts';

/** A project as it would be with these settings, and with some scripts that are not on disk. */
export function openDraft(
  folder: string,
  written: WrittenSettings,
  scripts: Readonly<Record<string, string | Uint8Array>>,
): Project {
  const files = { ...scripts, [SETTINGS_FILE]: JSON.stringify(written) };
  const settings = readSettings(new MemoryProject(files));
  const preload = settings.preload.filter((path) => !Object.hasOwn(scripts, path));
  return new OverlayProject(new FolderProject(folder, { ...settings, preload }), files);
}
