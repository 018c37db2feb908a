import { applicationClass, applicationConstants } from './application.ts';
import { componentBindings } from './components.ts';
import { directorClass } from './director.ts';
import { blendConstants, nodeConstants, layerClass, layerColorClass, sceneClass } from './layers.ts';
import { randomFunctions } from './random.ts';
import { nodeExtras } from './node-extras.ts';
import { nodePlacement } from './node-placement.ts';
import { nodeClass, nodeSearch } from './node-tree.ts';
import { refClass } from './ref.ts';
import { directorScheduling, nodeScheduling, schedulerClass } from './scheduling.ts';
import { spriteClass } from './sprite.ts';
import { nativeView, viewClass, viewConstants } from './view.ts';

export const sceneBindings = [
  refClass,
  nodeClass,
  nodeSearch,
  nodePlacement,
  nodeExtras,
  nodeScheduling,
  schedulerClass,
  sceneClass,
  layerClass,
  layerColorClass,
  nodeConstants,
  ...blendConstants,
  spriteClass,
  ...componentBindings,
  directorClass,
  directorScheduling,
  viewClass,
  nativeView,
  viewConstants,
  applicationClass,
  applicationConstants,
  ...randomFunctions,
];
