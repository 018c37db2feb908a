import { engineBindings } from '../../bindings/index.ts';
import { lfsLibrary } from '../../bindings/libraries/lfs.ts';
import { socketLibrary } from '../../bindings/libraries/socket.ts';
import { physicsBindings } from '../../bindings/physics/index.ts';
import { studioBindings } from '../../bindings/studio/index.ts';
import type { Declaration } from '../../bindings/tolua/declare.ts';
import { realClocks } from '../lua/clocks.ts';
import { assetsManagerBindings } from '../update/assets-manager/bindings.ts';

/** All that a game can use, with what only some games load. */
export const allBindings: readonly Declaration[] = [
  ...engineBindings,
  ...physicsBindings,
  ...studioBindings,
  ...assetsManagerBindings,
  lfsLibrary,
  socketLibrary(() => realClocks().time()),
];
