import { type Extension, prefixed } from '../../../bindings/extension.ts';

export const assetsManager: Extension = {
  name: 'assetsManager',
  title: "Cocos's updater",
  loads: 'when-reachable',
  runsOtherCode: true,
  names: prefixed('cc.', 'AssetsManagerEx* EventAssetsManagerEx EventListenerAssetsManagerEx Manifest*'),
  load: async () => ({ globals: (await import('./bindings.ts')).assetsManagerBindings }),
};

export const zipUpdates: Extension = {
  name: 'zipUpdates',
  title: "Cocos's older updater",
  runsOtherCode: true,
  classes: ['cc.AssetsManager'],
  names: ['cc.ASSETSMANAGER_*'],
  load: async () => ({ globals: (await import('./zip-bindings.ts')).zipManagerBindings }),
};
