import { customHandler } from '../../../bindings/events/listeners.ts';
import { type Declaration, defineClass, defineNamespace, numbered } from '../../../bindings/tolua/declare.ts';
import * as t from '../../../bindings/tolua/types.ts';
import { CustomListener } from '../../../core/events/listeners.ts';
import { AssetsEvent, AssetsManager, EVENT_CODES, MANIFEST_ID, STATES, VERSION_ID } from './manager.ts';
import { type Asset, CocosManifest } from './manifest.ts';

const { string, boolean, integer, number } = t;
const manager = t.object(AssetsManager);
const manifest = t.object(CocosManifest);
const asset = t.record<Omit<Asset, 'address'>>('table', {
  key: string,
  path: string,
  md5: string,
  size: number,
  compressed: boolean,
});

class AssetsListener extends CustomListener {}

export const assetsManagerBindings: readonly Declaration[] = [
  defineClass('cc.AssetsManagerEx', AssetsManager, 'cc.Ref', "Updates files by Cocos's unsigned manifests.")
    .constructs(
      'create',
      'Takes the bundled manifest, and a folder of the writable area.',
      [string, string],
      ({ engine }, name, storage) => new AssetsManager(engine, name, storage),
    )
    .external()
    .method('checkUpdate', 'Asks whether there is a newer version.', [], (self) => self.checkUpdate())
    .external()
    .method('update', 'Downloads and installs the newer version.', [], (self) => self.update())
    .external()
    .method('downloadFailedAssets', 'Goes on with an update that failed.', [], (self) => self.update())
    .external()
    .getter('State', 'One of cc.AssetsManagerEx.State.', t.enumeration('state', STATES), 'state')
    .query('getStoragePath', 'The folder of the downloaded files.', [], string, (self) => self.storage.root)
    .getter('LocalManifest', 'The manifest of the files in use.', manifest, 'local')
    .getter('RemoteManifest', "The server's manifest, as far as it is known.", manifest, 'remote')
    .property(
      'MaxConcurrentTask',
      'How many files are downloaded at once.',
      t.mapped(integer, (count) => Math.max(1, count), Number),
      'maxConcurrent',
    )
    .method(
      'setVersionCompareHandle',
      "Sets what compares the local version with the server's: below 0 means that the local one is older.",
      [t.callback([string, string], number)],
      (self, callback) => {
        const compare = callback.ownedBy(self, 'compare');
        self.compare = (a, b) => compare(a, b) ?? 0;
      },
    )
    .method(
      'setVerifyCallback',
      "Sets what accepts each downloaded file, given its path and its entry, in place of the MD5's check.",
      [t.callback([string, asset], t.truthy)],
      (self, callback) => {
        const verify = callback.ownedBy(self, 'verify');
        self.verify = (path, entry) => verify(path, entry) ?? false;
      },
    )
    .constants({ State: numbered(STATES.join(' ')) }),

  defineClass('cc.Manifest', CocosManifest, undefined, 'A project.manifest or a version.manifest.')
    .query('isLoaded', 'Whether the whole manifest is known.', [], boolean, (self) => self.level === 'whole')
    .query('isVersionLoaded', 'Whether its version is known.', [], boolean, (self) => self.level !== undefined)
    .getter('Version', 'Its version.', string, 'version')
    .getter('PackageUrl', 'The address of its files.', string, 'packageUrl')
    .getter('ManifestFileUrl', "The address of the server's manifest.", string, 'manifestUrl')
    .getter('VersionFileUrl', "The address of the server's version file.", string, 'versionUrl')
    .getter('SearchPaths', 'The folders that it has searched first.', t.list(string), 'searchPaths'),

  defineClass('cc.EventAssetsManagerEx', AssetsEvent, 'cc.EventCustom', 'A step of an update.')
    .getter('EventCode', 'One of cc.EventAssetsManagerEx.EventCode.', t.enumeration('event code', EVENT_CODES), 'code')
    .getter('AssetsManagerEx', 'Its manager.', manager, 'manager')
    .getter('AssetId', 'The key of the asset that it concerns, if any.', string, 'assetId')
    .getter('Message', 'The cause of an error.', string, 'message')
    .getter('Percent', 'The progress by bytes, or by files where the manifest lacks sizes.', number, 'percent')
    .getter('PercentByFile', 'The progress by files.', number, 'percentByFile')
    .query('getCURLECode', "0, since there is no curl: getMessage gives an error's cause.", [], integer, () => 0)
    .query('getCURLMCode', 'The same.', [], integer, () => 0)
    .constants({ EventCode: numbered(EVENT_CODES.join(' ')) }),

  defineClass(
    'cc.EventListenerAssetsManagerEx',
    AssetsListener,
    'cc.EventListenerCustom',
    "Hears a manager's events.",
  ).constructs('create', 'Calls back with each event.', [manager, customHandler], (_, source, handler) => {
    const listener = new AssetsListener(source.eventName);
    listener.handler = handler.ownedBy(listener);
    return listener;
  }),

  defineNamespace('cc', 'The engine.').constants({ AssetsManagerExStatic: { VERSION_ID, MANIFEST_ID } }),
];
