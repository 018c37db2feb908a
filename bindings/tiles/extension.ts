import { type Extension, prefixed } from '../extension.ts';

export const tiles: Extension = {
  name: 'tiles',
  title: 'tile maps',
  loads: 'when-reachable',
  names: [...prefixed('cc.', 'TMX* TileMapAtlas'), 'ccexp.TMX*'],
  load: async () => ({ globals: (await import('./index.ts')).tileBindings }),
};
