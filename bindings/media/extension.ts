import type { Extension } from '../extension.ts';
import { ui } from '../ui/extension.ts';

export const media: Extension = {
  name: 'media',
  title: 'web views and video',
  needs: [ui],
  classes: ['ccexp.WebView', 'ccexp.VideoPlayer'],
  names: ['ccexp.VideoPlayerEvent'],
  load: async () => ({ globals: (await import('./index.ts')).mediaBindings }),
};
