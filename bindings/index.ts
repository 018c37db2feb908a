import { actionBindings } from './actions/index.ts';
import { assetBindings } from './assets/index.ts';
import { compatBindings } from './compat/index.ts';
import { drawingBindings } from './drawing/index.ts';
import { eventBindings } from './events/index.ts';
import { netBindings } from './net/index.ts';
import { physicsConstants } from './physics/constants.ts';
import { sceneBindings } from './scene/index.ts';
import { textBindings } from './text/index.ts';
import type { Declaration } from './tolua/declare.ts';
import { toluaLibrary } from './tolua/library.ts';

const current: readonly Declaration[] = [
  toluaLibrary,
  ...sceneBindings,
  ...eventBindings,
  ...assetBindings,
  ...actionBindings,
  ...textBindings,
  ...drawingBindings,
  ...netBindings,
  ...physicsConstants,
];

/** What every game has. The rest is in the extensions that `host/extensions.ts` lists. */
export const baseBindings: readonly Declaration[] = [...current, ...compatBindings(current)];
