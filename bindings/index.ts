import { actionBindings } from './actions/index.ts';
import { assetBindings } from './assets/index.ts';
import { audioBindings } from './audio/index.ts';
import { drawingBindings } from './drawing/index.ts';
import { effectBindings } from './effects/index.ts';
import { eventBindings } from './events/index.ts';
import { initializers } from './libraries/initializers.ts';
import { scriptHandlerClass } from './libraries/script-handlers.ts';
import { netBindings } from './net/index.ts';
import { physicsConstants } from './physics/constants.ts';
import { sceneBindings } from './scene/index.ts';
import { textBindings } from './text/index.ts';
import { tileBindings } from './tiles/index.ts';
import { tileAtlasClass } from './tiles/tile-atlas.ts';
import type { Declaration } from './tolua/declare.ts';
import { toluaLibrary } from './tolua/library.ts';
import { uiBindings } from './ui/index.ts';
import { worldBindings } from './world/index.ts';

/** The engine's whole Lua surface, but for `physicsBindings`, which only the games that use them load. */
export const engineBindings: readonly Declaration[] = [
  toluaLibrary,
  ...sceneBindings,
  ...eventBindings,
  ...assetBindings,
  ...actionBindings,
  ...audioBindings,
  ...textBindings,
  ...uiBindings,
  ...drawingBindings,
  ...effectBindings,
  ...netBindings,
  scriptHandlerClass,
  ...initializers,
  ...tileBindings,
  tileAtlasClass,
  ...physicsConstants,
  ...worldBindings,
];
