import { effectBindings } from '../../bindings/effects/index.ts';
import { baseBindings } from '../../bindings/index.ts';
import { lfsLibrary } from '../../bindings/libraries/lfs.ts';
import { mimeLibrary } from '../../bindings/libraries/mime.ts';
import { socketLibrary } from '../../bindings/libraries/socket.ts';
import { physicsBindings } from '../../bindings/physics/index.ts';
import { studioBindings } from '../../bindings/studio/index.ts';
import { tileBindings } from '../../bindings/tiles/index.ts';
import type { Declaration } from '../../bindings/tolua/declare.ts';
import { uiBindings } from '../../bindings/ui/index.ts';
import { worldBindings } from '../../bindings/world/index.ts';
import { realClocks } from '../../host/lua/clocks.ts';
import { assetsManagerBindings } from '../../host/update/assets-manager/bindings.ts';

/** All that a game can use, with what only some games load. */
export const allBindings: readonly Declaration[] = [
  ...baseBindings,
  ...uiBindings,
  ...effectBindings,
  ...tileBindings,
  ...worldBindings,
  ...physicsBindings,
  ...studioBindings,
  ...assetsManagerBindings,
  lfsLibrary,
  mimeLibrary,
  socketLibrary(() => realClocks().time()),
];
