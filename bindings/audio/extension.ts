import { type Extension, prefixed } from '../extension.ts';

export const audio: Extension = {
  name: 'audio',
  title: 'audio',
  loads: 'when-reachable',
  names: prefixed('cc.', 'SimpleAudioEngine AudioEngine AudioProfile AUDIO_*'),
  load: async () => ({ globals: (await import('./index.ts')).audioBindings }),
};
