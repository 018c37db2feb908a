import { effects } from '../effects/extension.ts';
import type { Extension } from '../extension.ts';
import { tiles } from '../tiles/extension.ts';
import { ui } from '../ui/extension.ts';

export const studio: Extension = {
  name: 'studio',
  title: "Cocos Studio's support",
  // A csb file may hold any of their nodes.
  needs: [ui, effects, tiles],
  classes: ['cc.CSLoader'],
  // A project's cocos/ folder takes any `ccs` for the whole of Studio's support, so it has no placeholder.
  names: ['ccs'],
  files: [{ ending: '.csb' }],
  load: async () => ({ globals: (await import('./index.ts')).studioBindings }),
};
