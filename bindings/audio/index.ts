import { aliasesFor, AUDIO_ALIASES } from '../compat/aliases.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import { audioEngineClasses } from './audio-engine.ts';
import { simpleAudioClass } from './simple.ts';

export const audioBindings: Declaration[] = [
  simpleAudioClass,
  ...aliasesFor([simpleAudioClass], AUDIO_ALIASES),
  ...audioEngineClasses,
  defineNamespace('cc', 'The engine.').constants({ AUDIO_INVAILD_ID: -1, AUDIO_TIME_UNKNOWN: -1 }),
];
