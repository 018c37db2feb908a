import type { Extension } from '../../bindings/extension.ts';
import { detectExtensions, type ProjectFiles } from '../../host/extensions/detect.ts';
import type { ExtensionList } from '../../host/project/manifest.ts';

/** The ways to the saves in the base of the engine, described so that they can be looked for as an extension is. */
const SAVES: Extension = {
  name: 'saves',
  title: 'saves',
  loads: 'when-reachable',
  names: `UserDefault CCUserDefault FileUtils CCFileUtils io os lfs require dofile loadfile package saveToFile
    captureScreen`.split(/\s+/),
  load: async () => ({}),
};

/** False only if no script can write or read a save. It errs towards true: any extension or module may save. */
export function canReachSaves(project: ProjectFiles, extensions: ExtensionList): boolean {
  return Object.values(extensions).includes(true) || detectExtensions(project, [SAVES]).length > 0;
}
