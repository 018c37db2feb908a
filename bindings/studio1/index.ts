import type { Declaration } from '../tolua/declare.ts';
import { actionClasses } from './actions.ts';
import { guiClasses } from './gui-reader.ts';
import { sceneClasses } from './scene-reader.ts';

export const studio1Bindings: readonly Declaration[] = [...guiClasses, ...actionClasses, ...sceneClasses];
