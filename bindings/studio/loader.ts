import type { Project } from '../../core/assets/project.ts';
import type { Binder } from '../tolua/binder.ts';
import { addPlaceholder } from '../unsupported.ts';
import { scriptsMention } from '../usage.ts';

const NOT_LOADED =
  "cc.CSLoader needs Cocos Studio's support, which was not loaded: it loads when the game starts, if the project has " +
  'a csb file, a script outside cocos/ names cc.CSLoader or ccs, or createRuntime is given `studio: true`';

export function usesStudio(project: Project): boolean {
  return (
    [...project.paths()].some((path) => path.endsWith('.csb')) || scriptsMention(project, /\bCSLoader\b|\bccs\s*[.[]/)
  );
}

/** Binds Cocos Studio's classes, downloading them first. Where they are not wanted there is no `ccs`. */
export async function openStudio(lua: Binder, wanted = usesStudio(lua.engine.files.project)): Promise<void> {
  if (!wanted) return addPlaceholder(lua, 'cc.CSLoader', NOT_LOADED);
  lua.bind((await import('./index.ts')).studioBindings);
}
