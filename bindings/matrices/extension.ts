import type { Extension } from '../extension.ts';

export const matrices: Extension = {
  name: 'matrices',
  title: '4x4 matrices',
  names: ['cc.mat4', 'mat4_*', 'vec3_cross'],
  load: async () => ({ globals: [(await import('./index.ts')).matrixFunctions] }),
};
