import { armatureNodeReader } from '../../core/armature/csb-node.ts';
import { CSLoader } from '../../core/studio/cs-loader.ts';
import type { ExtensionContent } from '../extension.ts';
import { defineNamespace, numbered } from '../tolua/declare.ts';
import { animationClasses } from './animation.ts';
import { armatureClasses } from './armature.ts';
import { boneClasses } from './bone.ts';
import { managerClass } from './data-manager.ts';
import { dataClasses } from './data.ts';

export const armatureContent: ExtensionContent = {
  globals: [
    defineNamespace('ccs.MovementEventType', 'What has happened to a movement.').constants(
      numbered('start complete loopComplete'),
    ),
    managerClass,
    ...armatureClasses,
    ...animationClasses,
    ...boneClasses,
    ...dataClasses,
  ],
  install: ({ engine }) => engine.service(CSLoader).nodeReaders.set('ArmatureNode', armatureNodeReader),
};
