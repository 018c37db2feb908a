import { defineClass, defineNamespace, numbered } from '../../../bindings/tolua/declare.ts';
import * as t from '../../../bindings/tolua/types.ts';
import { ZIP_ERRORS, ZipManager } from './zip-manager.ts';

const text = t.optional(t.string, '');
const delegate = t.enumeration('cc.ASSETSMANAGER_PROTOCOL_*', ['onProgress', 'onSuccess', 'onError']);

export const zipManagerBindings = [
  defineClass('cc.AssetsManager', ZipManager, 'cc.Ref', 'Updates a game from one zip.')
    .constructs(
      'new',
      "From the zip's address, the address of its version, and a folder in the writable area.",
      [text, text, text],
      ({ engine }, packageUrl, versionUrl, folder) => new ZipManager(engine, packageUrl, versionUrl, folder),
    )
    .property('PackageUrl', "The zip's address.", t.string, 'packageUrl')
    .property('VersionFileUrl', 'The address of a text that changes with the zip.', t.string, 'versionUrl')
    .property('StoragePath', 'The folder in which the zip is unpacked.', t.string, 'storagePath')
    .property('ConnectionTimeout', 'Seconds that may pass without any data; 0 means 10.', t.integer, 'timeout')
    .getter('Version', 'The version that is installed; empty for none.', t.string, 'version')
    .method('deleteVersion', 'Forgets it, so that the next update downloads the zip.', [], (self) =>
      self.deleteVersion(),
    )
    .external()
    .method(
      'setDelegate',
      'Sets the callback for progress, which gets a percentage, for success, or for an error, which gets a code.',
      [t.callback([t.optional(t.integer)]), delegate],
      (self, callback, slot) => Reflect.set(self, slot, callback.ownedBy(self, slot)),
    )
    .query('checkUpdate', 'Starts an update, and tells whether it did.', [], t.boolean, (self) => self.update())
    .external()
    .method('update', 'Starts an update, unless one is under way.', [], (self) => self.update())
    .external(),

  defineNamespace('cc', 'The engine.')
    .constants(numbered(ZIP_ERRORS.join(' '), 'ASSETSMANAGER_'))
    .constants(numbered('PROGRESS SUCCESS ERROR', 'ASSETSMANAGER_PROTOCOL_')),
];
