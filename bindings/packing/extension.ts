import type { Extension } from '../extension.ts';

export const lpack: Extension = {
  name: 'lpack',
  title: 'lpack',
  modules: ['pack', 'lpack'],
  // quick's framework requires it as soon as a game loads `cc.utils`.
  files: [{ ending: '/utils/ByteArray.lua' }],
  load: async () => (await import('./lpack.ts')).content,
};

export const struct: Extension = {
  name: 'struct',
  title: 'the struct library',
  modules: ['struct'],
  load: async () => (await import('./struct.ts')).content,
};
