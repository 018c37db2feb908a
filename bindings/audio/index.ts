import type { Declaration } from '../tolua/declare.ts';
import { audioEngineClasses } from './audio-engine.ts';
import { simpleAudioClass } from './simple.ts';

export const audioBindings: Declaration[] = [simpleAudioClass, ...audioEngineClasses];
