import { readBlockFile } from '../../core/assets/compressed/header.ts';
import type { Extension } from '../extension.ts';

export const compressedTextures: Extension = {
  name: 'compressedTextures',
  title: 'ETC1 and PVRTC textures',
  names: ['cc.TextureCache.setETC1AlphaFileSuffix', 'cc.TextureCache.getETC1AlphaFileSuffix'],
  files: ['.pkm', '.pkm.ccz', '.pkm.gz', '.pvr', '.pvr.ccz', '.pvr.gz', '@alpha'].map((ending) => ({ ending })),
  imageSize: readBlockFile,
  load: async () => (await import('./index.ts')).content,
};
