import { applicationClass, applicationConstants } from './application.ts';
import { componentBindings } from './components.ts';
import { directorClass } from './director.ts';
import { blendConstants, layerClass, layerColorClass, sceneClass } from './layers.ts';
import { nodeExtras } from './node-extras.ts';
import { nodePlacement } from './node-placement.ts';
import { nodeClass } from './node-tree.ts';
import { refClass } from './ref.ts';
import { nodeScheduling, schedulerClass } from './scheduling.ts';
import { spriteClass } from './sprite.ts';
import { nativeView, viewClass, viewConstants } from './view.ts';

export const sceneBindings = [
  refClass,
  nodeClass,
  nodePlacement,
  nodeExtras,
  nodeScheduling,
  schedulerClass,
  sceneClass,
  layerClass,
  layerColorClass,
  blendConstants,
  spriteClass,
  ...componentBindings,
  directorClass,
  viewClass,
  nativeView,
  viewConstants,
  applicationClass,
  applicationConstants,
];
