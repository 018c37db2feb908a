/** What Quick-Cocos2dx-Community adds to the natives that all versions of quick have. */

import { isAbsolute } from '../../core/assets/paths.ts';
import { writeAll } from '../../core/assets/save-changes.ts';
import { placeZip, readZip } from '../../core/assets/zip-folder.ts';
import { Node } from '../../core/scene/node.ts';
import { FileUtils } from '../assets/file-utils.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { communityAudio } from './community-audio.ts';
import { withZip, ZipLoading } from './files.ts';
import { useQuickJson } from './json.ts';

function unzipFile(_: FileUtils, zipName: string, folder: string, lua: Binder): boolean {
  const { saves, writablePath } = lua.engine.files;
  const unpacked = withZip(lua, zipName, (bytes) => {
    writeAll(saves, placeZip(bytes, isAbsolute(folder) ? folder : writablePath + folder));
    return true;
  });
  return unpacked ?? false;
}

const additions = [
  extendClass('cc.Node', Node).query(
    'isVisible',
    'Whether the node is set to be drawn, and if true is given, all its ancestors too.',
    [t.optional(t.boolean)],
    t.boolean,
    (self, withAncestors) => (withAncestors ? self.shown : self.visible),
  ),

  extendClass('cc.FileUtils', FileUtils)
    .query(
      'unzipFile',
      'Unpacks a zip into a folder of the writable area, and tells whether it could.',
      [t.string, t.string],
      t.boolean,
      unzipFile,
    )
    .external()
    .query(
      'getFileDataFromZip',
      'The bytes of one file in a zip, if it has it.',
      [t.string, t.string],
      t.optional(t.bytes),
      (_, zipName, name, lua) =>
        withZip(lua, zipName, (bytes) => readZip(bytes).find((entry) => entry.name === name)?.content),
    ),
];

export const content: ExtensionContent = {
  globals: [...communityAudio, ...additions],
  install(lua) {
    useQuickJson(lua);
    lua.engine.service(ZipLoading).reloads = true;
  },
};
