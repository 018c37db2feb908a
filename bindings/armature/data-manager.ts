import { ArmatureDataManager, type AtlasNames } from '../../core/armature/data-manager.ts';
import { AnimationData, ArmatureData, TextureData } from '../../core/armature/data.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass } from '../tolua/declare.ts';
import type { Type } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';

const { string } = t;
const maybeFile = t.optional(string, '');
const progress = t.callback([t.number]);
const managerOf = (lua: Binder): ArmatureDataManager => lua.engine.service(ArmatureDataManager);

function loadLater(
  manager: ArmatureDataManager,
  file: string,
  atlas: AtlasNames | undefined,
  callback: Callback<[number], undefined>,
): void {
  const request = {};
  const call = callback.ownedBy(request);
  manager.loadLater(file, atlas, (fraction) => {
    call(fraction);
    callback.lua.disownAll(request);
  });
}

export const managerClass = defineClass(
  'ccs.ArmatureDataManager',
  ArmatureDataManager,
  'cc.Ref',
  'Holds the armature files that have been loaded.',
)
  .constructs('getInstance', 'The manager.', [], managerOf)
  .pure()
  .static('destroyInstance', 'Removes every file.', [], t.none, (lua) => managerOf(lua).clear())
  .query('init', 'Removes every file.', [], t.boolean, (self) => (self.clear(), true))
  .external()
  .method('addArmatureFileInfo', 'Loads an ExportJson, csb or XML file, with its atlases.', [string], (self, file) =>
    self.load(file),
  )
  .pure()
  .method(
    'addArmatureFileInfo',
    'The same, from an image, a plist and the file.',
    [string, string, string],
    (self, image, plist, file) => self.load(file, { plist, image }),
  )
  .pure()
  .method(
    'addArmatureFileInfoAsync',
    'Loads a file in a later frame, and calls back with the fraction of the waiting files that is loaded.',
    [string, progress],
    (self, file, callback) => loadLater(self, file, undefined, callback),
  )
  .external()
  .method(
    'addArmatureFileInfoAsync',
    'The same, from an image, a plist and the file.',
    [string, string, string, progress],
    (self, image, plist, file, callback) => loadLater(self, file, { plist, image }, callback),
  )
  .external()
  .method(
    'addSpriteFrameFromFile',
    'Loads a plist and its image, which go when the armature file named last is removed.',
    [string, string, maybeFile],
    (self, plist, image, file) => self.addAtlas({ plist, image }, file),
  )
  .pure()
  .method('removeArmatureFileInfo', "Removes a file's data and sprite frames.", [string], (self, file) =>
    self.unload(file),
  )
  .external()
  .query(
    'isAutoLoadSpriteFile',
    'Whether the last file was loaded with the atlases that it lists.',
    [],
    t.boolean,
    (self) => self.loadsAtlases,
  );

function declareTable<T extends object>(
  kind: string,
  type: Type<T>,
  tableOf: (self: ArmatureDataManager) => Map<string, T>,
): void {
  const item = t.object(type);
  managerClass
    .query(`get${kind}`, 'That of a name, if any.', [string], t.optional(item), (self, name) => tableOf(self).get(name))
    .query(`get${kind}s`, 'All of them, by name.', [], t.map(item), (self) => Object.fromEntries(tableOf(self)))
    .method(
      `add${kind}`,
      'Adds one by name, as part of a file.',
      [string, item, maybeFile],
      (self, name, added, file) => self.add(tableOf(self), name, added, file),
    )
    .external()
    .method(`remove${kind}`, 'Removes that of a name.', [string], (self, name) => tableOf(self).delete(name))
    .external();
}

declareTable('ArmatureData', ArmatureData, (self) => self.armatures);
declareTable('AnimationData', AnimationData, (self) => self.animations);
declareTable('TextureData', TextureData, (self) => self.textures);
