import type { Extension } from '../extension.ts';

export const bridge: Extension = {
  name: 'bridge',
  title: 'the Java and Objective-C bridges',
  loads: 'when-reachable',
  names: ['LuaJavaBridge', 'LuaObjcBridge'],
  modules: ['moonstage.bridge'],
  load: async () => (await import('./index.ts')).content,
};
